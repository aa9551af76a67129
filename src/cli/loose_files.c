/* loose_files.c - fellway FILE...: taking each file for what it is. */
#include "cli/options.h"
#include "io/vector.h"
#include "io/yaml.h"

static bool
ends_in_any(const char *path, const char *const *endings)
{
	while (*endings != NULL && !text_ends(path, *endings))
		endings++;
	return *endings != NULL;
}

/* One that cannot be read is settings, and is refused as those. */
static bool
is_plan(const char *path)
{
	struct arena arena = {0};
	struct error unread;
	struct value tree;
	const bool saved = yaml_read(&arena, path, &tree, &unread) == 0 &&
			   value_get(&tree, "format") != NULL && value_get(&tree, "plans") != NULL;

	arena_free(&arena);
	return saved;
}

/* Only a name that could be a vector file's is worth loading GDAL for. */
static enum vector_kind
kind_of(const char *path)
{
	static const char *const roads[] = {".pbf", ".osm", ".osm.gz", ".osm.bz2", ".o5m", NULL};
	static const char *const tables[] = {".csv", ".tsv", ".xlsx", ".xls", ".ods", NULL};
	static const char *const tracks[] = {".fit", ".tcx", NULL};
	static const char *const others[] = {".gpx", ".kml", ".kmz", ".geojson", ".json", ".gpkg",
					     ".shp", ".fgb", ".gml", ".gdb",	 ".zip",  NULL};

	if (ends_in_any(path, roads))
		return VECTOR_ROADS;
	if (ends_in_any(path, tables))
		return VECTOR_POINTS;
	if (ends_in_any(path, tracks))
		return VECTOR_TRACK;
	return ends_in_any(path, others) ? vector_kind_of(path) : VECTOR_NONE;
}

static int
take_one(const char **taken, const char *path, const char *what, struct error *err)
{
	if (*taken != NULL)
		return error_set(err, "%s and %s are both %s; give one", *taken, path, what);
	*taken = path;
	return 0;
}

static int
sort_file(struct options *options, const char *path, struct error *err)
{
	if (text_ends(path, ".yaml") || text_ends(path, ".yml")) {
		if (is_plan(path))
			return take_one(&options->launch.plan, path, "saved plans", err);
		ARRAY_PUSH(options->configs, path);
		return 0;
	}
	switch (kind_of(path)) {
	case VECTOR_ROADS:
		return take_one(&options->launch.roads, path, "roads", err);
	case VECTOR_TRACK:
		return take_one(&options->track, path, "tracks", err);
	case VECTOR_POINTS:
		ARRAY_PUSH(options->point_files, path);
		break;
	case VECTOR_NONE:
		ARRAY_PUSH(options->maps, path);
		break;
	}
	return 0;
}

int
options_sort_files(struct options *options, struct error *err)
{
	EACH (path, options->arguments)
		if (sort_file(options, *path, err) < 0)
			return -1;
	options->arguments.count = 0;
	if (options->subcommand != SUB_PLANNER &&
	    (options->track != NULL || options->point_files.count > 0))
		return error_set(err, "%s is not part of a map; leave it out",
				 options->track != NULL ? options->track
							: options->point_files.at[0]);
	return 0;
}
