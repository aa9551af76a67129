#include "maps/text_map.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/path.h"
#include "io/file.h"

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

/* The user's tiles come last, and win. */
static uint8_t
tile_index(const struct tile_map *map, uint32_t character)
{
	for (size_t i = map->legend.count; i-- > 0;)
		if (map->legend.at[i].character == character)
			return (uint8_t)i;
	return UNKNOWN_TILE;
}

/* With an entry of map.tiles; or else with one that only a mode has. */
static int
add_tile(const struct tile_reading *reading, enum text_format format,
	 const struct tile_settings *given, bool for_all, struct error *err)
{
	struct tile_map *map = reading->map;
	const char *name = given->entry.name, *rest = name;
	const uint32_t character = *rest != '\0' ? text_next(&rest) : 0;
	const uint8_t known = tile_index(map, character);
	struct tile tile = known != UNKNOWN_TILE
				   ? map->legend.at[known]
				   : (struct tile){character, .surface = format == TEXT_PLAN
										 ? SURFACE_GROUND
										 : SURFACE_WALL};

	/* A mode may serve other maps too. */
	if (!for_all && (tile.kind != 0 || character == 0 || *rest != '\0'))
		return 0;
	if (for_all)
		tile = (struct tile){character, tile_entry_surface(given),
				     .friction = tile_entry_friction(given)};
	tile.kind = tile_kind_number(reading->source,
				     (struct tile_kind){"",
							character,
							tile.surface,
							tile.friction,
							{&name, 1},
							(int)reading->source->tile_kinds.count});
	if (character == 0 || *rest != '\0' || tile.kind == 0)
		return error_at(
			err, given->entry.origin,
			"a text map takes up to %d single characters, and \"%s\" is not one more",
			LIMIT_TILE_KINDS, name);
	ARRAY_PUSH(map->legend, tile);
	return 0;
}

static int
make_legend(const struct tile_reading *reading, enum text_format format, struct error *err)
{
	const bool plan = format == TEXT_PLAN;

	for (size_t i = 0; i < (plan ? COUNT_OF(plan_tiles) : COUNT_OF(moving_ai_tiles)); i++)
		ARRAY_PUSH(reading->map->legend, plan ? plan_tiles[i] : moving_ai_tiles[i]);
	EACH (given, reading->settings->map.tiles)
		if (add_tile(reading, format, given, true, err) < 0)
			return -1;
	EACH (mode, reading->settings->define.modes)
		EACH (given, mode->tiles)
			if (add_tile(reading, format, given, false, err) < 0)
				return -1;
	return 0;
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
read_rows(struct tile_map *map, const struct row *rows, const char *path, enum text_format format,
	  struct error *err)
{
	uint8_t ascii[0x80];

	for (uint32_t i = 0; i < sizeof(ascii); i++)
		ascii[i] = tile_index(map, i);
	for (int y = 0; y < map->height; y++) {
		uint8_t *cells = map->cells + (size_t)y * (size_t)map->width;
		const char *text = rows[y].text;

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

static int
parse(const struct tile_reading *reading, const row_array *rows, enum text_format format,
      struct error *err)
{
	const char *path = reading->path;
	const int first = format == TEXT_MOVING_AI ? read_header(rows, path, err) : 0;
	int widest = 0, narrowest = INT32_MAX;

	if (first < 0 || make_legend(reading, format, err) < 0)
		return -1;
	for (size_t i = (size_t)first; i < rows->count; i++) {
		widest = int_max(widest, rows->at[i].width);
		narrowest = int_min(narrowest, rows->at[i].width);
	}
	if (widest == 0)
		return error_set(err,
				 "%s is empty; draw a map in it with # for walls and . for floor",
				 path);
	if (narrowest < widest)
		source_assume(reading->source, "short rows of %s end in nothing", path_name(path));
	if (tile_map_allocate(reading->map, widest, (double)rows->count - first, path, err) < 0)
		return -1;
	return read_rows(reading->map, rows->at + first, path, format, err);
}

int
text_map_read(const struct tile_reading *reading, enum text_format format, struct error *err)
{
	struct text text = {0};
	row_array rows = {0};
	int rc = file_read_text(reading->path,
				(size_t)fmin(LIMIT_MAP_CELLS, memory_available() / 16), &text, err);

	if (rc == 0) {
		split_rows(text.at, format, &rows);
		rc = parse(reading, &rows, format, err);
	}
	free(rows.at);
	text_free(&text);
	return rc;
}
