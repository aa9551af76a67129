/* raster_write.c - writing a raster as CSV, or else leaving it to GDAL. */
#include <stdlib.h>

#include "io/output.h"
#include "rasters/image.h"

static void
add_rows(struct text *text, const struct raster_output *raster, int level, float *row)
{
	const int width = raster->cells.x1 - raster->cells.x0;

	for (int y = raster->cells.y0; y < raster->cells.y1; y++) {
		raster->row(raster->context, y, level, row);
		for (int x = 0; x < width; x++) {
			if (row[x] >= 0 && row[x] < 10 && row[x] == floorf(row[x]))
				text_add_character(text, '0' + (uint32_t)row[x]);
			else if (!isnan(row[x]))
				text_add(text, "%.7g", row[x]);
			text_add_bytes(text, x + 1 < width ? "," : "\n", 1);
		}
	}
}

int
raster_write(const char *path, const struct raster_output *raster, word_list inputs,
	     struct error *err)
{
	enum { CELL_BYTES = 24 }; /* in a text that grows by doubling */
	struct text text = {0};
	float *row;
	int rc;

	if (!text_ends(path, ".csv"))
		return image_write(path, raster, inputs, err);
	if (memory_check(box_area(raster->cells) * raster->levels * CELL_BYTES,
			 "so large a CSV file", err) < 0) {
		error_append(err, "; write .tif instead");
		return -1;
	}
	row = memory_new((size_t)(raster->cells.x1 - raster->cells.x0), sizeof(*row));
	for (int level = 0; level < raster->levels; level++) {
		text_add(&text, "%s", level > 0 ? "\n" : "");
		add_rows(&text, raster, level, row);
	}
	rc = output_text(path, &text, inputs, err);
	text_free(&text);
	free(row);
	return rc;
}
