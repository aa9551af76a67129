/* open.c - opening a map for a host, and asking where things are on it. */
#include <stdlib.h>

#include "base/path.h"
#include "io/config.h"
#include "library/handles.h"

struct opening {
	const char *path;
	const fellway_arrays *arrays;
	fellway_options options;
	fellway_map *map;
};

static int
take_path(fellway_map *map, const char *path, struct error *err)
{
	struct arena *arena = &map->recent;
	const char *found;

	path = arena_text(arena, path);
	if (text_ends(path, ".yaml") || text_ends(path, ".yml"))
		return config_apply_file(arena, path, &map->chosen, err);
	if (config_find(arena, path, &found, err) == 0 && path_is_built_in(found))
		return config_apply_file(arena, found, &map->chosen, err);
	return config_setting(arena, "map.file", value_words(path), &map->chosen, err);
}

static int
take_arrays(fellway_map *map, const fellway_arrays *given, struct error *err)
{
	return cell_arrays_copy(&(struct cell_arrays){given->width, given->height, given->heights,
						      given->frictions, given->walls},
				&map->lasting, &map->arrays, err);
}

static fellway_map *
handle_new(fellway_options options)
{
	fellway_map *map = memory_new(1, sizeof(*map));
	pthread_rwlockattr_t attributes;

	pthread_rwlockattr_init(&attributes);
#ifdef __GLIBC__
	/* Or a stream of queries could keep an edit waiting for ever. */
	pthread_rwlockattr_setkind_np(&attributes, PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP);
#endif
	pthread_rwlock_init(&map->lock, &attributes);
	pthread_rwlockattr_destroy(&attributes);
	pthread_mutex_init(&map->engine_lock, NULL);
	map->listener.function = options.progress;
	map->listener.context = options.context;
	map->chosen.kind = VALUE_MAP;
	return map;
}

static int
open_map(struct host_call *call, struct error *err)
{
	struct opening *opening = call->context;
	fellway_map *map = opening->map = handle_new(opening->options);
	const struct settings *settings;
	struct network network;

	map->built_in = config_built_in(&map->lasting);
	if ((opening->path != NULL && take_path(map, opening->path, err) < 0) ||
	    (opening->arrays != NULL && take_arrays(map, opening->arrays, err) < 0) ||
	    (opening->options.settings != NULL &&
	     config_apply_text(&map->recent, opening->options.settings, &map->chosen, err) < 0))
		return -1;
	settings = config_decode(&map->recent, &map->built_in, &map->chosen, NULL, err);
	if (settings == NULL ||
	    map_open(settings, opening->arrays != NULL ? &map->arrays : NULL,
		     int_clamp(opening->options.threads, 1, LIMIT_THREADS), &map->map, err) < 0)
		return -1;
	map_watch(map->map, listener_begin(&map->listener));
	if (map_load(map->map, (struct purpose){.fields = 2}, err) < 0 ||
	    map_network(map->map, NULL, GRAPH_STRATEGIC, &network, err) < 0)
		return -1;
	map_watch(map->map, NULL);
	return progress_cancelled(&map->listener.progress) ? error_cancelled(err) : 0;
}

static fellway_status
run_opening(struct opening opening, const fellway_options *options, fellway_map **out,
	    fellway_error *err)
{
	fellway_status status;

	if (options != NULL)
		opening.options = *options;
	status = host_call_run(&(struct host_call){.function = open_map, .context = &opening}, err);
	if (status != FELLWAY_OK)
		fellway_map_free(opening.map);
	*out = status == FELLWAY_OK ? opening.map : NULL;
	return status;
}

fellway_status
fellway_map_open(const char *path, const fellway_options *options, fellway_map **out,
		 fellway_error *err)
{
	return run_opening((struct opening){.path = path}, options, out, err);
}

fellway_status
fellway_map_from_arrays(const fellway_arrays *arrays, const fellway_options *options,
			fellway_map **out, fellway_error *err)
{
	static const fellway_arrays none;

	return run_opening((struct opening){.arrays = arrays != NULL ? arrays : &none}, options,
			   out, err);
}

static int
free_map(struct host_call *call, struct error *err)
{
	fellway_map *map = call->context;

	(void)err;
	map_free(map->map);
	arena_free(&map->recent);
	arena_free(&map->pinned);
	arena_free(&map->lasting);
	pthread_rwlock_destroy(&map->lock);
	pthread_mutex_destroy(&map->engine_lock);
	free(map);
	return 0;
}

void
fellway_map_free(fellway_map *map)
{
	if (map != NULL)
		host_call_run(&(struct host_call){.function = free_map, .context = map}, NULL);
}

static int
measure_map(struct host_call *call, struct error *err)
{
	const struct source *source = map_gazetteer(call->map->map).source;

	(void)err;
	*(fellway_size *)call->context = (fellway_size){source->georef.width, source->georef.height,
							source->levels};
	return 0;
}

fellway_size
fellway_map_size(fellway_map *map)
{
	fellway_size size = {0};

	host_call_run(&(struct host_call){map, ACCESS_SHARED, measure_map, .context = &size}, NULL);
	return size;
}

struct locating {
	const char *text;
	fellway_point point;
	struct vec geo;
};

static int
locate(struct host_call *call, struct error *err)
{
	const struct gazetteer gazetteer = map_gazetteer(call->map->map);
	struct locating *locating = call->context;
	struct point point;
	struct cell cell;
	struct vec at;

	if (point_parse(locating->text != NULL ? locating->text : "", &point, err) < 0 ||
	    locate_cell(gazetteer, point, &cell, err) < 0 ||
	    locate_position(gazetteer, point, &at, &cell.level, err) < 0)
		return -1;
	locating->point = (fellway_point){at.x - 0.5, at.y - 0.5, cell.level};
	return 0;
}

fellway_status
fellway_map_locate(fellway_map *map, const char *text, fellway_point *out, fellway_error *err)
{
	struct locating locating = {.text = text};
	const fellway_status status = host_call_run(
		&(struct host_call){map, ACCESS_SHARED, locate, .context = &locating}, err);

	*out = locating.point;
	return status;
}

static int
find_geo(struct host_call *call, struct error *err)
{
	struct locating *locating = call->context;
	struct stop stop;

	if (stop_at(call->map, locating->point, &stop, err) < 0)
		return -1;
	return georef_to_geo(map_world(call->map->map)->georef, stop_position(&stop),
			     &locating->geo)
		       ? 0
		       : error_set(err, "the map has no place on the globe there; set map.crs");
}

fellway_status
fellway_map_to_geo(fellway_map *map, fellway_point point, double *latitude, double *longitude,
		   fellway_error *err)
{
	struct locating locating = {.point = point, .geo = {NAN, NAN}};
	const fellway_status status = host_call_run(
		&(struct host_call){map, ACCESS_SHARED, find_geo, .context = &locating}, err);

	*latitude = locating.geo.y;
	*longitude = locating.geo.x;
	return status;
}
