#include "maps/number_grid.h"

#include <stdlib.h>

#include "base/geometry.h"
#include "base/limits.h"
#include "base/quantity.h"
#include "io/delimited.h"
#include "io/file.h"

struct grid_reading {
	const char *path;
	ARRAY(double) cells;
	size_t width, rows, row_start;
	bool decimal_commas, failed;
	struct error *err;
};

static void
add_number(void *bytes, size_t length, void *context)
{
	struct grid_reading *reading = context;
	char *text = bytes, *comma = reading->decimal_commas ? memchr(text, ',', length) : NULL;
	const char *rest = text;
	double number = NAN;

	if (comma != NULL)
		*comma = '.';
	if (!reading->failed && !(number_take(&rest, &number) && *rest == '\0')) {
		const char *word = text_trim(text);

		number = NAN;
		if (*word != '\0' && !text_same(word, "nan")) {
			error_write(reading->err, ERROR_INPUT,
				    "%s: row %zu has \"%.*s\" in column %zu; give only numbers, "
				    "with no headings",
				    reading->path, reading->rows + 1, CLIPPED(word, 40),
				    reading->cells.count - reading->row_start + 1);
			reading->failed = true;
		}
	}
	ARRAY_PUSH(reading->cells, number);
}

/* Some programs end each row, or all but the last, with a separator. */
static void
end_row(int ending, void *context)
{
	struct grid_reading *reading = context;
	size_t count = reading->cells.count - reading->row_start;

	(void)ending;
	if (count == 1 && isnan(ARRAY_LAST(reading->cells))) {
		reading->cells.count--;
		return;
	}
	if (reading->rows++ == 0)
		reading->width = count;
	if (count == reading->width + 1 && isnan(ARRAY_LAST(reading->cells)))
		reading->cells.count--;
	else if (count + 1 == reading->width && isnan(reading->cells.at[count]))
		ARRAY_PUSH(reading->cells, NAN);
	if (!reading->failed && reading->cells.count - reading->row_start != reading->width) {
		error_write(reading->err, ERROR_INPUT,
			    "%s: row %zu has %zu cells, and the first has %zu; make them the same",
			    reading->path, reading->rows, count, reading->width);
		reading->failed = true;
	}
	reading->row_start = reading->cells.count;
}

static bool
is_empty_column(const struct grid_reading *reading, size_t column)
{
	for (size_t row = 0; row < reading->rows; row++)
		if (!isnan(reading->cells.at[row * reading->width + column]))
			return false;
	return true;
}

/* Such a separator, and rows that a spreadsheet left empty at the end, are no part of a map. */
static void
trim(struct grid_reading *reading)
{
	const size_t width = reading->width;

	while (reading->cells.count > 0 && isnan(ARRAY_LAST(reading->cells)))
		reading->cells.count--;
	reading->rows = width > 0 ? (reading->cells.count + width - 1) / width : 0;
	while (reading->width > 0 && is_empty_column(reading, reading->width - 1))
		reading->width--;
	for (size_t row = 1; row < reading->rows; row++)
		memmove(reading->cells.at + row * reading->width, reading->cells.at + row * width,
			reading->width * sizeof(double));
}

static int
read_text(const char *path, struct text *text, struct error *err)
{
	return file_read_text(path, (size_t)fmin(LIMIT_MAP_CELLS, memory_available() / 24), text,
			      err);
}

/* A comma only if the first row has neither of the others. */
static char
separator_of(const char *text)
{
	const char *first = text + strspn(text, " \r\n");
	const char found = first[strcspn(first, ";\t\r\n")];

	return found == ';' || found == '\t' ? found : ',';
}

static void
split(const struct text *text, struct grid_reading *reading)
{
	const char separator = separator_of(text_string(text));

	reading->decimal_commas = separator != ',';
	delimited_split(text, separator, (struct cell_reader){add_number, end_row, reading});
}

size_t
number_grid_columns(const char *path)
{
	struct error unread;
	struct grid_reading reading = {path, .err = &unread};
	struct text text = {0};

	if (text_ends(path, ".csv") && read_text(path, &text, &unread) == 0 && text.count > 0) {
		text.count = strspn(text.at, " \r\n");
		text.count += strcspn(text.at + text.count, "\r\n");
		split(&text, &reading);
	}
	free(reading.cells.at);
	text_free(&text);
	return reading.failed ? 0 : reading.width;
}

int
number_grid_read(const char *path, struct number_grid *grid, struct error *err)
{
	struct grid_reading reading = {path, .err = err};
	struct text text = {0};

	reading.failed = read_text(path, &text, err) < 0;
	if (!reading.failed)
		split(&text, &reading);
	if (!reading.failed)
		trim(&reading);
	text_free(&text);
	*grid = (struct number_grid){(int)reading.width, (int)reading.rows, reading.cells.at};
	if (!reading.failed && reading.width == 0)
		return error_set(err, "%s is empty; give a row of numbers for each row of the map",
				 path);
	return reading.failed ? -1 : 0;
}
