/* change.c - a host's settings and edits, in memory that does not grow with their number. */
#include <stdlib.h>

#include "io/config.h"
#include "library/handles.h"

enum { UNTIDY_BYTES = 4 << 20 };

static const struct edit *
add_edit(struct arena *arena, const struct edit *earlier, struct edit edit)
{
	edit.earlier = earlier;
	edit.depth = earlier != NULL ? earlier->depth + 1 : 1;
	edit.cells.at = arena_copy(arena, edit.cells.at, edit.cells.count, sizeof(struct cell));
	return arena_copy(arena, &edit, 1, sizeof(edit));
}

/* Without those that a later one of their kind has done over. */
static const struct edit *
copy_edits(struct arena *arena, const struct edit *newest)
{
	ARRAY(const struct edit *) kept = {0};
	const struct edit *copy = NULL;
	struct hash seen = {0};

	for (const struct edit *edit = newest; edit != NULL; edit = edit->earlier)
		if ((*hash_at(&seen, hash_digest(hash_digest(0, &edit->kind, sizeof(edit->kind)),
						 edit->cells.at,
						 edit->cells.count * sizeof(struct cell))))++ == 0)
			ARRAY_PUSH(kept, edit);
	while (kept.count > 0)
		copy = add_edit(arena, copy, *kept.at[--kept.count]);
	hash_free(&seen);
	free(kept.at);
	return copy;
}

/* A copying collector: moves what is still in force to a fresh arena, once the old is mostly dead.
 */
static void
tidy(fellway_map *map)
{
	struct arena fresh = {0};
	const struct settings *settings;
	struct value chosen;
	struct error err;

	if (map->recent.held < 2 * map->tidy_size + UNTIDY_BYTES)
		return;
	chosen = value_copy(&fresh, &map->chosen);
	settings = config_decode(&fresh, &map->built_in, &chosen, NULL, &err);
	if (settings == NULL || map_rebind(map->map, settings, &err) < 0) {
		map->tidy_size = map->recent.held;
		arena_free(&fresh);
		return;
	}
	map->chosen = chosen;
	map->edits = copy_edits(&fresh, map->edits);
	map_set_edits(map->map, map->edits);
	if (map->pinned_loads != map_state(map->map).loads) {
		arena_free(&map->pinned);
		arena_absorb(&map->pinned, &map->recent);
		map->pinned_loads = map_state(map->map).loads;
	}
	arena_free(&map->recent);
	map->recent = fresh;
	map->tidy_size = fresh.held;
}

static int
set(struct host_call *call, struct error *err)
{
	fellway_map *map = call->map;
	const struct settings *old, *settings;
	struct value chosen;
	struct network network;
	struct error second;
	int rc;

	tidy(map);
	old = map_gazetteer(map->map).settings;
	chosen = map->chosen;
	if (config_apply_text(&map->recent, call->context != NULL ? call->context : "", &chosen,
			      err) < 0 ||
	    (settings = config_decode(&map->recent, &map->built_in, &chosen, old, err)) == NULL)
		return -1;
	map_watch(map->map, listener_begin(&map->listener));
	rc = map_change(map->map, settings, err) < 0
		     ? -1
		     : map_network(map->map, NULL, GRAPH_STRATEGIC, &network, err);
	map_watch(map->map, NULL);
	if (rc == 0 && progress_cancelled(&map->listener.progress))
		rc = error_cancelled(err);
	if (rc == 0)
		map->chosen = chosen;
	else if (map_gazetteer(map->map).settings != old && map_change(map->map, old, &second) < 0)
		map->broken = true;
	return rc;
}

fellway_status
fellway_map_set(fellway_map *map, const char *settings, fellway_error *err)
{
	return host_call_run(
		&(struct host_call){map, ACCESS_ALONE, set, .context = (void *)settings}, err);
}

struct editing {
	fellway_cell corners[2];
	unsigned surface; /* as the host gave it */
	struct edit edit;
};

static int
edit_cells(struct host_call *call, struct error *err)
{
	static const enum edit_kind kinds[] = {[FELLWAY_WALL] = EDIT_WALL,
					       [FELLWAY_FLOOR] = EDIT_FLOOR,
					       [FELLWAY_WATER] = EDIT_WATER};
	const struct editing *editing = call->context;
	fellway_map *map = call->map;
	struct edit edit = editing->edit;
	struct cell cells[2];

	if (editing->surface >= COUNT_OF(kinds))
		return error_set(err, "%u is not a fellway_surface", editing->surface);
	for (int i = 0; i < 2; i++) {
		const fellway_cell corner = editing->corners[i];
		struct stop stop;

		if (stop_at(map, (fellway_point){corner.x, corner.y, corner.level}, &stop, err) < 0)
			return -1;
		cells[i] = stop.cell;
	}
	edit.kind = edit.kind == EDIT_FRICTION ? edit.kind : kinds[editing->surface];
	edit.cells.at = cells;
	edit.cells.count = 2;
	if (map_check_edit(map->map, &edit, err) < 0)
		return -1;
	tidy(map);
	map->edits = add_edit(&map->recent, map->edits, edit);
	map_set_edits(map->map, map->edits);
	return 0;
}

fellway_status
fellway_map_edit(fellway_map *map, fellway_cell corner, fellway_cell opposite,
		 fellway_surface surface, fellway_error *err)
{
	struct editing editing = {{corner, opposite}, .surface = surface};

	return host_call_run(
		&(struct host_call){map, ACCESS_ALONE, edit_cells, .context = &editing}, err);
}

fellway_status
fellway_map_edit_friction(fellway_map *map, fellway_cell corner, fellway_cell opposite,
			  float friction, fellway_error *err)
{
	struct editing editing = {{corner, opposite},
				  .edit = {.kind = EDIT_FRICTION, .friction = friction}};

	return host_call_run(
		&(struct host_call){map, ACCESS_ALONE, edit_cells, .context = &editing}, err);
}
