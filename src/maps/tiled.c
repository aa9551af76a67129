/* tiled.c - a map of the Tiled editor: its shape, and its layers from the bottom up. */
#include <stdlib.h>

#include "base/path.h"
#include "maps/tiled_parts.h"

enum { DEEPEST_GROUP = 64 };

typedef int layer_visitor(struct tiled *tiled, const json_t *layer, struct vec offset,
			  struct error *err);

/* Hidden layers count too, since those for collisions mostly are. */
static int
visit_layers(struct tiled *tiled, const json_t *group, struct vec offset, int depth,
	     layer_visitor *visit, struct error *err)
{
	const json_t *layer;
	size_t index;

	if (depth == DEEPEST_GROUP)
		return error_set(err, "its groups are nested too deeply");
	json_array_foreach (json_object_get(group, "layers"), index, layer) {
		const struct vec own = vec_add(offset,
					       (struct vec){tiled_number(layer, "offsetx", 0),
							    tiled_number(layer, "offsety", 0)});

		if (visit(tiled, layer, own, err) < 0)
			return error_wrap(err, "the layer \"%.*s\"",
					  CLIPPED(tiled_text(layer, "name"), 60));
		if (visit_layers(tiled, layer, own, depth + 1, visit, err) < 0)
			return -1;
	}
	return 0;
}

static int
box_of(const json_t *part, struct box *box, struct error *err)
{
	const double x = tiled_number(part, "x", 0), y = tiled_number(part, "y", 0);
	const double width = tiled_number(part, "width", NAN),
		     height = tiled_number(part, "height", NAN);

	if (!(fabs(x) <= LIMIT_MAP_SIDE && fabs(y) <= LIMIT_MAP_SIDE && width >= 1 && height >= 1 &&
	      width <= LIMIT_MAP_SIDE && height <= LIMIT_MAP_SIDE))
		return error_set(
			err, "it has no width and height from 1 to %d; save it again from Tiled",
			LIMIT_MAP_SIDE);
	*box = (struct box){(int)x, (int)y, (int)x + (int)width, (int)y + (int)height};
	return 0;
}

static int
measure_chunks(struct tiled *tiled, const json_t *layer, struct vec offset, struct error *err)
{
	const json_t *chunk;
	size_t index;

	(void)offset;
	json_array_foreach (json_object_get(layer, "chunks"), index, chunk) {
		struct box box;

		if (box_of(chunk, &box, err) < 0)
			return -1;
		tiled->cells = box_union(tiled->cells, box);
	}
	return 0;
}

static int
lay_chunk(struct tiled *tiled, const json_t *layer, const json_t *chunk, struct error *err)
{
	const struct box all = tiled->cells;
	struct box box;
	uint32_t *numbers;
	int rc;

	if (box_of(chunk, &box, err) < 0)
		return -1;
	if (!box_covers(all, box))
		return error_set(err, "it is larger than the map; save it again from Tiled");
	numbers = pages_new((size_t)box_area(box), sizeof(*numbers));
	rc = tiled_decode(layer, chunk, numbers, (size_t)box_area(box), err);
	if (rc == 0)
		rc = tile_stack_lay(&tiled->stack,
				    (struct box){box.x0 - all.x0, box.y0 - all.y0, box.x1 - all.x0,
						 box.y1 - all.y0},
				    numbers, err);
	pages_free(numbers);
	return rc;
}

static bool
is_infinite(const struct tiled *tiled)
{
	return tiled_number(tiled->root, "infinite", 0) > 0;
}

static int
read_layer(struct tiled *tiled, const json_t *layer, struct vec offset, struct error *err)
{
	const json_t *chunk;
	size_t index;

	if (strcmp(tiled_text(layer, "type"), "tilelayer") != 0)
		return tiled_add_places(tiled, layer, offset, err);
	if (!is_infinite(tiled))
		return lay_chunk(tiled, layer, layer, err);
	json_array_foreach (json_object_get(layer, "chunks"), index, chunk)
		if (lay_chunk(tiled, layer, chunk, err) < 0)
			return -1;
	return 0;
}

/* Cells keep the numbers that they have in the editor, unless some of those are negative. */
static int
find_extent(struct tiled *tiled, struct error *err)
{
	struct box *cells = &tiled->cells;

	if (!is_infinite(tiled))
		return box_of(tiled->root, cells, err);
	if (visit_layers(tiled, tiled->root, (struct vec){0, 0}, 0, measure_chunks, err) < 0)
		return -1;
	if (box_is_empty(*cells))
		return error_set(err, "it has no tiles; draw some");
	cells->x0 = int_min(cells->x0, 0);
	cells->y0 = int_min(cells->y0, 0);
	if (cells->x0 < 0 || cells->y0 < 0)
		source_assume(tiled->reading->source, "cell 0,0 is what Tiled calls %d,%d",
			      cells->x0, cells->y0);
	return 0;
}

static int
find_shape(struct tiled *tiled, struct error *err)
{
	static const char *const squares[] = {"", "orthogonal", "isometric", NULL};
	const char *orientation = tiled_text(tiled->root, "orientation");
	const bool rows = strcmp(tiled_text(tiled->root, "staggeraxis"), "x") != 0;
	const int parity = strcmp(tiled_text(tiled->root, "staggerindex"), "even") != 0;

	if (strcmp(orientation, "hexagonal") == 0)
		tiled->reading->map->stagger =
			(struct stagger){rows ? STAGGER_ROWS : STAGGER_COLUMNS,
					 (parity - (rows ? tiled->cells.y0 : tiled->cells.x0)) & 1};
	else if (word_index(squares, orientation) < 0)
		return error_set(
			err,
			"its orientation is %.*s, whose neighbours lie on no grid; in Tiled's map "
			"properties, choose orthogonal, isometric or hexagonal",
			CLIPPED(orientation, 40));
	return 0;
}

static int
read_map(struct tiled *tiled, struct error *err)
{
	const struct box *cells = &tiled->cells;

	if (json_array_size(json_object_get(tiled->root, "layers")) == 0)
		return error_set(err, "it has no layers; name the map itself, and not a tileset");
	if (find_extent(tiled, err) < 0 || find_shape(tiled, err) < 0 ||
	    tiled_read_tilesets(tiled, err) < 0 ||
	    tile_stack_begin(&tiled->stack, cells->x1 - cells->x0, cells->y1 - cells->y0, err) < 0)
		return -1;
	return visit_layers(tiled, tiled->root, (struct vec){0, 0}, 0, read_layer, err);
}

int
tiled_read(const struct tile_reading *reading, struct error *err)
{
	struct tiled tiled = {reading, .stack = {reading, tiled_find_face, .context = &tiled}};
	int rc = tiled_file_read(reading->path, &tiled.root, err);

	if (rc == 0 && read_map(&tiled, err) < 0)
		rc = error_wrap(err, "%s", reading->path);
	rc = tile_stack_finish(&tiled.stack, rc, err);
	if (tiled.left_out > 0)
		source_assume(reading->source,
			      "%zu objects of %s are not named points on it, and are left out",
			      tiled.left_out, path_name(reading->path));
	EACH (tileset, tiled.tilesets) {
		json_decref(tileset->description);
		hash_free(&tileset->tiles);
	}
	free(tiled.tilesets.at);
	hash_free(&tiled.names);
	json_decref(tiled.root);
	return rc;
}
