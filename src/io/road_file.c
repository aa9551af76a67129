/* road_file.c - roads from OpenStreetMap, or from any file of lines. */
#include <stdlib.h>

#include "io/shapes.h"

struct importing {
	struct box bounds;
	struct arena *arena;
	struct roads *roads;
	struct polygon reversed;
	size_t lines;
};

/* From a field of that name, or else from among the tags that have no field. */
static struct label
tag_of(OGRFeatureH feature, const char *key)
{
	const char *own = feature_text(feature, key), *others = feature_text(feature, "other_tags");
	const struct label pattern = label_format("\"%s\"=>\"", key);
	const char *found = others != NULL ? strstr(others, pattern.text) : NULL;

	if (own != NULL || found == NULL)
		return label_format("%s", own != NULL ? own : "");
	found += strlen(pattern.text);
	return label_format("%.*s", (int)strcspn(found, "\""), found);
}

static bool
is_yes(const char *value)
{
	static const char *const noes[] = {"", "no", "false", "f", "0"};

	for (size_t i = 0; i < COUNT_OF(noes); i++)
		if (text_same(value, noes[i]))
			return false;
	return true;
}

/* 1 along the line, -1 against it, or 0 for both ways. */
static int
flow_of(OGRFeatureH feature, const char *road_class)
{
	const struct label tag = tag_of(feature, "oneway");

	if (text_same(tag.text, "-1") || text_same(tag.text, "reverse"))
		return -1;
	if (tag.text[0] == '\0')
		return text_same(tag_of(feature, "junction").text, "roundabout") ||
		       text_same(road_class, "motorway");
	return text_same(tag.text, "yes") || text_same(tag.text, "true") ||
	       text_same(tag.text, "1");
}

static struct way
way_of(struct importing *importing, OGRFeatureH feature, const char *road_class)
{
	const char *name = feature_text(feature, "name");
	const struct label number = tag_of(feature, "ref");
	char *plain = arena_text(importing->arena, name != NULL ? name : number.text);
	struct way way = {.name = *plain != '\0' ? plain : NULL,
			  .road_class = arena_text(importing->arena, road_class)};

	text_disarm(plain);
	if (is_yes(tag_of(feature, "tunnel").text))
		way.structure = STRUCTURE_TUNNEL;
	else if (is_yes(tag_of(feature, "bridge").text))
		way.structure = STRUCTURE_BRIDGE;
	return way;
}

static void
import_line(void *context, const struct shape *shape)
{
	struct importing *importing = context;
	/* OpenStreetMap's lines are rivers and borders too, and join only at shared nodes. */
	const bool osm = gdal->OGR_F_GetFieldIndex(shape->feature, "highway") >= 0;
	const char *road_class = feature_text(shape->feature, osm ? "highway" : "class");
	const struct polygon *line = shape->corners;
	struct way way;
	int flow;

	if (shape->kind != SHAPE_LINE || (osm && road_class == NULL))
		return;
	importing->lines++;
	if (box_is_empty(box_overlap(polygon_bounds(line), importing->bounds)))
		return;
	way = way_of(importing, shape->feature, road_class != NULL ? road_class : "road");
	flow = flow_of(shape->feature, way.road_class);
	way.one_way = flow != 0;
	importing->reversed.count = 0;
	for (size_t i = line->count; flow < 0 && i-- > 0;)
		ARRAY_PUSH(importing->reversed, line->at[i]);
	roads_build(importing->roads, way,
		    (struct polyline){flow < 0 ? importing->reversed.at : line->at, line->count, 0},
		    osm ? JOIN_SHARED_POINTS : JOIN_OVERLAPS, importing->bounds);
}

int
vector_read_roads(const char *path, const struct georef *georef, struct box bounds,
		  struct arena *arena, struct roads *roads, struct error *err)
{
	struct importing importing = {.bounds = bounds, .arena = arena, .roads = roads};
	const int rc = shapes_visit(path, "lines", georef, import_line, &importing, err);

	free(importing.reversed.at);
	return rc == 0 && importing.lines == 0
		       ? error_set(err, "%s holds no lines to use as roads", path)
		       : rc;
}
