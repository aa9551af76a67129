/* Files that name a server get nothing from it. The server is the test's own, on loopback. */
#include <netinet/in.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/rasters.h"

struct server {
	int listener;
	struct sockaddr_in address;
	const char *url;
};

/* GDAL is only ever loaded in children, since loading it forbids new sockets. */
static struct server
server_start(void)
{
	struct server server = {socket(AF_INET, SOCK_STREAM, 0),
				{.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)},
				NULL};
	socklen_t size = sizeof(server.address);

	if (server.listener < 0 ||
	    bind(server.listener, (struct sockaddr *)&server.address, size) < 0)
		skip();
	require(listen(server.listener, 16) == 0 &&
		getsockname(server.listener, (struct sockaddr *)&server.address, &size) == 0);
	server.url = formatted("http://127.0.0.1:%d/x", ntohs(server.address.sin_port));
	/* Were a guard to fail, the call must come here and not hang. */
	setenv("no_proxy", "*", 1);
	setenv("GDAL_HTTP_TIMEOUT", "1", 1);
	return server;
}

static bool
was_called(const struct server *server, int timeout_ms)
{
	struct pollfd waiting = {.fd = server->listener, .events = POLLIN};

	return poll(&waiting, 1, timeout_ms) > 0;
}

/* Nobody has called, though a call would have been noticed. */
static void
server_finish(struct server *server)
{
	const int caller = socket(AF_INET, SOCK_STREAM, 0);

	assert_false(was_called(server, 0));
	require(connect(caller, (struct sockaddr *)&server->address, sizeof(server->address)) == 0);
	assert_true(was_called(server, 5000));
	close(caller);
	close(server->listener);
}

static void
write_pointer(const char *path, const char *source)
{
	write_text(path, formatted("<VRTDataset rasterXSize='2' rasterYSize='1'><VRTRasterBand "
				   "dataType='Float32'><SimpleSource><SourceFilename>%s</"
				   "SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>",
				   source));
}

static void
a_raster_cannot_fetch_its_sources(void **state)
{
	static const char *const prefixes[] = {"", "/vsicurl/", "/vsicurl_streaming/",
					       "/vsicurl?url=", "/vsigzip//vsicurl/"};
	struct server server = server_start();

	(void)state;
	write_pointer("outer.vrt", "inner.tif");
	for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
		write_pointer("inner.tif", formatted("%s%s", prefixes[i], server.url));
		assert_refused(fellway("info inner.tif"), 2, "on the network");
		assert_refused(fellway("info outer.vrt"), 2, "on the network");
	}
	server_finish(&server);
}

static void
settings_cannot_name_a_server(void **state)
{
	struct server server = server_start();

	(void)state;
	write_grid("m.asc", 10, "5 5");
	assert_refused(fellway("info /vsicurl/%s", server.url), 2, "No such file");
	assert_refused(fellway("info m.asc -s roads.file=%s", server.url), 2, "No such file");
	assert_refused(fellway("info m.asc -s map.crs=%s", server.url), 2, "not a known CRS");
	server_finish(&server);
}

static void
a_linked_crs_is_not_fetched(void **state)
{
	struct server server = server_start();

	(void)state;
	write_grid("m.asc", 10, "5 5");
	write_text("p.geojson", formatted("{\"type\": \"FeatureCollection\", \"crs\": {\"type\": "
					  "\"link\", \"properties\": {\"href\": \"%s\"}}, "
					  "\"features\": [{\"type\": \"Feature\", \"geometry\": "
					  "{\"type\": \"Point\", \"coordinates\": [15, 5]}}]}",
					  server.url));
	assert_near(cost_of("-m m.asc 0,0 --points p.geojson"), STEP_LEVEL, 1e-6);
	server_finish(&server);
}

static void
a_raster_cannot_run_code(void **state)
{
	(void)state;
	write_text("m.vrt",
		   "<VRTDataset rasterXSize='2' rasterYSize='1'><VRTRasterBand dataType='Float32' "
		   "subClass='VRTDerivedRasterBand'>"
		   "<PixelFunctionType>f</PixelFunctionType><PixelFunctionLanguage>Python</"
		   "PixelFunctionLanguage>"
		   "<PixelFunctionCode>def f(*a, **k): open('ran', "
		   "'w')</PixelFunctionCode></VRTRasterBand></VRTDataset>");
	setenv("GDAL_VRT_ENABLE_PYTHON", "YES", 1);
	assert_refused(fellway("info m.vrt"), 2, "cannot be read");
	unsetenv("GDAL_VRT_ENABLE_PYTHON");
	assert_false(file_exists("ran"));
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(a_raster_cannot_fetch_its_sources),
		TEST(settings_cannot_name_a_server),
		TEST(a_linked_crs_is_not_fetched),
		TEST(a_raster_cannot_run_code),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
