/* ascii_grid.c - checking that an ASCII grid has a number for every cell. */
#include <stdlib.h>

#include "rasters/image_parts.h"

enum { CHUNK = 1 << 16, LONGEST_WORD = 63 };

struct scan {
	size_t columns, cells;
	float *values; /* to fill, or NULL */
	size_t count, gaps; /* of values so far */
	int line;
	size_t in_line, rows; /* values in this line; lines that have had any */
	bool in_header; /* this line is */
	bool nodata_is_word;
	int odd_line; /* the first with more or fewer values than a row, or 0 */
	size_t odd_count;
	int bad_line; /* the first with a word that is no value, or 0 */
	char word[LONGEST_WORD + 1], bad_word[LONGEST_WORD + 1];
	size_t length;
	bool plain; /* the word has only the characters of a number */
};

static void
end_word(struct scan *scan)
{
	static const char *const gaps[] = {"NA",	"N/A",	   "#N/A", "nan",  "-nan",
					   "-nan(ind)", "1.#QNAN", "null", "None", "*",
					   "-",		"inf",	   "-inf", NULL};
	const char last = scan->word[scan->length - 1];
	const bool is_number = scan->plain &&
			       ((last >= '0' && last <= '9') || (last == '.' && scan->length > 1));

	scan->word[scan->length] = '\0';
	scan->length = 0;
	scan->plain = true;
	scan->nodata_is_word |= scan->in_header && word_index(gaps, scan->word) >= 0;
	if (!is_number && !scan->in_header && word_index(gaps, scan->word) < 0) {
		scan->in_header = scan->count == 0;
		if (!scan->in_header && scan->bad_line == 0) {
			scan->bad_line = scan->line;
			memcpy(scan->bad_word, scan->word, sizeof(scan->word));
		}
	}
	if (scan->in_header)
		return;
	if (scan->values != NULL && scan->count < scan->cells)
		scan->values[scan->count] = is_number ? (float)gdal->CPLAtofM(scan->word) : NAN;
	scan->gaps += !is_number;
	scan->count++;
	scan->in_line++;
}

static void
end_line(struct scan *scan)
{
	if (scan->in_line > 0 && scan->in_line != scan->columns && scan->odd_line == 0) {
		scan->odd_line = scan->line;
		scan->odd_count = scan->in_line;
	}
	scan->rows += scan->in_line > 0;
	scan->in_line = 0;
	scan->in_header = false;
}

/* Of the word's last character, which is no digit. */
static bool
continues_number(const struct scan *scan, char last)
{
	const size_t before = scan->length - 1;

	if (last == '+' || last == '-')
		return before == 0 || (scan->word[before - 1] | 0x20) == 'e';
	for (size_t i = 0; i < before; i++)
		if ((scan->word[i] | 0x20) == 'e' ||
		    ((last | 0x20) != 'e' && (scan->word[i] == '.' || scan->word[i] == ',')))
			return false;
	return last == '.' || last == ',' || ((last | 0x20) == 'e' && before > 0);
}

static void
take_bytes(struct scan *scan, const char *bytes, size_t count)
{
	for (const char *at = bytes; at < bytes + count; at++) {
		const unsigned char byte = (unsigned char)*at;

		if (byte > ' ') {
			scan->word[scan->length] = *at;
			scan->length += scan->length < LONGEST_WORD;
			scan->plain &= (byte >= '0' && byte <= '9') || continues_number(scan, *at);
			continue;
		}
		if (scan->length > 0)
			end_word(scan);
		if (byte == '\n' || byte == '\r')
			end_line(scan);
		scan->line += byte == '\n';
	}
}

static struct scan
scan_grid(GDALDatasetH dataset, float *values)
{
	const size_t columns = (size_t)gdal->GDALGetRasterXSize(dataset);
	struct scan scan = {columns, columns * (size_t)gdal->GDALGetRasterYSize(dataset), .line = 1,
			    .plain = true};
	VSILFILE *stream = gdal->VSIFOpenL(gdal->GDALGetDescription(dataset), "rb");
	char *chunk = memory_new(CHUNK, 1);

	scan.values = values;
	for (size_t count;
	     stream != NULL && (count = gdal->VSIFReadL(chunk, 1, CHUNK, stream)) > 0;)
		take_bytes(&scan, chunk, count);
	take_bytes(&scan, "\n", 1);
	if (stream != NULL)
		gdal->VSIFCloseL(stream);
	free(chunk);
	return scan;
}

/* NULL if there is no memory for it. */
static GDALDatasetH
with_gaps(GDALDatasetH grid, const struct scan *scan)
{
	const int width = (int)scan->columns, height = gdal->GDALGetRasterYSize(grid);
	GDALDatasetH copy = 16.0 * (double)scan->cells < memory_available()
				    ? gdal->GDALCreate(gdal->GDALGetDriverByName("MEM"), "", width,
						       height, 1, GDT_Float32, NULL)
				    : NULL;
	int declared = 0;
	const double nodata = gdal->GDALGetRasterNoDataValue(gdal->GDALGetRasterBand(grid, 1),
							     &declared);
	double transform[6];
	float *values;

	if (copy == NULL)
		return NULL;
	values = memory_new(scan->cells, sizeof(*values));
	scan_grid(grid, values);
	/* GDAL reads a header's NA as 0 too. */
	for (size_t i = 0; i < scan->cells && declared != 0 && !scan->nodata_is_word; i++)
		values[i] = values[i] == (float)nodata ? NAN : values[i];
	gdal->GDALGetGeoTransform(grid, transform);
	gdal->GDALSetGeoTransform(copy, transform);
	gdal->GDALSetProjection(copy, gdal->GDALGetProjectionRef(grid));
	gdal->GDALSetRasterNoDataValue(gdal->GDALGetRasterBand(copy, 1), NAN);
	if (gdal->GDALDatasetRasterIO(copy, GF_Write, 0, 0, width, height, values, width, height,
				      GDT_Float32, 1, NULL, 0, 0, 0) != CE_None)
		memory_exhausted();
	free(values);
	return copy;
}

int
ascii_grid_check(GDALDatasetH *dataset, const char *path, struct error *err)
{
	GDALDatasetH copy;
	struct scan scan;

	if (!gdal_is_format(*dataset, "AAIGrid") && !gdal_is_format(*dataset, "GRASSASCIIGrid"))
		return 0;
	scan = scan_grid(*dataset, NULL);
	if (scan.bad_line > 0)
		return error_at(err, ((struct origin){path, scan.bad_line}),
				"\"%s\" is not a number; for no data write NA, or the NODATA_value",
				scan.bad_word);
	/* Rows may run on over several lines. */
	if (scan.odd_line > 0 && scan.rows * scan.columns == scan.cells)
		return error_at(
			err, ((struct origin){path, scan.odd_line}),
			"this row has %zu values, but ncols is %zu; mend it, with NA for no data",
			scan.odd_count, scan.columns);
	if (scan.count != scan.cells)
		return error_set(
			err, "%s has %zu values, but its header asks for %zu; it may be cut short",
			path, scan.count, scan.cells);
	if (scan.gaps == 0 && !scan.nodata_is_word)
		return 0;
	copy = with_gaps(*dataset, &scan);
	if (copy == NULL)
		return error_set(err,
				 "%s is too large to read with words for no data; give it a "
				 "NODATA_value that is a number",
				 path);
	gdal->GDALClose(*dataset);
	*dataset = copy;
	return 0;
}
