#include "io/gdal.h"

#include <errno.h>

#include "base/memory.h"
#include "base/text.h"
#include "io/library.h"
#include "io/offline.h"

/* Present only under a leak checker. */
void stop_leak_checks(void) __asm__("__lsan_disable") __attribute__((weak));
void resume_leak_checks(void) __asm__("__lsan_enable") __attribute__((weak));

static struct gdal functions;

const struct gdal *const gdal = &functions;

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

static bool
is_among(const char *word, const char *const *words, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (text_same(word, words[i]))
			return true;
	return false;
}

static void *
refuse_open(void *context, const char *path, const char *access)
{
	(void)context, (void)path, (void)access;
	errno = EACCES;
	return NULL;
}

static int
refuse_stat(void *context, const char *path, VSIStatBufL *status, int flags)
{
	(void)context, (void)path, (void)status, (void)flags;
	errno = EACCES;
	return -1;
}

/* A file may name others, and those are opened behind our back. */
static void
close_file_systems(void)
{
	static const char *const local[] = {"/vsimem/", "/vsizip/", "/vsigzip/", "/vsitar/",
					    "/vsisubfile/"};
	static const VSIFilesystemPluginCallbacksStruct nothing = {.open = refuse_open,
								   .stat = refuse_stat};
	static char **prefixes; /* the handlers keep pointers into it */

	prefixes = gdal->VSIGetFileSystemsPrefixes();
	for (char **prefix = prefixes; prefix != NULL && *prefix != NULL; prefix++)
		if (!is_among(*prefix, local, COUNT_OF(local)))
			gdal->VSIInstallPluginHandler(*prefix, &nothing);
}

/* Those that talk to servers, run programs or run SQL that a file supplies. */
static void
drop_drivers(void)
{
	static const char *const unsafe[] = {
		"HTTP", "WMS",	  "WMTS",   "WCS",  "WFS",	"OAPIF",   "OGCAPI",
		"CSW",	"STACIT", "STACTA", "DAAS", "GPSBabel", "OGR_VRT", "OGR_OGDI",
		"ODBC", "PGeo",	  "GMLAS",  "PDF",  "MRF",	"GDALG",   "ADBC"};

	for (int i = gdal->GDALGetDriverCount(); i-- > 0;) {
		GDALDriverH driver = gdal->GDALGetDriver(i);
		const char *name = gdal->GDALGetDriverShortName(driver);

		if (is_among(name, unsafe, COUNT_OF(unsafe)) ||
		    (gdal->GDALGetMetadataItem(driver, GDAL_DMD_CONNECTION_PREFIX, NULL) != NULL &&
		     gdal->GDALGetMetadataItem(driver, GDAL_DMD_EXTENSIONS, NULL) == NULL)) {
			gdal->GDALDeregisterDriver(driver);
			gdal->GDALDestroyDriver(driver);
		}
	}
}

static void
configure(void)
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
	};

	offline_enforce();
	gdal->CPLSetErrorHandler(gdal->CPLQuietErrorHandler);
	for (size_t i = 0; i < COUNT_OF(options); i++)
		gdal->CPLSetConfigOption(options[i][0], options[i][1]);
	/* Each block is read once, so a large cache would only hold memory. */
	gdal->GDALSetCacheMax64(32 << 20);
	gdal->CPLHTTPSetFetchCallback(refuse_fetch, NULL);
	gdal->OSRSetPROJEnableNetwork(0);
	/* GDAL forgets the file systems that are replaced, and has no call to free them. */
	if (stop_leak_checks != NULL)
		stop_leak_checks();
	gdal->GDALAllRegister();
	drop_drivers();
	close_file_systems();
	if (resume_leak_checks != NULL)
		resume_leak_checks();
}

int
gdal_load(struct error *err)
{
	static const struct library_symbol symbols[] = {
#define SYMBOL(name) {#name, &functions.name},
		GDAL_FUNCTIONS(SYMBOL)
#undef SYMBOL
	};
	static bool loaded;

	if (!loaded && library_load("GDAL", GDAL_LIBRARY, symbols, COUNT_OF(symbols), err) < 0)
		return -1;
	if (!loaded)
		configure();
	loaded = true;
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
