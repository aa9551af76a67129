/* csv.c - points from a table, as spreadsheets save it. */
#include "base/limits.h"
#include "io/file.h"
#include "io/shapes.h"

#define IN_MEMORY "/vsimem/fellway-points.csv"
#define SEPARATORS ";\t,"
#define HIDDEN_QUOTE '\1'

enum column { LATITUDE, LONGITUDE, EASTING, NORTHING, COLUMN, ROW, NAME, LEVEL, COLUMN_COUNT };

/* Each heading that a column may have, between spaces. */
static const char *const headings[COLUMN_COUNT] = {
	" lat latitude lat_dd ",
	" lon lng long longitude lon_dd long_dd ",
	" x easting point_x xcoord ",
	" y northing point_y ycoord ",
	" column col ",
	" row ",
	" name label title waypoint ",
	" level ",
};

/* By its first word, so that "Latitude (deg)" will do. */
static enum column
column_headed(const char *heading)
{
	const char *word = heading + strspn(heading, " \"'");
	const struct label spaced = label_format(" %.*s ", (int)strcspn(word, " \"'([,;\t\r\n"),
						 word);
	enum column column = 0;

	while (column < COLUMN_COUNT && !text_contains(headings[column], spaced.text))
		column++;
	return column;
}

/* The first of the pair of columns that gives positions, or COLUMN_COUNT. */
static enum column
position_pair(const int *fields, bool geographic)
{
	static const enum column pairs[] = {LATITUDE, EASTING, COLUMN, LATITUDE};

	for (size_t i = geographic ? 0 : 1; i < COUNT_OF(pairs); i++)
		if (fields[pairs[i]] > 0 && fields[pairs[i] + 1] > 0)
			return pairs[i];
	return COLUMN_COUNT;
}

struct table {
	struct arena *arena;
	char *text; /* from its headings on */
	char separator;
	int fields[COLUMN_COUNT + 1]; /* one more than each column's index */
	enum column pair;
	struct origin origin;
};

static bool
is_header(const char *line, char separator)
{
	const char ends[] = {separator, '\r', '\n', '\0'}, *end = line + strcspn(line, "\r\n");
	int fields[COLUMN_COUNT + 1] = {0};

	for (const char *cell = line; cell < end; cell += strcspn(cell, ends) + 1)
		fields[column_headed(cell)] = 1;
	return position_pair(fields, true) != COLUMN_COUNT;
}

/* Steps past any title to the line that heads the columns, and learns the separator from it. */
static int
find_header(struct table *table, struct error *err)
{
	for (char *line = table->text; *line != '\0'; line += strspn(line, "\r\n")) {
		const char *separator = SEPARATORS;

		while (*separator != '\0' && !is_header(line, *separator))
			separator++;
		table->text = line;
		table->separator = *separator;
		/* GDAL takes its separator from this line too, and must find no other. */
		for (; *line != '\0' && *line != '\r' && *line != '\n'; line++)
			if (*line != *separator && strchr(SEPARATORS, *line) != NULL)
				*line = ' ';
		if (*separator != '\0')
			return 0;
	}
	return error_at(
		err, table->origin,
		"it has no row of headings such as name,lat,lon or x,y or column,row; add one");
}

/*
 * GDAL takes any quote to open a quoted cell, and so would join the cells or
 * rows after 42.6"N. Those in the middle of a cell are hidden from it.
 */
static int
hide_stray_quotes(const struct table *table, struct error *err)
{
	const char *opening = NULL; /* of the quoted cell in hand */
	bool may_open = true; /* at a cell's start, or as the second of a doubled quote */

	for (char *at = table->text; *at != '\0'; at++) {
		if (*at == '"' && opening != NULL)
			opening = NULL;
		else if (*at == '"' && may_open)
			opening = at;
		else if (*at == '"')
			*at = HIDDEN_QUOTE;
		may_open = *at == table->separator || strchr("\"\r\n", *at) != NULL ||
			   (*at == ' ' && may_open);
	}
	if (opening == NULL)
		return 0;
	return error_at(err, table->origin, "%.*s has no closing quote; add one",
			int_min((int)strcspn(opening, "\r\n"), 60), opening);
}

static char *
cell_of(const struct table *table, OGRFeatureH row, enum column column)
{
	const int field = table->fields[column];
	char *text = arena_text(table->arena,
				field > 0 ? gdal->OGR_F_GetFieldAsString(row, field - 1) : "");

	text = text_trim(text);
	for (char *at = text; *at != '\0'; at++) {
		if (*at == HIDDEN_QUOTE)
			*at = '"';
		else if (*at == ',' && column != NAME)
			*at = '.';
	}
	text_disarm(text);
	return text;
}

static int
read_row(const struct table *table, OGRFeatureH row, point_array *points, struct error *err)
{
	const char *first = cell_of(table, row, table->pair),
		   *second = cell_of(table, row, table->pair + 1);
	const char *name = cell_of(table, row, NAME), *level = cell_of(table, row, LEVEL);
	const char *prefix = table->pair == LATITUDE ? "geo:" : table->pair == EASTING ? "xy:" : "";
	const bool on_level = *level != '\0' && strcmp(level, "0") != 0;
	struct point point;

	if (*first == '\0' && *second == '\0' && *name == '\0')
		return 0;
	if (point_parse(arena_format(table->arena, "%s%s,%s%s%s", prefix, first, second,
				     on_level ? "@" : "", on_level ? level : ""),
			&point, err) < 0 ||
	    point.form == POINT_NAME || (table->pair == COLUMN && point.form != POINT_CELL))
		return error_at(
			err, table->origin,
			"point %zu has \"%.30s\" and \"%.30s\" for its position; give two numbers",
			points->count + 1, first, second);
	point.origin = table->origin;
	/* An apostrophe guards text that a spreadsheet would take for a formula. */
	if (*name != '\0')
		point.name = name + (name[0] == '\'' && text_is_formula(name + 1));
	ARRAY_PUSH(*points, point);
	return 0;
}

static int
read_table(struct table *table, const struct georef *georef, point_array *points, struct error *err)
{
	static const char *const drivers[] = {"CSV", NULL}, *const options[] = {"HEADERS=YES",
										NULL};
	GDALDatasetH dataset = gdal->GDALOpenEx(IN_MEMORY, GDAL_OF_VECTOR, drivers, options, NULL);
	OGRLayerH layer = dataset != NULL ? gdal->GDALDatasetGetLayer(dataset, 0) : NULL;
	OGRFeatureH row;
	int rc = layer != NULL ? 0
			       : gdal_error(err, table->origin.file, "cannot be read as a table");

	while (rc == 0 && (row = gdal->OGR_L_GetNextFeature(layer)) != NULL) {
		for (int i = gdal->OGR_F_GetFieldCount(row); i-- > 0;)
			table->fields[column_headed(gdal->OGR_Fld_GetNameRef(
				gdal->OGR_F_GetFieldDefnRef(row, i)))] = i + 1;
		table->pair = position_pair(table->fields, georef->projection != NULL);
		rc = table->pair != COLUMN_COUNT ? read_row(table, row, points, err)
						 : error_at(err, table->origin,
							    "its columns cannot be told apart; use "
							    "one separator throughout");
		gdal->OGR_F_Destroy(row);
	}
	if (dataset != NULL)
		gdal->GDALClose(dataset);
	return rc;
}

int
csv_read_points(const char *path, const struct georef *georef, struct arena *arena,
		point_array *points, struct error *err)
{
	struct table table = {.arena = arena, .origin = {path, 0}};
	struct text text = {0};
	int rc = file_read_text(path, LIMIT_YAML_BYTES, &text, err);

	table.text = text.at;
	if (rc < 0 || find_header(&table, err) < 0 || hide_stray_quotes(&table, err) < 0 ||
	    gdal_load(err) < 0) {
		rc = -1;
	} else {
		gdal->VSIFCloseL(gdal->VSIFileFromMemBuffer(IN_MEMORY, (GByte *)table.text,
							    strlen(table.text), 0));
		rc = read_table(&table, georef, points, err);
		gdal->VSIUnlink(IN_MEMORY);
	}
	text_free(&text);
	return rc;
}
