#include "maps/text_map.h"

#include <stdlib.h>

#include "base/limits.h"

enum { UNKNOWN_TILE = UINT8_MAX };

/* The first tile of each is what short rows are filled with. */
static const struct tile plan_tiles[] = {
	{' ', SURFACE_VOID, TILE_PLAIN, 0, 0},	 {'#', SURFACE_WALL, TILE_PLAIN, 0, 0},
	{'.', SURFACE_GROUND, TILE_PLAIN, 0, 0}, {'~', SURFACE_WATER, TILE_PLAIN, 0, 0},
	{'=', SURFACE_GROUND, TILE_ROAD, 0, 0},	 {'<', SURFACE_GROUND, TILE_UP, 0, 0},
	{'>', SURFACE_GROUND, TILE_DOWN, 0, 0},
};
static const struct tile moving_ai_tiles[] = {
	{'@', SURFACE_WALL, TILE_PLAIN, 0, 0},	 {'.', SURFACE_GROUND, TILE_PLAIN, 0, 0},
	{'G', SURFACE_GROUND, TILE_PLAIN, 0, 0}, {'S', SURFACE_GROUND, TILE_PLAIN, 0, 0},
	{'W', SURFACE_WATER, TILE_PLAIN, 0, 0},
};

struct row {
	const char *text;
	int line, width;
};

typedef ARRAY(struct row) row_array;

static int
make_legend(struct text_map *map, enum text_format format, tile_list tiles, struct error *err)
{
	const bool plan = format == TEXT_PLAN;

	for (size_t i = 0; i < (plan ? COUNT_OF(plan_tiles) : COUNT_OF(moving_ai_tiles)); i++)
		ARRAY_PUSH(map->legend, plan ? plan_tiles[i] : moving_ai_tiles[i]);
	EACH (given, tiles) {
		const char *name = given->entry.name;
		struct tile tile = {.character = *name != '\0' ? text_next(&name) : 0,
				    .surface = SURFACE_GROUND,
				    .own = (uint8_t)(given - tiles.at + 1)};

		if (tile.character == 0 || *name != '\0' || map->legend.count == UNKNOWN_TILE)
			return error_at(err, given->entry.origin,
					"map.tiles takes up to %d single characters, and \"%s\" is "
					"not one more",
					UNKNOWN_TILE - (int)COUNT_OF(plan_tiles),
					given->entry.name);
		if (given->friction.word == AMOUNT_NUMBER)
			tile.friction = (float)given->friction.quantity.value;
		else
			tile.surface = given->friction.word == WORD_WATER ? SURFACE_WATER
									  : SURFACE_WALL;
		ARRAY_PUSH(map->legend, tile);
	}
	return 0;
}

/* The user's tiles come last, and win. */
static uint8_t
tile_index(const struct text_map *map, uint32_t character)
{
	for (size_t i = map->legend.count; i-- > 0;)
		if (map->legend.at[i].character == character)
			return (uint8_t)i;
	return UNKNOWN_TILE;
}

/* Blanks that end a row are no part of a map. A row of blanks is, between others; an empty line is
 * not. */
static void
split_rows(char *text, enum text_format format, row_array *rows)
{
	int number = 0;

	for (char *line; (line = text_take_line(&text)) != NULL;) {
		struct row row = {line, ++number, 0};
		size_t length = strlen(line);
		const bool is_void = format == TEXT_PLAN && rows->count > 0 && *line == ' ';

		while (length > 0 && (line[length - 1] == ' ' || line[length - 1] == '\t'))
			line[--length] = '\0';
		for (size_t i = 0; i < length; i++)
			row.width += (line[i] & 0xc0) != 0x80;
		if (length > 0 || is_void)
			ARRAY_PUSH(*rows, row);
	}
	while (rows->count > 0 && ARRAY_LAST(*rows).width == 0)
		rows->count--;
}

/* Returns how many rows the header takes up. */
static int
read_header(const row_array *rows, const char *path, struct error *err)
{
	double width = -1, height = -1;
	size_t first = 0;

	for (; first < rows->count && first < 4 && !text_same(rows->at[first].text, "map");
	     first++) {
		const char *text = rows->at[first].text, *number = text + strcspn(text, " \t");

		if (text_starts(text, "width"))
			number_take(&number, &width);
		else if (text_starts(text, "height"))
			number_take(&number, &height);
	}
	if (first == rows->count || first++ == 4 || width < 1 || height < 1)
		return error_set(err,
				 "%s does not begin as a Moving AI map does, with type, height, "
				 "width and map; a plain plan must end in .txt",
				 path);
	if (height != (double)(rows->count - first))
		return error_set(
			err, "%s has %zu rows, but its header says %.0f; correct one or the other",
			path, rows->count - first, height);
	for (size_t i = first; i < rows->count; i++)
		if (rows->at[i].width != width)
			return error_set(err,
					 "%s:%d: this row has %d cells, but the header says %.0f; "
					 "correct one or the other",
					 path, rows->at[i].line, rows->at[i].width, width);
	return (int)first;
}

static int
read_rows(struct text_map *map, const struct row *rows, const char *path, enum text_format format,
	  struct error *err)
{
	uint8_t ascii[0x80];

	for (uint32_t i = 0; i < sizeof(ascii); i++)
		ascii[i] = tile_index(map, i);
	map->cells = pages_new((size_t)map->width * (size_t)map->height, 1);
	for (int y = 0; y < map->height; y++) {
		uint8_t *cells = map->cells + (size_t)y * (size_t)map->width;
		const char *text = rows[y].text;

		map->ragged |= rows[y].width < map->width;
		for (int x = 0; x < rows[y].width && *text != '\0'; x++) {
			const char *start = text;
			const uint8_t index = (unsigned char)*text < 0x80
						      ? ascii[(int)*text++]
						      : tile_index(map, text_next(&text));

			if (index == UNKNOWN_TILE && format == TEXT_PLAN)
				return error_set(
					err,
					"%s:%d: \"%.*s\" in column %d is not one of # . ~ = < >; "
					"remove it, or give it a meaning in map.tiles",
					path, rows[y].line, (int)(text - start), start, x);
			cells[x] = index != UNKNOWN_TILE ? index : 0;
		}
	}
	return 0;
}

int
text_map_parse(char *text, const char *path, enum text_format format, tile_list tiles,
	       struct text_map *map, struct error *err)
{
	row_array rows = {0};
	int first, rc = -1;

	*map = (struct text_map){0};
	split_rows(text, format, &rows);
	first = format == TEXT_MOVING_AI ? read_header(&rows, path, err) : 0;
	if (first < 0 || make_legend(map, format, tiles, err) < 0)
		goto out;
	map->height = (int)rows.count - first;
	for (size_t i = (size_t)first; i < rows.count; i++)
		map->width = int_max(map->width, rows.at[i].width);
	if (map->width == 0)
		rc = error_set(err,
			       "%s is empty; draw a map in it with # for walls and . for floor",
			       path);
	else if (int_max(map->width, map->height) > LIMIT_MAP_SIDE ||
		 (double)map->width * map->height > fmin(LIMIT_MAP_CELLS, memory_available() / 16))
		rc = error_set(err, "%s is %d by %d cells, which is too large to hold", path,
			       map->width, map->height);
	else
		rc = read_rows(map, rows.at + first, path, format, err);
out:
	free(rows.at);
	return rc;
}

void
text_map_release(struct text_map *map)
{
	free(map->legend.at);
	pages_free(map->cells);
	*map = (struct text_map){0};
}

static enum tile_role
role_at(const struct text_map *map, int x, int y)
{
	if (map == NULL || !box_holds((struct box){0, 0, map->width, map->height}, x, y))
		return TILE_PLAIN;
	return map->legend.at[map->cells[(size_t)y * (size_t)map->width + (size_t)x]].role;
}

/* To the east and south; diagonally only where no road goes round the corner. */
static void
join_road(const struct text_map *map, struct cell cell, const struct reading *reading)
{
	static const struct cell ways[] = {{1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {-1, 1, 0}};

	for (size_t i = 0; i < COUNT_OF(ways); i++) {
		const struct cell next = {cell.x + ways[i].x, cell.y + ways[i].y, cell.level};
		const struct vec ends[] = {cell_centre(cell), cell_centre(next)};

		if (role_at(map, next.x, next.y) == TILE_ROAD &&
		    (i < 2 || (role_at(map, next.x, cell.y) != TILE_ROAD &&
			       role_at(map, cell.x, next.y) != TILE_ROAD)))
			roads_build(reading->roads, (struct way){.road_class = "road"},
				    (struct polyline){.at = ends, .count = 2, .level = cell.level},
				    JOIN_SHARED_POINTS, reading->raster->lattice.box);
	}
}

void
text_map_fill(const struct text_map *map, const struct text_map *above, int level,
	      const struct reading *reading)
{
	struct raster *raster = reading->raster;
	const struct box box = box_overlap(raster->lattice.box,
					   (struct box){0, 0, map->width, map->height});

	for (int y = box.y0; y < box.y1; y++) {
		const uint8_t *cells = map->cells + (size_t)y * (size_t)map->width;
		node_id node = lattice_node(&raster->lattice, (struct cell){box.x0, y, level});

		for (int x = box.x0; x < box.x1; x++, node++) {
			const struct tile *tile = &map->legend.at[cells[x]];
			const struct cell cell = {x, y, level};

			raster->surface[node] = (uint8_t)tile->surface;
			if (tile->own != 0 && raster->tiles == NULL)
				raster->tiles = pages_new(raster->lattice.count, 1);
			if (tile->own != 0)
				raster->tiles[node] = tile->own;
			if (tile->friction > 0)
				raster_add_layer(raster, LAYER_FRICTION)[node] = tile->friction;
			if (tile->role == TILE_ROAD && reading->roads != NULL)
				join_road(map, cell, reading);
			if (tile->role == TILE_UP && role_at(above, x, y) == TILE_DOWN &&
			    reading->links != NULL)
				ARRAY_PUSH(*reading->links, (struct link){.name = "stairs",
									  .from = cell,
									  .to = {x, y, level + 1},
									  .cost = NAN,
									  .duration = NAN});
		}
	}
}
