/* csv.c - points from a table, as spreadsheets save it. */
#include "base/limits.h"
#include "io/file.h"
#include "io/shapes.h"

#define IN_MEMORY "/vsimem/fellway-points.csv"

enum column { LATITUDE, LONGITUDE, EASTING, NORTHING, COLUMN, ROW, NAME, LEVEL, COLUMN_COUNT };

/* Each heading that a column may have, between spaces. */
static const char *const headings[COLUMN_COUNT] = {
	" lat latitude ",
	" lon lng long longitude ",
	" x easting ",
	" y northing ",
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

/* Steps past any title to the line that heads the columns; NULL if none does. */
static char *
find_header(char *text)
{
	while (*text != '\0') {
		const char *end = text + strcspn(text, "\r\n");
		int fields[COLUMN_COUNT + 1] = {0};

		for (const char *cell = text; cell < end; cell += strcspn(cell, ",;\t\r\n") + 1)
			fields[column_headed(cell)] = 1;
		if (position_pair(fields, true) != COLUMN_COUNT)
			return text;
		text += end - text + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
	}
	return NULL;
}

struct table {
	struct arena *arena;
	int fields[COLUMN_COUNT + 1]; /* one more than each column's index */
	enum column pair;
	struct origin origin;
};

static char *
cell_of(const struct table *table, OGRFeatureH row, enum column column)
{
	const int field = table->fields[column];
	char *text = arena_text(table->arena,
				field > 0 ? gdal->OGR_F_GetFieldAsString(row, field - 1) : "");

	text = text_trim(text);
	for (char *at = text; column != NAME && *at != '\0'; at++)
		if (*at == ',')
			*at = '.';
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
read_table(struct table *table, const struct ground *ground, point_array *points, struct error *err)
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
		table->pair = position_pair(table->fields, ground->projection != NULL);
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
csv_read_points(const char *path, const struct ground *ground, struct arena *arena,
		point_array *points, struct error *err)
{
	struct table table = {.arena = arena, .origin = {path, 0}};
	struct text text = {0};
	char *header = NULL;
	int rc = file_read_text(path, LIMIT_YAML_BYTES, &text, err);

	if (rc == 0 && (header = find_header(text.at)) == NULL)
		rc = error_set(err,
			       "%s has no row of headings such as name,lat,lon or x,y or "
			       "column,row; add one",
			       path);
	if (rc == 0 && (rc = gdal_load(err)) == 0) {
		gdal->VSIFCloseL(
			gdal->VSIFileFromMemBuffer(IN_MEMORY, (GByte *)header, strlen(header), 0));
		rc = read_table(&table, ground, points, err);
		gdal->VSIUnlink(IN_MEMORY);
	}
	text_free(&text);
	return rc;
}
