/* osm_extract.c - from the ids of an OpenStreetMap file to the lines and areas of an atlas. */
#include <stdlib.h>
#include <string.h>

#include "io/crs.h"
#include "vectors/osm_store.h"

struct assembly {
	struct osm_store store;
	struct atlas *atlas;
	/* The lines in hand, one after another. */
	struct polygon points;
	ARRAY(uint32_t) vertices; /* each point's index among the store's nodes */
	ARRAY(struct polyline) lines;
	size_t unclosed;
};

static struct vec
degrees_of(const struct osm_node *node)
{
	return (struct vec){node->longitude / 1e7, node->latitude / 1e7};
}

/* Adds a line for each run of a way's nodes that the file has. */
static void
gather_way(struct assembly *assembly, const struct osm_record *way)
{
	const struct osm_store *store = &assembly->store;
	const struct osm_node *node = NULL;
	struct polyline line = {0};

	for (size_t i = 0; i <= way->count; i++) {
		node = i < way->count
			       ? osm_store_node(store, store->members.at[way->first + i], node)
			       : NULL;
		if (node != NULL) {
			ARRAY_PUSH(assembly->points, degrees_of(node));
			ARRAY_PUSH(assembly->vertices, (uint32_t)(node - store->nodes.at));
			line.count++;
			continue;
		}
		line.cut[1] = i < way->count;
		if (line.count > 1)
			ARRAY_PUSH(assembly->lines, line);
		else
			assembly->vertices.count = assembly->points.count -= line.count;
		line = (struct polyline){.cut = {true, false}};
	}
}

/* Puts the lines that have been gathered on the map. */
static void
place_lines(struct assembly *assembly)
{
	size_t first = 0;

	crs_place(assembly->atlas->georef, assembly->points.at, assembly->points.count);
	EACH (line, assembly->lines) {
		line->at = assembly->points.at + first;
		line->vertices = assembly->vertices.at + first;
		first += line->count;
	}
}

/* Whether an even number of lines end at each vertex. */
static bool
lines_close(const struct assembly *assembly)
{
	struct hash ends = {0};
	size_t odd = 0;

	EACH (line, assembly->lines)
		for (size_t end = 0; end < 2; end++)
			odd += (*hash_at(&ends, line->vertices[end * (line->count - 1)]))++ % 2 == 0
				       ? 1
				       : -1;
	hash_free(&ends);
	return odd == 0;
}

static void
add_area(struct assembly *assembly, const struct osm_record *record)
{
	const bool closed = lines_close(assembly);

	assembly->unclosed += !closed && (record->uses & USE_WATER) != 0;
	atlas_add_area(assembly->atlas, record->tags, assembly->lines.at, assembly->lines.count,
		       closed);
}

static void
forget_lines(struct assembly *assembly)
{
	assembly->points.count = assembly->vertices.count = assembly->lines.count = 0;
}

static void
add_way(struct assembly *assembly, const struct osm_record *way)
{
	forget_lines(assembly);
	gather_way(assembly, way);
	place_lines(assembly);
	EACH (line, assembly->lines)
		atlas_add_line(assembly->atlas, way->tags, *line, way->route);
	if ((way->uses & USES_OF_AREAS) != 0)
		add_area(assembly, way);
}

static void
add_relation(struct assembly *assembly, const struct osm_record *relation)
{
	const struct osm_store *store = &assembly->store;
	const char *type = tags_get(relation->tags, "type"),
		   *number = tags_get(relation->tags, "ref");
	const bool is_area = (relation->uses & USES_OF_AREAS) != 0 && type != NULL &&
			     strcmp(type, "multipolygon") == 0;

	forget_lines(assembly);
	for (size_t i = relation->first; i < relation->first + relation->count; i++) {
		struct osm_record *way = osm_store_way(store, store->members.at[i]);

		if (way != NULL && is_area)
			gather_way(assembly, way);
		else if (way != NULL && (relation->uses & USE_ROUTE) != 0 && way->route == NULL)
			way->route = number != NULL ? number : tags_get(relation->tags, "name");
	}
	place_lines(assembly);
	if (is_area)
		add_area(assembly, relation);
}

static void
assemble(struct assembly *assembly)
{
	const struct osm_store *store = &assembly->store;
	const struct osm_node *node = NULL;

	EACH (record, store->records[OSM_NODE]) {
		struct vec at = degrees_of(node = osm_store_node(store, record->id, node));

		crs_place(assembly->atlas->georef, &at, 1);
		atlas_add_point(assembly->atlas, record->tags, at,
				(uint32_t)(node - store->nodes.at));
	}
	EACH (relation, store->records[OSM_RELATION])
		add_relation(assembly, relation);
	EACH (way, store->records[OSM_WAY])
		if (way->uses != 0)
			add_way(assembly, way);
}

int
osm_extract(const char *path, const char *name, struct box cells, struct atlas *atlas,
	    size_t *unclosed, struct error *err)
{
	struct osm_file file = {.path = path};
	struct assembly assembly = {.atlas = atlas};
	int rc;

	if (atlas->georef->projection == NULL)
		return error_set(
			err, "%s is in latitude and longitude, but the map has no CRS; set map.crs",
			path);
	file.stream = gdal->VSIFOpenL(name, "rb");
	if (file.stream == NULL)
		return gdal_error(err, path, "cannot be opened");
	rc = osm_store_fill(&assembly.store, &file, atlas, cells, err);
	if (rc == 0)
		assemble(&assembly);
	*unclosed = assembly.unclosed;
	gdal->VSIFCloseL(file.stream);
	osm_store_release(&assembly.store);
	free(file.blocks.at);
	free(assembly.points.at);
	free(assembly.vertices.at);
	free(assembly.lines.at);
	return rc;
}
