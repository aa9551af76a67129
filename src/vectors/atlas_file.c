/* atlas_file.c - an atlas from OpenStreetMap data, or from any file of lines. */
#include <stdlib.h>
#include <string.h>

#include "base/line.h"
#include "base/path.h"
#include "vectors/osm_stream.h"
#include "vectors/shapes.h"
#include "vectors/vector.h"

struct import {
	struct atlas *atlas;
	struct box cells;
	size_t lines; /* that would be roads, on the map or off it */
	size_t missing; /* features with no position */
	bool mapped; /* some layer has OpenStreetMap's classes, so lines without one are no roads */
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

/* Geofabrik's downloads give the value of each thing's main tag as fclass, but not its key. */
static void
expand_fclass(struct import *import, const char *fclass, enum shape_kind kind)
{
	static const char *const keys[] = {"natural", "landuse", "waterway",
					   "place",   "tourism", "amenity"};

	if (kind == SHAPE_LINE && text_starts(fclass, "track_")) {
		ARRAY_PUSH(import->tags, (struct tag){"tracktype", fclass + strlen("track_")});
		fclass = "track";
	}
	if (kind == SHAPE_LINE && osm_class(import->atlas->osm, fclass) != NULL)
		ARRAY_PUSH(import->tags, (struct tag){"highway", fclass});
	if (kind == SHAPE_LINE && text_same(fclass, "unknown"))
		ARRAY_PUSH(import->tags, (struct tag){"highway", "road"});
	if (kind == SHAPE_SHELL && text_same(fclass, "river"))
		fclass = "riverbank";
	for (size_t i = 0; i < COUNT_OF(keys); i++)
		ARRAY_PUSH(import->tags,
			   (struct tag){keys[i],
					text_same(fclass, "national_capital") ? "city" : fclass});
}

/* Esri's ways of giving a direction, and with an fclass, Geofabrik's. */
static void
translate_flags(struct import *import, bool has_fclass)
{
	static const struct {
		const char *key, *given, *meant;
		bool needs_fclass;
	} flags[] = {{"oneway", "FT", "yes", false}, {"oneway", "TF", "-1", false},
		     {"oneway", "F", "yes", true},   {"oneway", "T", "-1", true},
		     {"oneway", "T", "yes", false},  {"bridge", "F", "no", false},
		     {"tunnel", "F", "no", false}};

	EACH (tag, import->tags)
		for (size_t i = 0; i < COUNT_OF(flags); i++)
			if (text_same(tag->key, flags[i].key) &&
			    text_same(tag->value, flags[i].given) &&
			    (has_fclass || !flags[i].needs_fclass))
				tag->value = flags[i].meant;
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

	import->missing += shape->kind == SHAPE_MISSING;
	if (shape->kind == SHAPE_MISSING)
		return;
	if (shape->kind != SHAPE_HOLE) {
		const char *fclass;

		finish_feature(import);
		fclass = tags_get(tags_of(import, shape->feature), "fclass");
		translate_flags(import, fclass != NULL);
		if (fclass != NULL && !layer_has_field(shape->layer, "highway"))
			expand_fclass(import, fclass, shape->kind);
		tags = (struct tags){import->tags.at, import->tags.count};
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

/* Where nothing else says, the name of one of several layers does. */
static bool
is_named_for_no_road(const struct vector_layer *layer)
{
	static const char *const words[] = {"rail",   "tram",	  "river",   "water",
					    "stream", "canal",	  "hydro",   "flowline",
					    "coast",  "contour",  "boundar", "border",
					    "power",  "electric", "pipeline"};

	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (text_contains(layer->name, words[i]) && !text_contains(layer->name, "trail") &&
		    !text_contains(layer->name, "road"))
			return true;
	return false;
}

static int
import_shapes(const struct vector_file *file, struct import *import, struct text *notes,
	      struct error *err)
{
	struct text used = {0}, passed = {0};
	int rc = 0;

	EACH (layer, file->layers)
		import->mapped |= layer_has_field(layer, "highway") ||
				  layer_has_field(layer, "fclass");
	EACH (layer, file->layers) {
		const size_t before = import->lines;

		if (!import->mapped && file->layers.count > 1 && is_named_for_no_road(layer))
			text_add_item(&passed, layer->name);
		else if (rc == 0)
			rc = shapes_visit(file, layer, import->atlas->georef, import_shape, import,
					  err);
		if (import->lines > before)
			text_add_item(&used, layer->name);
	}
	finish_feature(import);
	if (!import->mapped && file->layers.count > 1 &&
	    !gdal_is_format(file->datasets.at[0], "GPX"))
		text_add(notes, "the roads of %s are its layers %s%s%s\n", path_name(file->path),
			 text_string(&used), passed.count > 0 ? ", and not " : "",
			 text_string(&passed));
	if (import->missing > 0)
		text_add(notes, "%zu features of %s have no position\n", import->missing,
			 path_name(file->path));
	text_free(&used);
	text_free(&passed);
	if (rc == 0 && import->lines == 0)
		return error_set(
			err, "%s holds no lines to use as roads%s", file->path,
			import->mapped
				? "; those need a highway or fclass such as path or residential"
				: "");
	return rc;
}

static int
import_osm(const struct vector_file *file, const struct import *import, struct text *notes,
	   struct error *err)
{
	size_t unclosed = 0;

	if (file->datasets.count > 1)
		return error_set(err,
				 "%s holds an OpenStreetMap file among others; name just one, or "
				 "join them with: osmium merge",
				 file->path);
	if (osm_extract(file->path, gdal->GDALGetDescription(file->datasets.at[0]), import->cells,
			import->atlas, &unclosed, err) < 0)
		return -1;
	if (unclosed > 0)
		text_add(notes,
			 "of %zu waters that %s holds only part of, just the shore is used\n",
			 unclosed, path_name(file->path));
	return 0;
}

int
vector_read_atlas(const char *path, struct box cells, struct atlas *atlas, struct text *notes,
		  struct error *err)
{
	struct import import = {.atlas = atlas, .cells = cells};
	struct vector_file file;
	bool is_osm = false;
	int rc = vector_open(&file, path, err);

	EACH (dataset, file.datasets)
		is_osm |= gdal_is_format(*dataset, "OSM");
	if (rc == 0)
		rc = is_osm ? import_osm(&file, &import, notes, err)
			    : import_shapes(&file, &import, notes, err);
	vector_close(&file);
	atlas_finish(atlas);
	hash_free(&import.vertex_at);
	free(import.vertices.at);
	free(import.tags.at);
	free(import.rings.at);
	return rc;
}
