/*
 * gdal.h - GDAL, loaded when first needed.
 *
 * Linking it in the ordinary way would cost every command some 45 ms and 40 MB,
 * which is more than a whole batch on a text map takes.
 */
#ifndef IO_GDAL_H
#define IO_GDAL_H

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <gdal.h>
#include <gdalwarper.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

#include "base/arena.h"
#include "io/gdal_leave.h"
#include "settings/settings.h"

/* clang-format off */
#define GDAL_FUNCTIONS(X) \
	X(CPLCalloc) X(CPLErrorReset) X(CPLGetLastErrorMsg) \
	X(CPLGetLastErrorType) \
	X(CPLQuietErrorHandler) X(CPLSetErrorHandler) \
	X(CPLStrdup) X(CSLDestroy) X(GDALAllRegister) X(GDALClose) \
	X(GDALCreate) X(GDALCreateCopy) X(GDALDatasetCreateLayer) \
	X(GDALDatasetGetLayer) \
	X(GDALDatasetGetLayerCount) \
	X(GDALDatasetRasterIO) X(GDALDeregisterDriver) X(GDALDestroyDriver) \
	X(GDALFillRaster) X(GDALGetBlockSize) X(GDALGetColorEntry) \
	X(GDALGetDataTypeSizeBytes) X(GDALGetDatasetDriver) \
	X(GDALGetDescription) X(GDALGetDriver) X(GDALGetDriverByName) \
	X(GDALGetDriverCount) X(GDALGetDriverLongName) \
	X(GDALGetDriverShortName) X(GDALGetFileList) X(GDALGetGeoTransform) \
	X(GDALGetMaskBand) X(GDALGetMaskFlags) X(GDALGetMetadataItem) \
	X(GDALGetProjectionRef) X(GDALGetRasterBand) \
	X(GDALGetRasterColorTable) X(GDALGetRasterCount) \
	X(GDALGetRasterDataType) X(GDALGetRasterNoDataValue) \
	X(GDALGetRasterOffset) X(GDALGetRasterScale) \
	X(GDALGetRasterUnitType) X(GDALGetRasterXSize) X(GDALGetRasterYSize) \
	X(GDALOpenEx) X(GDALRasterIO) X(GDALRasterIOEx) \
	X(GDALReprojectImage) X(GDALSetCacheMax64) X(GDALSetGeoTransform) \
	X(GDALSetProjection) X(GDALSetRasterNoDataValue) X(GDALWriteBlock) \
	X(OCTDestroyCoordinateTransformation) \
	X(OCTNewCoordinateTransformation) X(OCTTransform) X(OGR_F_Create) \
	X(OGR_F_Destroy) X(OGR_F_GetFieldAsString) X(OGR_F_GetFieldCount) \
	X(OGR_F_GetFieldDefnRef) X(OGR_F_GetFieldIndex) \
	X(OGR_F_GetGeometryRef) X(OGR_F_SetFieldDouble) \
	X(OGR_F_SetFieldString) X(OGR_F_SetGeometryDirectly) \
	X(OGR_Fld_Create) X(OGR_Fld_Destroy) X(OGR_Fld_GetNameRef) \
	X(OGR_GT_Flatten) X(OGR_G_AddPoint) X(OGR_G_AddPoint_2D) \
	X(OGR_G_CreateGeometry) X(OGR_G_DestroyGeometry) \
	X(OGR_G_GetGeometryCount) X(OGR_G_GetGeometryRef) \
	X(OGR_G_GetGeometryType) X(OGR_G_GetPointCount) X(OGR_G_GetX) \
	X(OGR_G_GetY) X(OGR_G_GetZ) X(OGR_G_Set3D) X(OGR_G_Simplify) \
	X(OGR_L_CreateFeature) X(OGR_L_CreateField) X(OGR_L_GetLayerDefn) \
	X(OGR_L_GetName) X(OGR_L_GetNextFeature) X(OGR_L_GetSpatialRef) \
	X(OSRCloneGeogCS) X(OSRExportToWkt) X(OSRGetAngularUnits) \
	X(OSRGetLinearUnits) X(OSRGetName) X(OSRGetSemiMajor) \
	X(OSRGetSemiMinor) X(OSRGetTargetLinearUnits) X(OSRIsCompound) \
	X(OSRIsGeographic) X(OSRIsProjected) X(OSRNewSpatialReference) \
	X(OSRRelease) X(OSRSetAxisMappingStrategy) X(OSRSetFromUserInput) \
	X(OSRSetPROJEnableNetwork) X(VSIFCloseL) \
	X(VSIFree) X(VSIGetFileSystemsPrefixes) X(VSIGetMemFileBuffer) \
	X(VSIInstallPluginHandler) X(VSIReadDirRecursive) X(VSIStatL) \
	X(VSIUnlink) X(VSIFOpenL) X(VSIFReadL) X(VSIFSeekL) X(CPLZLibInflate) \
	X(OGR_FD_GetFieldIndex) X(OGR_F_GetFieldAsDateTimeEx) \
	X(OGR_G_HasCurveGeometry) X(OGR_G_GetLinearGeometry) X(OGR_G_IsEmpty) \
	X(OGR_L_GetGeomType) X(OGR_L_ResetReading) X(OGR_G_GetDimension) X(GDALGetMetadata) \
	X(GDALGetRasterColorInterpretation) X(CPLAtofM) X(OGR_FD_GetFieldCount) \
	X(OGR_FD_GetFieldDefn) X(OSRIsSame) X(OSRDestroySpatialReference) \
	X(CPLGetThreadLocalConfigOptions) X(CPLSetThreadLocalConfigOptions) \
	X(CPLSetThreadLocalConfigOption) X(CPLPushErrorHandler) X(CPLPopErrorHandler) \
	X(CPLHTTPPushFetchCallback) X(CPLHTTPPopFetchCallback) X(CSLAddString) \
	X(VSIMkdir) X(VSIRmdirRecursive) X(GDALDatasetStartTransaction) \
	X(GDALDatasetCommitTransaction) X(OGR_G_SetPoints) X(OGR_G_AddGeometryDirectly)
/* clang-format on */

struct gdal {
#define DECLARE(name) __typeof__(name) *(name);
	GDAL_FUNCTIONS(DECLARE)
#undef DECLARE
};

/* Valid once gdal_load() has succeeded. One thread at a time may use each handle. */
extern const struct gdal *const gdal;

/* Enters it, too. */
int gdal_load(struct error *err);
/* Gives this thread alone our options, with no errors printed and nothing fetched, until it leaves.
 */
void gdal_enter(void);
/* For a program that owns its process. It is run before any driver is registered. */
void gdal_when_loaded(void (*function)(void));
/* Whether it talks to servers, runs programs or runs SQL that a file supplies. */
bool gdal_is_unsafe(GDALDriverH driver);
/* The names of the rest. */
const char *const *gdal_safe_drivers(void);

/*
 * The names by which GDAL may open a local file, or each of those that a folder or an archive
 * holds. Loads GDAL.
 */
int gdal_members(const char *path, struct arena *arena, word_list *names, struct error *err);
/* kind is GDAL_OF_RASTER or GDAL_OF_VECTOR. NULL if it is not one of those. */
GDALDatasetH gdal_open(const char *name, unsigned kind);
/* Says that no member of a file could be opened as that kind. Returns -1. */
int gdal_refuse(const char *path, unsigned kind, struct error *err);
/* Refuses to replace a GeoPackage that has any vector layer but those that Fellway writes. */
int gdal_spare_layers(const char *path, struct error *err);
bool gdal_is_format(GDALDatasetH dataset, const char *driver);

/* As fread(), from a VSILFILE. */
size_t gdal_read(void *stream, void *buffer, size_t count);

/* Sets err to what failed, followed by GDAL's own account of it. Returns -1. */
int gdal_error(struct error *err, const char *path, const char *what);
bool gdal_has_failed(void);

/* In x, y order whatever the CRS says. NULL if it is not understood. */
OGRSpatialReferenceH gdal_crs(const char *definition);

#endif
