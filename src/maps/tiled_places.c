/* tiled_places.c - the named points among a Tiled map's objects. */
#include "maps/tiled_parts.h"

/* In Tiled's own columns and rows: the hex whose centre is nearest. */
static struct cell
hex_under(const struct tiled *tiled, struct vec pixel, struct vec tile)
{
	const double side = tiled_number(tiled->root, "hexsidelength", 0);
	const struct stagger stagger = tiled->reading->map->stagger;
	const bool rows = stagger.axis == STAGGER_ROWS;
	const int parity = (stagger.parity + (rows ? tiled->cells.y0 : tiled->cells.x0)) & 1;
	const struct vec pitch = rows ? (struct vec){tile.x, (tile.y + side) / 2}
				      : (struct vec){(tile.x + side) / 2, tile.y};
	const struct cell near = cell_under((struct vec){pixel.x / pitch.x, pixel.y / pitch.y}, 0);
	struct cell nearest = near;
	double least = INFINITY;

	for (int i = 0; i < 4; i++) {
		const struct cell hex = {near.x - i % 2, near.y - i / 2, 0};
		const double shift = ((rows ? hex.y : hex.x) & 1) == parity ? 0.5 : 0;
		const struct vec centre = {(hex.x + (rows ? shift : 0)) * pitch.x + tile.x / 2,
					   (hex.y + (rows ? 0 : shift)) * pitch.y + tile.y / 2};

		if (vec_distance(centre, pixel) < least) {
			least = vec_distance(centre, pixel);
			nearest = hex;
		}
	}
	return nearest;
}

static struct cell
cell_of(const struct tiled *tiled, struct vec pixel)
{
	const char *orientation = tiled_text(tiled->root, "orientation");
	const double height = tiled_number(tiled->root, "tileheight", 1);
	/* An isometric map measures along both of its axes by a tile's height. */
	const struct vec tile = {strcmp(orientation, "isometric") == 0
					 ? height
					 : tiled_number(tiled->root, "tilewidth", 1),
				 height};
	const struct cell cell =
		strcmp(orientation, "hexagonal") == 0
			? hex_under(tiled, pixel, tile)
			: cell_under((struct vec){pixel.x / tile.x, pixel.y / tile.y}, 0);

	return (struct cell){cell.x - tiled->cells.x0, cell.y - tiled->cells.y0,
			     tiled->reading->level};
}

/* Before Tiled had points, they were rectangles of no size. */
static bool
is_point(const json_t *object)
{
	static const char *const shapes[] = {"gid", "polygon", "polyline", "text"};

	for (size_t i = 0; i < COUNT_OF(shapes); i++)
		if (json_object_get(object, shapes[i]) != NULL)
			return false;
	return tiled_number(object, "width", 0) == 0 && tiled_number(object, "height", 0) == 0;
}

static void
add_place(struct tiled *tiled, const char *given, struct cell cell)
{
	struct source *source = tiled->reading->source;
	char *name =
		text_trim(arena_format(&source->arena, "%.*s", CLIPPED(given, LIMIT_NAME - 16)));
	struct text folded = {0};
	uint32_t count;

	text_disarm(name);
	text_fold(name, &folded);
	count = ++*hash_at(&tiled->names, hash_digest(0, text_string(&folded), folded.count));
	if (count == 2)
		source_assume(source,
			      "several points are called %s, so the later are %s-2 and so on", name,
			      name);
	ARRAY_PUSH(source->places,
		   (struct place){count > 1 ? arena_format(&source->arena, "%s-%u", name, count)
					    : name,
				  cell});
	text_free(&folded);
}

/* Gives an object whatever it leaves to its template. */
static int
complete(struct tiled *tiled, json_t *object, struct error *err)
{
	const char *file = tiled_text(object, "template");
	json_t *template = NULL, *model;
	const int rc = *file != '\0' ? tiled_read_beside(tiled, file, &template, err) : 0;

	model = json_object_get(template, "object");
	json_object_update_missing(
		object,
		model != NULL ? model : json_array_get(json_object_get(template, "objects"), 0));
	json_decref(template);
	return rc < 0 ? error_wrap(err, "an object's template") : 0;
}

int
tiled_add_places(struct tiled *tiled, const json_t *layer, struct vec offset, struct error *err)
{
	const struct tile_map *map = tiled->reading->map;
	json_t *object;
	size_t index;

	json_array_foreach (json_object_get(layer, "objects"), index, object) {
		const struct cell cell =
			cell_of(tiled, vec_add(offset, (struct vec){tiled_number(object, "x", 0),
								    tiled_number(object, "y", 0)}));
		const char *name;

		if (complete(tiled, object, err) < 0)
			return -1;
		name = tiled_text(object, "name");
		if (tiled->reading->source->places.count == LIMIT_LIST)
			return error_set(err, "the limit is %d named points", LIMIT_LIST);
		if (name[strspn(name, " ")] != '\0' && is_point(object) &&
		    box_holds((struct box){0, 0, map->width, map->height}, cell.x, cell.y))
			add_place(tiled, name, cell);
		else
			tiled->left_out++;
	}
	return 0;
}
