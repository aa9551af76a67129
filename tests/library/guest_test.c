/* The library leaves its host's GDAL, and its host's sockets, as they were. */
#include <sys/socket.h>
#include <unistd.h>

#include "io/gdal.h"
#include "library/fellway.h"
#include "support/support.h"

static int complaints;

static void
count_complaint(CPLErr level, CPLErrorNum number, const char *message)
{
	(void)level, (void)number, (void)message;
	complaints++;
}

static void
a_raster_is_read_without_a_trace(void **state)
{
	fellway_map *map;
	fellway_point point;
	double latitude, longitude;
	struct error err;
	int descriptor;

	(void)state;
	assert_ok(gdal_load(&err), err);
	gdal_leave();
	gdal->CPLSetErrorHandler(count_complaint);
	gdal->CPLSetThreadLocalConfigOption("GTIFF_DIRECT_IO", "the host's");
	write_text("bad.tif", "II*");
	write_text("m.asc",
		   "ncols 2\nnrows 2\nxllcorner 1\nyllcorner 42\ncellsize 0.001\n1 2\n3 4\n");
	assert_int_equal(fellway_map_open("bad.tif", NULL, &map, NULL), FELLWAY_BAD_INPUT);
	assert_int_equal(fellway_map_open("m.asc",
					  &(fellway_options){.settings = "map.crs: EPSG:4326"},
					  &map, NULL),
			 FELLWAY_OK);
	assert_int_equal(fellway_map_locate(map, "geo:42.0005,1.0015", &point, NULL), FELLWAY_OK);
	assert_int_equal(fellway_map_to_geo(map, point, &latitude, &longitude, NULL), FELLWAY_OK);
	fellway_map_free(map);
	assert_near(point.x + point.y, 2, 1e-6);
	assert_near(latitude, 42.0005, 1e-9);
	assert_int_equal(complaints, 0);

	{
		char **options = gdal->CPLGetThreadLocalConfigOptions();

		assert_string_equal(options[0], "GTIFF_DIRECT_IO=the host's");
		assert_null(options[1]);
		gdal->CSLDestroy(options);
	}
	assert_null(gdal->GDALOpenEx("none.tif", GDAL_OF_VERBOSE_ERROR, NULL, NULL, NULL));
	assert_int_equal(complaints, 1);
	assert_non_null(gdal->GDALGetDriverByName("OGR_VRT"));
	descriptor = socket(AF_UNIX, SOCK_STREAM, 0);
	require(descriptor >= 0 && close(descriptor) == 0);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(a_raster_is_read_without_a_trace),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
