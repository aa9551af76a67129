/* gdal_open.c - finding what GDAL can open in a file, a folder or an archive. */
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/path.h"
#include "io/gdal.h"

GDALDatasetH
gdal_open(const char *name, unsigned kind)
{
	/*
	 * GML would write a file beside its input, and GeoJSON would rewrite names that
	 * look like dates. The @ lets other drivers ignore these.
	 */
	static const char *const options[] = {"@WRITE_GFS=NO", "@DATE_AS_STRING=YES", NULL};
	GDALDatasetH dataset = gdal->GDALOpenEx(name, kind | GDAL_OF_READONLY, gdal_safe_drivers(),
						options, NULL);

	if (dataset != NULL)
		gdal->CPLErrorReset();
	return dataset;
}

int
gdal_refuse(const char *path, unsigned kind, struct error *err)
{
	struct stat status;

	if (kind == GDAL_OF_RASTER && stat(path, &status) == 0 && S_ISDIR(status.st_mode))
		return error_set(
			err, "%s is a folder with no rasters, and no height.png; name a map file",
			path);
	return gdal_error(
		err, path,
		kind == GDAL_OF_RASTER
			? "is not a raster that can be read, or is cut short; text maps must end "
			  "in .txt or .map"
			: "is not a vector file that can be read, such as GPX or GeoJSON");
}

/* Game engines save a square of samples with no header. */
static int
refuse_raw(const char *path, double bytes, struct error *err)
{
	const int bits = text_ends(path, ".r32") ? 32 : 16;
	const double side = sqrt(bytes * 8 / bits);

	return error_set(
		err,
		"%s is a raw heightmap, which does not say its size; convert it with ImageMagick: "
		"convert -size %s -depth %d%s -endian LSB gray:%s -depth 16 heights.png",
		path,
		side == floor(side) ? label_format("%.0fx%.0f", side, side).text : "WIDTHxHEIGHT",
		bits, bits == 32 ? " -define quantum:format=floating-point" : "", path_name(path));
}

static int
check_format(const char *path, const struct stat *status, struct arena *arena, struct error *err)
{
	static const struct {
		const char *extension, *format, *before, *after;
	} foreign[] = {
		{".fit", "in Garmin's FIT format", "gpsbabel -i garmin_fit -f",
		 " -o gpx -F new.gpx"},
		{".tcx", "in Garmin's TCX format", "gpsbabel -i gtrnctr -f", " -o gpx -F new.gpx"},
		{".bz2", "compressed with bzip2", "bunzip2 -k", ""},
		{".xz", "compressed with xz", "unxz -k", ""},
		{".zst", "compressed with Zstandard", "unzstd", ""},
		{".7z", "a 7-Zip archive", "7z x", ""},
		{".o5m", "in the o5m format", "osmium cat", " -o new.osm.pbf"},
	};
	const char *dot = strrchr(path_name(path), '.');

	if (!S_ISREG(status->st_mode))
		return S_ISDIR(status->st_mode)
			       ? 0
			       : error_set(err, "%s is not an ordinary file; save it as one", path);
	for (size_t i = 0; i < COUNT_OF(foreign); i++)
		if (text_ends(path, foreign[i].extension))
			return error_set(err, "%s is %s; convert it with: %s %s%s", path,
					 foreign[i].format, foreign[i].before, path_name(path),
					 foreign[i].after);
	/* With a header beside it, GDAL knows its size. */
	if ((text_ends(path, ".raw") || text_ends(path, ".r16") || text_ends(path, ".r32")) &&
	    dot != NULL &&
	    stat(arena_format(arena, "%.*s.hdr", (int)(dot - path), path), &(struct stat){0}) !=
		    0 &&
	    stat(arena_format(arena, "%s.hdr", path), &(struct stat){0}) != 0)
		return refuse_raw(path, (double)status->st_size, err);
	return 0;
}

/* GDAL would open these, but only as parts of some other file. */
static bool
is_side_file(const char *member)
{
	static const char *const endings[] = {"/",    ".dbf", ".shx", ".ovr",
					      ".msk", ".aux", ".rrd", ".hdr"};

	for (size_t i = 0; i < COUNT_OF(endings); i++)
		if (text_ends(member, endings[i]))
			return true;
	return text_starts(member, "__MACOSX") || *path_name(member) == '.';
}

/* What GDAL lists it as; NULL for a plain file, and for a format that is itself a folder or a zip.
 */
static const char *
container_of(struct arena *arena, const char *path, bool is_folder)
{
	if (text_ends(path, ".gdb") || text_ends(path, ".gdb.zip") ||
	    (is_folder && stat(arena_format(arena, "%s/hdr.adf", path), &(struct stat){0}) == 0))
		return NULL;
	if (is_folder)
		return path;
	if (text_ends(path, ".zip") ||
	    (text_ends(path, ".kmz") && gdal->GDALGetDriverByName("LIBKML") == NULL))
		return arena_format(arena, "/vsizip/{%s}", path);
	return text_ends(path, ".tar") || text_ends(path, ".tar.gz") || text_ends(path, ".tgz")
		       ? arena_format(arena, "/vsitar/%s", path)
		       : NULL;
}

static const char *
unpacked(struct arena *arena, const char *name)
{
	if (text_ends(name, ".gz"))
		return arena_format(arena, "/vsigzip/%s", name);
	return name;
}

static int
compare_names(const void *one, const void *other)
{
	return strcmp(*(const char *const *)one, *(const char *const *)other);
}

int
gdal_members(const char *path, struct arena *arena, word_list *names, struct error *err)
{
	ARRAY(const char *) all = {0};
	const char *container;
	struct stat status;
	char **members;

	if (stat(path, &status) != 0)
		return error_set(err, "%s: %s", path, strerror(errno));
	if (check_format(path, &status, arena, err) < 0 || gdal_load(err) < 0)
		return -1;
	/* Written so, a relative name cannot be taken for a driver's own syntax. */
	path = arena_format(arena, "%s%s", *path != '/' ? "./" : "", path);
	container = container_of(arena, path, S_ISDIR(status.st_mode));
	members = container != NULL ? gdal->VSIReadDirRecursive(container) : NULL;
	if (container == NULL)
		ARRAY_PUSH(all, unpacked(arena, path));
	for (char **member = members; member != NULL && *member != NULL; member++) {
		const char *name = arena_format(arena, "%s/%s", container, *member);

		/* A pipe in a folder would be waited on for ever. */
		if (!is_side_file(*member) && (stat(name, &status) != 0 || S_ISREG(status.st_mode)))
			ARRAY_PUSH(all, unpacked(arena, name));
	}
	gdal->CSLDestroy(members);
	if (all.count > 0)
		qsort(all.at, all.count, sizeof(*all.at), compare_names);
	*names = (word_list){arena_copy(arena, all.at, all.count, sizeof(*all.at)), all.count};
	free(all.at);
	return 0;
}

size_t
gdal_read(void *stream, void *buffer, size_t count)
{
	return gdal->VSIFReadL(buffer, 1, count, stream);
}

int
gdal_spare_layers(const char *path, struct error *err)
{
	static const char *const own[] = {"routes", "waypoints", "bands", "network", NULL};
	struct stat status;
	GDALDatasetH dataset = text_ends(path, ".gpkg") && stat(path, &status) == 0 &&
					       S_ISREG(status.st_mode)
				       ? gdal_open(path, GDAL_OF_VECTOR)
				       : NULL;
	int rc = 0;

	for (int i = 0; dataset != NULL && rc == 0 && i < gdal->GDALDatasetGetLayerCount(dataset);
	     i++) {
		const char *name = gdal->OGR_L_GetName(gdal->GDALDatasetGetLayer(dataset, i));

		if (word_index(own, name) < 0)
			rc = error_set(
				err,
				"%s has a layer %.*s, which would be lost; choose another name",
				path, CLIPPED(name, 60));
	}
	if (dataset != NULL)
		gdal->GDALClose(dataset);
	gdal->CPLErrorReset();
	return rc;
}
