#include "vectors/point_table.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/quantity.h"
#include "io/delimited.h"
#include "io/file.h"

/* The first of a pair stands for both. The last three hold a whole position. */
enum column {
	LATITUDE,
	LONGITUDE,
	EASTING,
	NORTHING,
	COLUMN,
	ROW,
	NAME,
	LEVEL,
	LAT_LON,
	LON_LAT,
	POSITION,
	COLUMN_COUNT
};

/* Each heading that a column may have, between spaces. */
static const char *const headings[COLUMN_COUNT] = {
	[LATITUDE] = " lat latitude lat_dd ",
	[LONGITUDE] = " lon lng long longitude lon_dd long_dd ",
	[EASTING] = " x easting point_x xcoord ",
	[NORTHING] = " y northing point_y ycoord ",
	[COLUMN] = " column col ",
	[ROW] = " row ",
	[NAME] = " name label title waypoint ",
	[LEVEL] = " level ",
	[LAT_LON] = " latlon latlng latlong lat_lon lat_lng lat_long ",
	[LON_LAT] = " lonlat lnglat lon_lat lng_lat ",
	[POSITION] = " coordinates coordinate coords location position point gps geo ",
};

/* Steps past a word of a heading, and gives the column that it names. */
static enum column
take_heading(const char **heading)
{
	static const char between[] = " \"'([]),;/&-\t\r\n";
	const char *word = *heading + strspn(*heading, between);
	const size_t length = strcspn(word, between);
	const struct label spaced = label_format(" %.*s ", (int)length, word);
	enum column column = 0;

	*heading = word + length;
	while (column < COLUMN_COUNT && !text_contains(headings[column], spaced.text))
		column++;
	return column;
}

/* By its first word, so that "Latitude (deg)" will do; or its first few, as in "GPS (lon, lat)". */
static enum column
column_headed(const char *heading)
{
	const enum column first = take_heading(&heading);
	const enum column angle = first == POSITION ? take_heading(&heading) : first;
	const enum column next = take_heading(&heading);

	if (angle <= LONGITUDE && next <= LONGITUDE && angle != next)
		return angle == LATITUDE ? LAT_LON : LON_LAT;
	return first == POSITION && angle <= NORTHING ? angle : first;
}

struct layout {
	size_t first_row; /* under the headings */
	size_t fields[COLUMN_COUNT + 1]; /* one more than each column's index */
	enum column position; /* COLUMN_COUNT if there are no headings */
};

static enum column
position_column(const size_t *fields, bool geographic)
{
	static const enum column choices[] = {LATITUDE, EASTING, COLUMN,  LATITUDE,
					      LAT_LON,	LON_LAT, POSITION};

	for (size_t i = geographic ? 0 : 1; i < COUNT_OF(choices); i++)
		if (fields[choices[i]] > 0 && (choices[i] >= LAT_LON || fields[choices[i] + 1] > 0))
			return choices[i];
	return COLUMN_COUNT;
}

/* Empty past the end of the row. field counts from 1, and 0 is none. */
static const char *
cell_at(const struct point_table *table, size_t row, size_t field)
{
	const size_t index = (row > 0 ? table->row_ends.at[row - 1] : 0) + field - 1;

	return field > 0 && index < table->row_ends.at[row] ? table->cells.at[index] : "";
}

static bool
is_position(const char *text)
{
	struct point point;
	struct error unread;

	return point_parse(text, &point, &unread) == 0 && point.form != POINT_NAME;
}

/* A title may begin like the heading of a single column, so those must have a position under them.
 */
static struct layout
find_headings(const struct point_table *table, bool geographic)
{
	struct layout single = {.position = COLUMN_COUNT};

	for (size_t row = 0, start = 0; row < table->row_ends.count;
	     start = table->row_ends.at[row++]) {
		struct layout layout = {.first_row = row + 1};

		for (size_t field = table->row_ends.at[row] - start; field > 0; field--)
			layout.fields[column_headed(cell_at(table, row, field))] = field;
		layout.position = position_column(layout.fields, geographic);
		if (layout.position < LAT_LON)
			return layout;
		if (layout.position != COLUMN_COUNT && single.position == COLUMN_COUNT &&
		    row + 1 < table->row_ends.count &&
		    is_position(cell_at(table, row + 1, layout.fields[layout.position])))
			single = layout;
	}
	return single;
}

bool
point_table_has_headings(const struct point_table *table)
{
	return find_headings(table, true).position != COLUMN_COUNT;
}

static const char *
plain_cell(struct arena *arena, const char *cell, bool is_number)
{
	char *text = text_trim(arena_text(arena, cell));

	for (char *comma = text; is_number && (comma = strchr(comma, ',')) != NULL;)
		*comma = '.';
	text_disarm(text);
	return text;
}

/* As it would be typed. Empty for a row with none. */
static const char *
position_in(const struct point_table *table, const struct layout *layout, size_t row,
	    struct arena *arena)
{
	static const char *const prefixes[COLUMN_COUNT] = {
		[LATITUDE] = "geo:", [EASTING] = "xy:", [COLUMN] = ""};
	const enum column column = layout->position;
	const char *first = plain_cell(arena, cell_at(table, row, layout->fields[column]),
				       column < LAT_LON),
		   *second;

	if (column >= LAT_LON)
		return first;
	second = plain_cell(arena, cell_at(table, row, layout->fields[column + 1]), true);
	return *first == '\0' && *second == '\0'
		       ? ""
		       : arena_format(arena, "%s%s,%s", prefixes[column], first, second);
}

static bool
is_blank(const struct point_table *table, size_t row)
{
	for (size_t i = row > 0 ? table->row_ends.at[row - 1] : 0; i < table->row_ends.at[row]; i++)
		if (table->cells.at[i][strspn(table->cells.at[i], " \t")] != '\0')
			return false;
	return true;
}

static int
read_row(const struct point_table *table, const struct layout *layout, size_t row,
	 struct point_file *file, struct error *err)
{
	const char *name = plain_cell(file->arena, cell_at(table, row, layout->fields[NAME]),
				      false);
	const char *level = plain_cell(file->arena, cell_at(table, row, layout->fields[LEVEL]),
				       true);
	const char *position = position_in(table, layout, row, file->arena);
	const bool on_level = *level != '\0' && strcmp(level, "0") != 0,
		   in_degrees = layout->position == LAT_LON || layout->position == LON_LAT;
	struct point point;

	if (point_parse(on_level ? arena_format(file->arena, "%s@%s", position, level) : position,
			&point, err) < 0 ||
	    point.form == POINT_NAME || (layout->position == COLUMN && point.form != POINT_CELL) ||
	    (in_degrees && point.form != POINT_GEO))
		return error_set(err,
				 "point %zu has \"%.*s\" for its position; give two numbers, or "
				 "remove its row",
				 file->points.count + 1,
				 CLIPPED(position + (layout->position < COLUMN && *position != '\0'
							     ? strcspn(position, ":") + 1
							     : 0),
					 60));
	/* Hemispheres say which is which, whatever the order. */
	if (layout->position == LON_LAT && strpbrk(position, "NSns") == NULL)
		point.at = (struct vec){point.at.y, point.at.x};
	/* An apostrophe guards text that a spreadsheet would take for a formula. */
	if (*name != '\0')
		point.name = name + (name[0] == '\'' && text_is_formula(name + 1));
	ARRAY_PUSH(file->points, point);
	return 0;
}

int
point_table_read(const struct point_table *table, const char *path, const struct georef *georef,
		 struct point_file *file, struct error *err)
{
	const struct layout layout = find_headings(table, georef->projection != NULL);

	if (layout.position == COLUMN_COUNT)
		return error_set(err,
				 "%s: it has no row of headings such as name,lat,lon or x,y or "
				 "column,row; add one",
				 path);
	for (size_t row = layout.first_row; row < table->row_ends.count; row++) {
		if (is_blank(table, row))
			continue;
		if (read_row(table, &layout, row, file, err) < 0)
			return error_wrap(err, "%s", path);
		ARRAY_LAST(file->points).origin = (struct origin){path, 0};
	}
	return 0;
}

void
point_table_release(struct point_table *table)
{
	free(table->cells.at);
	free(table->row_ends.at);
	*table = (struct point_table){0};
}

struct csv_reading {
	struct point_table table;
	struct arena arena;
};

static void
add_cell(void *text, size_t length, void *context)
{
	struct csv_reading *reading = context;

	ARRAY_PUSH(reading->table.cells,
		   arena_format(&reading->arena, "%.*s", (int)length, (const char *)text));
}

static void
end_row(int ending, void *context)
{
	struct csv_reading *reading = context;

	(void)ending;
	ARRAY_PUSH(reading->table.row_ends, reading->table.cells.count);
}

static bool
parse_csv(const struct text *text, char separator, struct csv_reading *reading)
{
	point_table_release(&reading->table);
	arena_free(&reading->arena);
	return delimited_split(text, separator, (struct cell_reader){add_cell, end_row, reading});
}

/* Its separator is the first with which it has a pair of headings; or failing that, a single one.
 */
int
point_table_read_csv(const char *path, const struct georef *georef, struct point_file *file,
		     struct error *err)
{
	static const char separators[] = ";\t,;\t,";
	struct csv_reading reading = {0};
	struct text text = {0};
	bool closed = true, headed = false;
	int rc = file_read_text(path, LIMIT_YAML_BYTES, &text, err);

	for (int i = 0; rc == 0 && !headed && separators[i] != '\0'; i++) {
		closed = parse_csv(&text, separators[i], &reading);
		headed = find_headings(&reading.table, true).position <
			 (i < 3 ? LAT_LON : COLUMN_COUNT);
	}
	if (rc == 0 && !closed)
		rc = error_set(err, "%s: \"%.*s has no closing quote; add one", path,
			       CLIPPED(ARRAY_LAST(reading.table.cells),
				       (size_t)int_min((int)strcspn(ARRAY_LAST(reading.table.cells),
								    "\r\n"),
						       60)));
	if (rc == 0)
		rc = point_table_read(&reading.table, path, georef, file, err);
	point_table_release(&reading.table);
	arena_free(&reading.arena);
	text_free(&text);
	return rc;
}

void
point_file_release(struct point_file *file)
{
	free(file->points.at);
	text_free(&file->notes);
}
