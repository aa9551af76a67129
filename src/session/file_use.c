#include "session/file_use.h"

#include <stdlib.h>
#include <unistd.h>

#include "io/config.h"
#include "io/yaml.h"
#include "maps/number_grid.h"
#include "vectors/vector.h"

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
		return number_grid_columns(path) > 3 ? VECTOR_NONE : VECTOR_POINTS;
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

static bool
is_scenario(const char *name)
{
	struct arena arena = {0};
	struct error unknown;
	const char *path;
	const bool found = access(name, F_OK) != 0 &&
			   config_find(&arena, name, &path, &unknown) == 0;

	arena_free(&arena);
	return found;
}

int
named_files_add(struct named_files *files, const char *path, struct error *err)
{
	const bool yaml = text_ends(path, ".yaml") || text_ends(path, ".yml");

	if (yaml && is_plan(path))
		return take_one(&files->plan, path, "saved plans", err);
	if (yaml || is_scenario(path)) {
		ARRAY_PUSH(files->configs, path);
		return 0;
	}
	switch (kind_of(path)) {
	case VECTOR_ROADS:
		return take_one(&files->roads, path, "roads", err);
	case VECTOR_TRACK:
		return take_one(&files->track, path, "tracks", err);
	case VECTOR_POINTS:
		ARRAY_PUSH(files->points, path);
		break;
	case VECTOR_NONE:
		ARRAY_PUSH(files->maps, path);
		break;
	}
	return 0;
}

void
named_files_launch(const struct named_files *files, struct launch *launch)
{
	launch->maps = (word_list){files->maps.at, files->maps.count};
	launch->configs = (word_list){files->configs.at, files->configs.count};
	launch->plan = files->plan;
	launch->roads = files->roads;
}

void
named_files_release(struct named_files *files)
{
	free(files->maps.at);
	free(files->configs.at);
	free(files->points.at);
}
