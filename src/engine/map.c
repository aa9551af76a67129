#include "engine/map.h"

#include <stdlib.h>

#include "engine/parts.h"
#include "maps/open.h"

enum {
	/* A map this small is read whole, so that every command sees the same lakes. */
	SMALL_MAP = 4 << 20,
	/* One this large is not held whole if it need not be. */
	LARGE_MAP = 128 << 20,

};

#define MOST_STRIP_CELLS 1e11

int
map_open(const struct settings *settings, const struct cell_arrays *arrays, int threads,
	 struct map **out, struct error *err)
{
	const double began = work_now_ms();
	struct map map = {.settings = settings, .arrays = arrays, .state.threads = threads};

	if (source_open(settings, arrays, &map.source, err) < 0)
		return -1;
	map.state.load_ms = work_now_ms() - began;
	*out = memory_copy(&map, 1, sizeof(map));
	return 0;
}

void
map_free(struct map *map)
{
	if (map == NULL)
		return;
	demands_forget(map);
	free(map->demands.at);
	graph_cache_release(&map->graphs);
	term_layers_release(&map->terms);
	world_free(map->world);
	map->source->close(map->source);
	free(map);
}

void
map_watch(struct map *map, struct progress *progress)
{
	map->graphs.progress = progress;
}

struct gazetteer
map_gazetteer(const struct map *map)
{
	return (struct gazetteer){map->source, map->settings};
}

const struct world *
map_world(const struct map *map)
{
	return map->world;
}

struct map_state
map_state(const struct map *map)
{
	struct map_state state = map->state;

	state.prepare_ms = map->graphs.prepare_ms;
	return state;
}

/* All that a leg from any of these cells could reach, and slopes need beyond. */
static struct box
reach_of(const struct georef *georef, struct box cells, double range)
{
	const struct box near = georef_around(georef, (struct vec){cells.x0, cells.y0}, range);
	const struct box far = georef_around(georef, (struct vec){cells.x1, cells.y1}, range);

	return box_grow(box_union(near, far), 2 * LATTICE_BORDER);
}

/* Whether a coarse grid could be built a strip at a time, with no cell held for long. */
static bool
can_read_in_strips(const struct settings *settings, const struct source *source, double cells)
{
	EACH (mode, settings->define.modes)
		if (mode->size > 1)
			return false;
	return !source->is_plan && source->levels == 1 && settings->cost.terms.count == 0 &&
	       settings->roads.file == NULL && settings->roads.lines.count == 0 &&
	       settings->knowledge.known.count == 0 && cells < MOST_STRIP_CELLS;
}

static int
refuse_size(struct gazetteer map, struct box extent, double bytes, struct error *err)
{
	const struct source *source = map.source;
	const double cells = box_area(extent) * source->levels, available = memory_available();
	const int side = (int)round_down_neatly(
		sqrt(clamp(available / bytes * cells, 1, LIMIT_MAP_CELLS) / source->levels));

	error_write(
		err, ERROR_MEMORY,
		"%s: %d by %d cells would need %s of memory, and there is %s%s; choose a part of "
		"up to %d by %d with map.window%s%s",
		source->name, extent.x1 - extent.x0, extent.y1 - extent.y0, label_bytes(bytes).text,
		label_bytes(available).text,
		cells > LIMIT_MAP_CELLS ? ", with a limit of 2 billion cells" : "", side, side,
		grid_is_full(&map.settings->grid, extent) ? ", or set range.radius" : "",
		can_read_in_strips(map.settings, source, cells)
			? label_format(", or a coarse grid: grid.size=%d",
				       int_min(1024, int_max(2, side / 2)))
				  .text
			: "");
	return -1;
}

/* The ground between a lookout and a route matters, however far that is. */
static bool
has_lookouts(const struct settings *settings)
{
	EACH (term, settings->cost.terms)
		if (term->seen_from.count > 0)
			return true;
	return false;
}

static int
plan_reading(struct gazetteer map, struct purpose purpose, struct world_request *request,
	     bool *partial, struct error *err)
{
	const struct source *source = map.source;
	const double range = rules_range(map.settings, &source->georef);
	struct box *extent = &request->extent;
	double cells, bytes;
	bool full;

	if (locate_extent(map, extent, err) < 0)
		return -1;
	*partial = !isinf(range) && !has_lookouts(map.settings) &&
		   !box_is_empty(box_overlap(purpose.focus, *extent)) &&
		   grid_is_full(&map.settings->grid, *extent) &&
		   box_area(*extent) > (purpose.roams ? LARGE_MAP : SMALL_MAP);
	if (*partial)
		*extent = box_overlap(*extent, reach_of(&source->georef, purpose.focus,
							purpose.roams ? 3 * range : range));
	cells = box_area(box_grow(*extent, LATTICE_BORDER)) * source->levels;
	full = grid_is_full(&map.settings->grid, *extent);
	/*
	 * Barriers and moves; then a penalty, a slowdown, and each field's cost and parent. A
	 * coarse grid counts its own, once it knows its size.
	 */
	bytes = cells *
		(source->bytes_a_cell + 2 + (full ? 2 * sizeof(float) + 5.0 * purpose.fields : 0));
	request->in_strips = !full && can_read_in_strips(map.settings, source, cells) &&
			     (cells > LARGE_MAP || 2 * bytes > memory_available());
	if (!request->in_strips && (bytes > memory_available() || cells > LIMIT_MAP_CELLS))
		return refuse_size(map, *extent, bytes, err);
	return 0;
}

/* Makes a world of a source, which need not be the map's own, and installs both. */
static int
install(struct map *map, struct source *source, const struct settings *settings,
	struct purpose purpose, struct error *err)
{
	const double began = work_now_ms();
	struct world_request request = {.threads = map->state.threads,
					.progress = map->graphs.progress};
	struct world *world = NULL;
	struct term_layers terms = {0};
	bool partial;

	if (plan_reading((struct gazetteer){source, settings}, purpose, &request, &partial, err) <
		    0 ||
	    world_load(source, settings, request, &world, err) < 0 ||
	    features_locate(&world->features, source, settings, err) < 0 ||
	    term_layers_make(&terms, world, settings, request.progress, err) < 0) {
		world_free(world);
		return -1;
	}
	demands_forget(map);
	graph_cache_reset(&map->graphs, world, settings);
	term_layers_release(&map->terms);
	map->terms = terms;
	world_free(map->world);
	if (source != map->source)
		map->source->close(map->source);
	map->source = source;
	map->settings = settings;
	map->world = world;
	map->purpose = purpose;
	map->state.partial = partial;
	map->state.loads++;
	world_set_edits(world, map->edits);
	map->state.load_ms += work_now_ms() - began;
	return 0;
}

int
map_load(struct map *map, struct purpose purpose, struct error *err)
{
	return install(map, map->source, map->settings, purpose, err);
}

int
map_cover(struct map *map, struct cell cell, struct error *err)
{
	const struct georef *georef = &map->source->georef;
	struct purpose purpose = map->purpose;
	struct box whole;

	if (!map->state.partial)
		return 0;
	if (locate_extent(map_gazetteer(map), &whole, err) < 0)
		return -1;
	purpose.focus = box_spanning(cell, cell);
	if (!box_holds(whole, cell.x, cell.y) ||
	    box_covers(map->world->raster.lattice.box,
		       box_overlap(whole, reach_of(georef, purpose.focus,
						   rules_range(map->settings, georef)))))
		return 0;
	return map_load(map, purpose, err);
}

static int
reopen(struct map *map, const struct settings *settings, struct error *err)
{
	struct source *source;

	if (source_open(settings, map->arrays, &source, err) < 0)
		return -1;
	if (install(map, source, settings, map->purpose, err) == 0)
		return 0;
	source->close(source);
	return -1;
}

int
map_reopen(struct map *map, struct error *err)
{
	return reopen(map, map->settings, err);
}

static int
place_features(struct map *map, const struct settings *settings, struct error *err)
{
	struct features features;

	if (features_locate(&features, map->source, settings, err) < 0 ||
	    term_layers_make(&map->terms, map->world, settings, map->graphs.progress, err) < 0) {
		features_release(&features);
		return -1;
	}
	graph_cache_reset(&map->graphs, map->world, settings);
	features_release(&map->world->features);
	map->world->features = features;
	return 0;
}

int
map_change(struct map *map, const struct settings *settings, struct error *err)
{
	const struct settings *old = map->settings;
	const unsigned outdated = settings_outdate(old, settings);

	if (source_settings_differ(old, settings) ||
	    ((map->state.partial || !world_is_resident(map->world)) &&
	     (outdated & OUTDATES_EXTENT) != 0))
		return reopen(map, settings, err);
	if (((outdated & OUTDATES_FEATURES) != 0
		     ? place_features(map, settings, err)
		     : world_extend_features(map->world, old, settings, err)) < 0)
		return -1;
	demands_forget(map);
	map->terms.settings = settings;
	if ((outdated & OUTDATES_GRAPHS) != 0)
		graph_cache_reset(&map->graphs, map->world, settings);
	else
		graph_cache_keep(&map->graphs, settings);
	map->settings = settings;
	return 0;
}

int
map_rebind(struct map *map, const struct settings *settings, struct error *err)
{
	if (features_rebind(&map->world->features, map->source, settings, err) < 0)
		return -1;
	graph_cache_reset(&map->graphs, map->world, settings);
	demands_forget(map);
	world_rewind(map->world);
	map->terms.settings = settings;
	map->terms.changes_seen = 0;
	map->terms.rewound = true;
	map->edits = NULL;
	map->settings = settings;
	return 0;
}

int
map_check_edit(struct map *map, const struct edit *edit, struct error *err)
{
	return world_check_edit(map->world, edit, err);
}

void
map_set_edits(struct map *map, const struct edit *edits)
{
	if (edits != map->edits)
		demands_forget(map);
	map->edits = edits;
	if (map->world != NULL)
		world_set_edits(map->world, edits);
}

int
map_network(struct map *map, const char *mode, enum graph_kind kind, struct network *network,
	    struct error *err)
{
	if (term_layers_follow(&map->terms, map->world, err) < 0)
		return -1;
	return graph_cache_network(&map->graphs, mode, kind, network, err);
}
