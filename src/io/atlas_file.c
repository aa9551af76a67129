/* atlas_file.c - an atlas from OpenStreetMap data, or from any file of lines. */
#include <stdlib.h>
#include <string.h>

#include "base/line.h"
#include "io/osm_stream.h"
#include "io/shapes.h"
#include "io/vector.h"

struct import {
	struct atlas *atlas;
	struct box cells;
	size_t lines; /* that would be roads, on the map or off it */
	bool mapped; /* some layer has a highway field, so lines without one are no roads */
	/* Where there are no nodes to share, equal positions stand for them. */
	struct hash vertex_at;
	ARRAY(uint32_t) vertices;
	/* These are of the feature in hand, and live in the arena. */
	ARRAY(struct tag) tags;
	ARRAY(struct polyline) rings;
	struct arena arena;
};

/* Cuts the next "quoted" string out of an hstore, in place. NULL if there is none. */
static const char *
take_quoted(char **cursor)
{
	char *start = strchr(*cursor, '"'), *from, *to;

	if (start == NULL)
		return NULL;
	for (from = to = start + 1; *from != '"' && *from != '\0'; *to++ = *from++)
		from += from[0] == '\\' && from[1] != '\0';
	*cursor = from + (*from != '\0');
	*to = '\0';
	return start + 1;
}

/* Every field is a tag; ogr2ogr packs the rarer ones into other_tags. */
static struct tags
tags_of(struct import *import, OGRFeatureH feature)
{
	import->tags.count = 0;
	for (int i = 0; i < gdal->OGR_F_GetFieldCount(feature); i++) {
		char *key = arena_text(
			&import->arena,
			gdal->OGR_Fld_GetNameRef(gdal->OGR_F_GetFieldDefnRef(feature, i)));
		char *value = arena_text(&import->arena, gdal->OGR_F_GetFieldAsString(feature, i));
		const bool packed = text_same(key, "other_tags") || text_same(key, "all_tags");

		for (char *letter = key; *letter != '\0'; letter++)
			*letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a'
									  : *letter);
		if (!packed && *value != '\0')
			ARRAY_PUSH(import->tags, (struct tag){key, value});
		for (struct tag tag; packed && (tag.key = take_quoted(&value)) != NULL &&
				     (tag.value = take_quoted(&value)) != NULL;)
			ARRAY_PUSH(import->tags, tag);
	}
	return (struct tags){import->tags.at, import->tags.count};
}

static uint32_t
vertex_at(struct import *import, struct vec at)
{
	const int64_t rounded[] = {llround(at.x / LINE_SLACK), llround(at.y / LINE_SLACK)};
	uint32_t *vertex = hash_at(&import->vertex_at, hash_digest(0, rounded, sizeof(rounded)));

	if (*vertex == 0)
		*vertex = (uint32_t)import->vertex_at.count;
	return *vertex;
}

/* Adds the polygon in hand, if there is one, and lets its feature go. */
static void
finish_feature(struct import *import)
{
	if (import->rings.count > 0)
		atlas_add_area(import->atlas, (struct tags){import->tags.at, import->tags.count},
			       import->rings.at, import->rings.count, true);
	import->rings.count = 0;
	arena_free(&import->arena);
}

static void
import_line(struct import *import, struct tags tags, const struct polygon *corners)
{
	struct polyline line = {.at = corners->at, .count = corners->count};

	import->lines += !import->mapped || (atlas_uses(import->atlas, tags) & USE_WAY) != 0;
	if (line.count < 2 || box_is_empty(box_overlap(polygon_bounds(corners), import->cells)))
		return;
	if (!import->mapped) {
		atlas_add_plain_road(import->atlas, tags, line);
		return;
	}
	import->vertices.count = 0;
	EACH (at, *corners)
		ARRAY_PUSH(import->vertices, vertex_at(import, *at));
	line.vertices = import->vertices.at;
	atlas_add_line(import->atlas, tags, line, NULL);
}

static void
import_shape(void *context, const struct shape *shape)
{
	struct import *import = context;
	const struct polygon *corners = shape->corners;
	struct tags tags = {import->tags.at, import->tags.count};

	if (shape->kind != SHAPE_HOLE) {
		finish_feature(import);
		tags = tags_of(import, shape->feature);
	}
	if (shape->kind == SHAPE_LINE)
		import_line(import, tags, corners);
	else if (import->mapped && shape->kind == SHAPE_POINT)
		atlas_add_point(import->atlas, tags, corners->at[0],
				vertex_at(import, corners->at[0]));
	else if (import->mapped)
		ARRAY_PUSH(import->rings,
			   (struct polyline){.at = arena_copy(&import->arena, corners->at,
							      corners->count, sizeof(*corners->at)),
					     .count = corners->count});
}

static int
import_shapes(GDALDatasetH dataset, const char *path, struct box cells, struct atlas *atlas,
	      struct error *err)
{
	struct import import = {.atlas = atlas, .cells = cells};
	int rc;

	for (int i = 0; i < gdal->GDALDatasetGetLayerCount(dataset); i++)
		import.mapped |=
			gdal->OGR_FD_GetFieldIndex(
				gdal->OGR_L_GetLayerDefn(gdal->GDALDatasetGetLayer(dataset, i)),
				"highway") >= 0;
	rc = shapes_visit_dataset(dataset, path, NULL, atlas->georef, import_shape, &import, err);
	finish_feature(&import);
	hash_free(&import.vertex_at);
	free(import.vertices.at);
	free(import.tags.at);
	free(import.rings.at);
	return rc == 0 && import.lines == 0
		       ? error_set(err, "%s holds no lines to use as roads", path)
		       : rc;
}

int
vector_read_atlas(const char *path, struct box cells, struct atlas *atlas, size_t *unclosed,
		  struct error *err)
{
	GDALDatasetH dataset = gdal_open(path, GDAL_OF_VECTOR, NULL, err);
	int rc;

	if (dataset == NULL)
		return -1;
	*unclosed = 0;
	rc = gdal_is_format(dataset, "OSM") ? osm_extract(path, gdal->GDALGetDescription(dataset),
							  cells, atlas, unclosed, err)
					    : import_shapes(dataset, path, cells, atlas, err);
	gdal->GDALClose(dataset);
	atlas_finish(atlas);
	return rc;
}
