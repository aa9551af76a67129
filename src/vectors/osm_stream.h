/*
 * osm_stream.h - the nodes, ways and relations of an OpenStreetMap file, one at a time.
 *
 * GDAL's driver cannot serve: it hides which nodes two ways share, and what an editor deleted.
 */
#ifndef VECTORS_OSM_STREAM_H
#define VECTORS_OSM_STREAM_H

#include "io/gdal.h"
#include "world/tags.h"

enum osm_kind { OSM_NODE, OSM_WAY, OSM_RELATION, OSM_KINDS };

/* It is valid only during the visit. */
struct osm_element {
	enum osm_kind kind;
	int64_t id;
	struct tags tags;
	int32_t longitude, latitude; /* of a node, in ten-millionths of a degree */
	LIST(int64_t) members; /* a way's nodes, or a relation's ways */
};

/* The ids of one kind in some part of a file. With none, first is above last. */
struct id_span {
	int64_t first, last;
};

struct osm_visitor {
	/* False to stop. */
	bool (*visit)(void *context, const struct osm_element *element);
	/* On a second reading, lets parts of the file be skipped. May be NULL. */
	bool (*wants)(void *context, enum osm_kind kind, struct id_span ids);
	void *context;
};

/* What one block of a PBF file was found to hold. */
struct osm_block {
	struct id_span ids[OSM_KINDS];
};

struct osm_file {
	const char *path; /* for messages */
	VSILFILE *stream;
	ARRAY(struct osm_block) blocks;
};

/* Each reads from where the stream is. */
int osm_read_pbf(struct osm_file *file, const struct osm_visitor *visitor, struct error *err);
int osm_read_xml(struct osm_file *file, const struct osm_visitor *visitor, struct error *err);

struct atlas;

/*
 * Adds to an atlas all that may touch some of its map's cells. name is what GDAL opens for path.
 * *unclosed counts the areas that the file holds only part of.
 */
int osm_extract(const char *path, const char *name, struct box cells, struct atlas *atlas,
		size_t *unclosed, struct error *err);

#endif
