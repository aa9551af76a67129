#include "io/gdal.h"

#include <pthread.h>

#include "base/memory.h"
#include "base/text.h"
#include "io/library.h"

static struct gdal functions;

const struct gdal *const gdal = &functions;

static void (*when_loaded)(void);
static char **safe_drivers;

/* While this thread is in GDAL on our behalf, what its options were before. */
static _Thread_local struct {
	bool inside;
	char **options;
} visit;

static CPLHTTPResult *
refuse_fetch(const char *url, CSLConstList options, GDALProgressFunc progress,
	     void *progress_context, CPLHTTPFetchWriteFunc write, void *write_context,
	     void *context)
{
	CPLHTTPResult *result = gdal->CPLCalloc(1, sizeof(*result));

	(void)url, (void)options, (void)progress, (void)progress_context;
	(void)write, (void)write_context, (void)context;
	result->nStatus = 1;
	result->pszErrBuf = gdal->CPLStrdup("Fellway does not use the network");
	return result;
}

void
gdal_enter(void)
{
	static const char *const options[][2] = {
		{"GDAL_VRT_ENABLE_PYTHON", "NO"},
		{"GDAL_PYTHON_DRIVER_PATH", "disable"},
		{"CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO"},
		{"GML_SKIP_RESOLVE_ELEMS", "ALL"},
		{"GML_DOWNLOAD_WFS_SCHEMA", "NO"},
		{"GTIFF_DIRECT_IO", "YES"},
		/* One big read would take what is missing from a raw file for zeros. */
		{"GDAL_ONE_BIG_READ", "NO"},
		{"GTIFF_REPORT_COMPD_CS", "YES"},
		{"GDAL_ERROR_ON_LIBJPEG_WARNING", "YES"},
		/* A spreadsheet's headings are found as a CSV's are. */
		{"OGR_XLSX_HEADERS", "DISABLE"},
		{"OGR_ODS_HEADERS", "DISABLE"},
		{"OGR_XLS_HEADERS", "DISABLE"},
		{"CPL_VSIL_CURL_ALLOWED_EXTENSIONS", ".none"},
	};

	if (visit.inside)
		return;
	visit.inside = true;
	visit.options = gdal->CPLGetThreadLocalConfigOptions();
	for (size_t i = 0; i < COUNT_OF(options); i++)
		gdal->CPLSetThreadLocalConfigOption(options[i][0], options[i][1]);
	gdal->CPLPushErrorHandler(gdal->CPLQuietErrorHandler);
	gdal->CPLHTTPPushFetchCallback(refuse_fetch, NULL);
}

void
gdal_leave(void)
{
	if (!visit.inside)
		return;
	gdal->CPLHTTPPopFetchCallback();
	gdal->CPLPopErrorHandler();
	gdal->CPLSetThreadLocalConfigOptions((const char *const *)visit.options);
	gdal->CSLDestroy(visit.options);
	visit.inside = false;
}

bool
gdal_is_unsafe(GDALDriverH driver)
{
	static const char *const unsafe[] = {
		"HTTP",	  "WMS",    "WMTS", "WCS",	"WFS",	   "OAPIF",    "OGCAPI", "CSW",
		"STACIT", "STACTA", "DAAS", "GPSBabel", "OGR_VRT", "OGR_OGDI", "ODBC",	 "PGeo",
		"GMLAS",  "PDF",    "MRF",  "GDALG",	"ADBC",	   NULL};

	return word_index(unsafe, gdal->GDALGetDriverShortName(driver)) >= 0 ||
	       (gdal->GDALGetMetadataItem(driver, GDAL_DMD_CONNECTION_PREFIX, NULL) != NULL &&
		gdal->GDALGetMetadataItem(driver, GDAL_DMD_EXTENSIONS, NULL) == NULL);
}

const char *const *
gdal_safe_drivers(void)
{
	return (const char *const *)safe_drivers;
}

void
gdal_when_loaded(void (*function)(void))
{
	when_loaded = function;
}

static int
load_once(struct error *err)
{
	static const struct library_symbol symbols[] = {
#define SYMBOL(name) {#name, &functions.name},
		GDAL_FUNCTIONS(SYMBOL)
#undef SYMBOL
	};

	if (library_load("GDAL", GDAL_LIBRARY, symbols, COUNT_OF(symbols), err) < 0)
		return -1;
	gdal_enter();
	if (when_loaded != NULL)
		when_loaded();
	/* A host that has chosen its drivers keeps them. */
	if (gdal->GDALGetDriverCount() == 0)
		gdal->GDALAllRegister();
	for (int i = 0; i < gdal->GDALGetDriverCount(); i++)
		if (!gdal_is_unsafe(gdal->GDALGetDriver(i)))
			safe_drivers = gdal->CSLAddString(
				safe_drivers, gdal->GDALGetDriverShortName(gdal->GDALGetDriver(i)));
	return 0;
}

int
gdal_load(struct error *err)
{
	static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
	static bool loaded;
	int rc;

	pthread_mutex_lock(&lock);
	rc = loaded ? 0 : load_once(err);
	loaded = rc == 0;
	pthread_mutex_unlock(&lock);
	if (rc < 0)
		return -1;
	gdal_enter();
	gdal->CPLErrorReset();
	return 0;
}

bool
gdal_has_failed(void)
{
	return gdal->CPLGetLastErrorType() >= CE_Failure;
}

int
gdal_error(struct error *err, const char *path, const char *what)
{
	const char *account = gdal->CPLGetLastErrorMsg();
	const size_t length = strcspn(account, "\n");

	if (length == 0)
		return error_set(err, "%s %s", path, what);
	return error_set(err, "%s %s (GDAL: %.*s)", path, what, length < 300 ? (int)length : 300,
			 account);
}

bool
gdal_is_format(GDALDatasetH dataset, const char *driver)
{
	return text_starts(gdal->GDALGetDriverShortName(gdal->GDALGetDatasetDriver(dataset)),
			   driver);
}

OGRSpatialReferenceH
gdal_crs(const char *definition)
{
	OGRSpatialReferenceH crs = gdal->OSRNewSpatialReference(NULL);

	if (gdal->OSRSetFromUserInput(crs, definition) != OGRERR_NONE) {
		gdal->OSRRelease(crs);
		return NULL;
	}
	gdal->OSRSetAxisMappingStrategy(crs, OAMS_TRADITIONAL_GIS_ORDER);
	return crs;
}
