#include "support/rasters.h"

#include "io/gdal.h"

void
write_raster(const char *path, struct raster_spec spec)
{
	const size_t height = count_of(spec.rows, "/") + 1;
	const char *values = formatted("%s.asc", path);

	write_grid(values, 1, spec.rows);
	write_text(
		path,
		formatted("<VRTDataset rasterXSize='%zu' rasterYSize='%zu'>%s"
			  "<GeoTransform>%s</GeoTransform><VRTRasterBand dataType='%s' band='1'>%s"
			  "<SimpleSource><SourceFilename>%s</SourceFilename></SimpleSource>"
			  "</VRTRasterBand></VRTDataset>\n",
			  count_of(spec.rows, " ") / height + 1, height,
			  spec.crs != NULL ? formatted("<SRS>%s</SRS>", spec.crs) : "",
			  spec.transform, spec.type != NULL ? spec.type : "Float32",
			  spec.band != NULL ? spec.band : "", values));
}

static GDALDatasetH
open_raster(const char *path)
{
	struct error err;
	GDALDatasetH dataset;

	assert_ok(gdal_load(&err), err);
	dataset = gdal_open(path, GDAL_OF_RASTER);
	require(dataset != NULL);
	return dataset;
}

void
copy_raster(const char *from, const char *driver, const char *to)
{
	GDALDatasetH source = open_raster(from);
	GDALDatasetH copy = gdal->GDALCreateCopy(gdal->GDALGetDriverByName(driver), to, source, 0,
						 NULL, NULL, NULL);

	require(copy != NULL);
	gdal->GDALClose(copy);
	gdal->GDALClose(source);
}

bool
copy_vector(const char *from, const char *driver, const char *to)
{
	GDALDatasetH source, copy;
	struct error err;

	assert_ok(gdal_load(&err), err);
	if (gdal->GDALGetDriverByName(driver) == NULL)
		return false;
	source = gdal_open(from, GDAL_OF_VECTOR);
	require(source != NULL);
	copy = gdal->GDALCreateCopy(gdal->GDALGetDriverByName(driver), to, source, 0, NULL, NULL,
				    NULL);
	require(copy != NULL);
	gdal->GDALClose(copy);
	gdal->GDALClose(source);
	return true;
}

void
write_hills(const char *path, double (*height)(int x, int y))
{
	struct text rows = {0};

	for (int i = 0; i < 40 * 30; i++)
		text_add(&rows, "%s%g",
			 i == 0	       ? ""
			 : i % 40 == 0 ? "/"
				       : " ",
			 height(i % 40, i / 40));
	write_raster(path, (struct raster_spec){.rows = rows.at,
						.crs = "EPSG:4326",
						.transform = "1.5,0.001,0,42.53,0,-0.001"});
	text_free(&rows);
}

static double
level(int x, int y)
{
	(void)x, (void)y;
	return 1000;
}

void
write_valley(const char *path)
{
	write_hills(path, level);
}

const char *
raster_rows(const char *path)
{
	GDALDatasetH dataset = open_raster(path);
	const char *rows = "";

	for (int y = 0; y < gdal->GDALGetRasterYSize(dataset); y++) {
		for (int x = 0; x < gdal->GDALGetRasterXSize(dataset); x++) {
			const char *gap = y > 0 ? "/" : "";
			float value;

			require(gdal->GDALRasterIO(gdal->GDALGetRasterBand(dataset, 1), GF_Read, x,
						   y, 1, 1, &value, 1, 1, GDT_Float32, 0,
						   0) == CE_None);
			rows = formatted("%s%s%s", rows, x > 0 ? " " : gap,
					 isnan(value) ? "#" : label_format("%.4g", value).text);
		}
	}
	gdal->GDALClose(dataset);
	return rows;
}
