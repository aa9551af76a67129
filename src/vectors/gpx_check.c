/* gpx_check.c - refusing a GPX file in which some point has no position. */
#include "io/gdal.h"
#include "io/xml.h"

static void
check_point(void *reader, const char *name, const char **attributes)
{
	static const char *const points[] = {"wpt", "rtept", "trkpt", NULL};
	const char *colon = strchr(name, ':');
	double degrees;

	if (word_index(points, colon != NULL ? colon + 1 : name) >= 0 &&
	    !(xml_degrees(attributes, "lat", INFINITY, &degrees) &&
	      xml_degrees(attributes, "lon", INFINITY, &degrees)))
		xml_stop(reader, "this point's lat or lon is missing, or is not a plain number");
}

int
gpx_check(const char *name, const char *path, struct error *err)
{
	VSILFILE *stream = gdal->VSIFOpenL(name, "rb");
	struct xml_reader reader;
	int rc;

	if (stream == NULL)
		return gdal_error(err, path, "cannot be opened");
	rc = xml_read(&reader, (struct xml_input){path, gdal_read, stream, NULL},
		      (struct xml_handlers){check_point, NULL, NULL, &reader}, err);
	gdal->VSIFCloseL(stream);
	/* Expat knows fewer encodings than GDAL, which will say if the XML itself is at fault. */
	return reader.fault != NULL ? rc : 0;
}
