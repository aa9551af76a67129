/* osm_store.h - the part of an OpenStreetMap file that may touch a map. */
#ifndef VECTORS_OSM_STORE_H
#define VECTORS_OSM_STORE_H

#include "vectors/osm_stream.h"
#include "world/atlas.h"

/* Each record starts with its id. */
struct osm_node {
	int64_t id;
	int32_t longitude, latitude;
};

/* A way, a relation, or a node with tags that mean something. */
struct osm_record {
	int64_t id;
	size_t first, count; /* of its members */
	struct tags tags; /* none, unless they mean something */
	unsigned uses;
	const char *route; /* the name of one that it is part of, or NULL */
};

typedef ARRAY(struct osm_record) osm_record_array;

/* Zeroed, it is empty. Nodes and records are in order of id, with no repeats. */
struct osm_store {
	ARRAY(struct osm_node) nodes;
	osm_record_array records[OSM_KINDS];
	ARRAY(int64_t) members;
	struct arena arena;
};

/* Keeps whole each thing that means something to the atlas, and may touch some of its cells. */
int osm_store_fill(struct osm_store *store, struct osm_file *file, const struct atlas *atlas,
		   struct box cells, struct error *err);
void osm_store_release(struct osm_store *store);

/* NULL if the file lacks it. near, if not NULL, is one whose id is likely to be close. */
const struct osm_node *osm_store_node(const struct osm_store *store, int64_t id,
				      const struct osm_node *near);
struct osm_record *osm_store_way(const struct osm_store *store, int64_t id);

#endif
