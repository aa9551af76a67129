/* image_write.c - writing rasters. */
#include <stdlib.h>

#include "io/gdal.h"
#include "io/output.h"
#include "rasters/image.h"

enum { STRIP_CELLS = 1 << 17 };

#define PLAIN_NODATA (-9999.0F) /* for the formats whose readers do not all know NaN */

static GDALDriverH
driver_for(const char *path)
{
	const char *dot = strrchr(path, '.');

	if (text_ends(path, ".tif") || text_ends(path, ".tiff"))
		return gdal->GDALGetDriverByName("GTiff");
	for (int i = 0; dot != NULL && !text_same(dot, ".vrt") && i < gdal->GDALGetDriverCount();
	     i++) {
		GDALDriverH driver = gdal->GDALGetDriver(i);
		const char *extension = gdal->GDALGetMetadataItem(driver, GDAL_DMD_EXTENSION, NULL);
		const char *types = gdal->GDALGetMetadataItem(driver, GDAL_DMD_CREATIONDATATYPES,
							      NULL);

		if (extension != NULL && text_same(extension, dot + 1) && types != NULL &&
		    strstr(types, "Float32") != NULL &&
		    gdal->GDALGetMetadataItem(driver, GDAL_DCAP_RASTER, NULL) != NULL &&
		    (gdal->GDALGetMetadataItem(driver, GDAL_DCAP_CREATE, NULL) != NULL ||
		     gdal->GDALGetMetadataItem(driver, GDAL_DCAP_CREATECOPY, NULL) != NULL))
			return driver;
	}
	return NULL;
}

/* Whole blocks go straight to the file, past GDAL's cache. */
static bool
write_band(GDALRasterBandH band, const struct raster_output *raster, int level, float nodata)
{
	int width, rows;
	float *block;
	bool written = true;

	gdal->GDALSetRasterNoDataValue(band, nodata);
	gdal->GDALGetBlockSize(band, &width, &rows);
	block = memory_new((size_t)width * (size_t)rows, sizeof(*block));
	for (int top = raster->cells.y0; top < raster->cells.y1 && written; top += rows) {
		for (int y = top; y < int_min(top + rows, raster->cells.y1); y++)
			raster->row(raster->context, y, level,
				    block + (ptrdiff_t)(y - top) * width);
		for (size_t i = 0; !isnan(nodata) && i < (size_t)width * (size_t)rows; i++)
			block[i] = isnan(block[i]) ? nodata : block[i];
		written = gdal->GDALWriteBlock(band, 0, (top - raster->cells.y0) / rows, block) ==
			  CE_None;
	}
	free(block);
	return written;
}

/* Closes a dataset, after copying it to path if it is only in memory. */
static int
finish(GDALDatasetH dataset, GDALDriverH driver, char **options, struct output *output,
       bool written, struct error *err)
{
	if (written && gdal->GDALGetDatasetDriver(dataset) != driver) {
		GDALDatasetH copy = gdal->GDALCreateCopy(driver, output->draft, dataset, 1, options,
							 NULL, NULL);

		written = copy != NULL;
		if (written)
			gdal->GDALClose(copy);
	}
	if (dataset != NULL)
		gdal->GDALClose(dataset);
	return output_end(output,
			  written && !gdal_has_failed()
				  ? 0
				  : gdal_error(err, output->target, "cannot be written"),
			  false, err);
}

int
image_write(const char *path, const struct raster_output *raster, word_list inputs,
	    struct error *err)
{
	const int width = raster->cells.x1 - raster->cells.x0,
		  height = raster->cells.y1 - raster->cells.y0;
	struct label strip = label_format("BLOCKYSIZE=%d",
					  int_clamp(STRIP_CELLS / width, 1, height));
	char interleave[] = "INTERLEAVE=BAND";
	char *options[] = {strip.text, interleave, NULL};
	struct output output;
	GDALDatasetH dataset;
	GDALDriverH driver;
	double transform[6];
	bool direct, written;

	if (gdal_load(err) < 0 || gdal_spare_layers(path, err) < 0)
		return -1;
	driver = driver_for(path);
	if (driver == NULL)
		return error_set(err,
				 "%s names no format that can hold costs; use .tif, .asc or .csv",
				 path);
	direct = driver == gdal->GDALGetDriverByName("GTiff");
	georef_extent_transform(raster->georef, raster->cells, transform);
	/* Most other formats would drop the turn without a word. */
	if (!direct && (transform[1] < 0 || transform[2] != 0 || transform[4] != 0))
		return error_set(err, "%s cannot hold a map that is turned or mirrored; use .tif",
				 path);
	if (raster->levels > 1 && (text_ends(path, ".gpkg") || text_ends(path, ".asc")))
		return error_set(err, "%s can hold only one level; use .tif or .csv", path);
	if (output_begin(&output, path, inputs, err) < 0)
		return -1;
	dataset = gdal->GDALCreate(direct ? driver : gdal->GDALGetDriverByName("MEM"),
				   direct ? output.draft : "", width, height, raster->levels,
				   GDT_Float32, direct ? options : NULL);
	written = dataset != NULL;
	if (written)
		gdal->GDALSetGeoTransform(dataset, transform);
	if (written && raster->georef->projection != NULL)
		gdal->GDALSetProjection(dataset, raster->georef->projection->definition);
	for (int level = 0; level < raster->levels && written; level++)
		written = write_band(gdal->GDALGetRasterBand(dataset, level + 1), raster, level,
				     direct ? NAN : PLAIN_NODATA);
	return finish(dataset, driver, NULL, &output, written, err);
}

int
image_write_png(const char *path, uint32_t *pixels, int width, int height, word_list inputs,
		struct error *err)
{
	const bool little = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
	int bands[] = {little ? 3 : 1, 2, little ? 1 : 3};
	/* Harder compression would take longer than all the drawing. */
	char level[] = "ZLEVEL=1";
	char *options[] = {level, NULL};
	struct output output;
	GDALDatasetH dataset;

	if (gdal_load(err) < 0 || output_begin(&output, path, inputs, err) < 0)
		return -1;
	dataset = gdal->GDALCreate(gdal->GDALGetDriverByName("MEM"), "", width, height, 3, GDT_Byte,
				   NULL);
	return finish(dataset, gdal->GDALGetDriverByName("PNG"), options, &output,
		      dataset != NULL && gdal->GDALDatasetRasterIO(
						 dataset, GF_Write, 0, 0, width, height,
						 (uint8_t *)pixels + !little, width, height,
						 GDT_Byte, 3, bands, 4, 4 * width, 1) == CE_None,
		      err);
}
