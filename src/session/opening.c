/* opening.c - from a command line to a session. */
#include <stdlib.h>

#include "base/path.h"
#include "io/config.h"
#include "io/file.h"
#include "io/yaml.h"
#include "session/recovery.h"
#include "session/session.h"

static int
read_plan(struct session *session, const struct launch *launch, struct error *err)
{
	struct arena *arena = &session->arena;
	const kept_work_list kept = launch->resume != 0 ? recovery_list(arena)
							: (kept_work_list){0};
	const size_t index = launch->resume > 0 ? (size_t)launch->resume - 1 : 0;
	const char *path = index < kept.count ? kept.at[index].path : launch->plan;
	struct plan_notes notes;
	struct value tree;

	if (path == NULL && kept.count > 0)
		return error_set(
			err,
			"there is no unsaved work number %d; --resume=list shows what there is",
			launch->resume);
	if (path == NULL)
		return error_set(
			err, "there is no unsaved work to resume; open a saved plan with -p FILE");
	/* Before the reading, so that a save in between counts as a change. */
	session->plan_digest = file_digest(path);
	if (yaml_read(arena, path, &tree, err) < 0 ||
	    plan_file_parse(arena, &tree, path_folder(arena, path), &session->document, &notes,
			    err) < 0)
		return -1;
	session->saved_digest = notes.map_digest;
	session->plan_file = path_resolve(arena, NULL, path);
	if (launch->resume != 0) {
		session->plan_file = notes.file;
		session->plan_digest = notes.file_digest;
		session->recovered = path;
		session->document.revision = ++session->revisions;
	}
	return 0;
}

/* What -m and -s say, each as a tree to lay over the last. */
static int
read_options(struct arena *arena, const struct launch *launch, struct value *overlays,
	     struct error *err)
{
	struct value overlay, maps = {.kind = VALUE_LIST, .origin.file = "-m"};

	EACH (path, launch->maps)
		value_add(arena, &maps, NULL,
			  (struct value){VALUE_TEXT, .text = *path, .origin = maps.origin});
	if (maps.count > 0 && config_setting(arena, "map.file", maps, &overlay, err) < 0)
		return -1;
	if (maps.count > 0)
		value_add(arena, overlays, NULL, overlay);
	if (launch->roads != NULL) {
		if (config_setting(arena, "roads.file", value_text(launch->roads), &overlay, err) <
		    0)
			return -1;
		value_add(arena, overlays, NULL, overlay);
	}
	EACH (assignment, launch->assignments) {
		char *key = arena_text(arena, *assignment), *equals = strchr(key, '=');

		if (equals == NULL)
			return error_set(err, "-s %s has no value; write -s KEY=VALUE", key);
		*equals = '\0';
		if (config_assignment(arena, text_trim(key), equals + 1, "-s", &overlay, err) < 0)
			return -1;
		value_add(arena, overlays, NULL, overlay);
	}
	return 0;
}

static int
read_file(struct session *session, const char *path, struct error *err)
{
	ARRAY_PUSH(session->config_files, path);
	return config_apply_file(&session->arena, path, &session->configured, err);
}

static int
read_files(struct session *session, const struct launch *launch, const struct value *overlays,
	   struct error *err)
{
	/* A saved plan has all its own settings. */
	const bool fresh = session->document.plans.count == 0;
	const char *path = fresh ? config_user_path(&session->arena) : NULL;
	bool has_map = !fresh || launch->configs.count > 0;

	session->configured.kind = VALUE_MAP;
	if (path != NULL && read_file(session, path, err) < 0)
		return -1;
	EACH (name, launch->configs)
		if (config_find(&session->arena, *name, &path, err) < 0 ||
		    read_file(session, path, err) < 0)
			return -1;
	EACH (overlay, *overlays)
		has_map |= settings_name_a_map(overlay);
	if (has_map || settings_name_a_map(&session->configured))
		return 0;
	return read_file(session, PATH_BUILT_IN DEFAULT_SCENARIO ".yaml", err);
}

int
session_configure(struct session *session, const struct launch *launch, struct error *err)
{
	struct arena *arena = &session->arena;
	struct value overlays = {.kind = VALUE_LIST}, chosen;

	*session = (struct session){.document.chosen.kind = VALUE_MAP};
	session->built_in = config_built_in(arena);
	if (((launch->plan != NULL || launch->resume != 0) &&
	     read_plan(session, launch, err) < 0) ||
	    read_options(arena, launch, &overlays, err) < 0 ||
	    read_files(session, launch, &overlays, err) < 0)
		return -1;
	chosen = settings_merge(arena, &session->document.chosen, &session->configured);
	EACH (overlay, overlays)
		chosen = settings_merge(arena, &chosen, overlay);
	return session_choose(session, chosen, err);
}

static int
open_as_told(struct session *session, const struct launch *launch, struct error *err)
{
	if (session_configure(session, launch, err) < 0 ||
	    map_open(session->document.settings, NULL, launch->threads, &session->map, err) < 0)
		return -1;
	session->router = router_new(session->map);
	session_watch(session, launch->progress);
	return 0;
}

/* Work that can no longer be opened is passed over, and kept. */
static int
open_newest(struct session *session, struct launch launch, struct error *err)
{
	struct error later;
	size_t count;

	launch.resume = 1;
	if (open_as_told(session, &launch, err) == 0)
		return 0;
	count = recovery_list(&session->arena).count;
	while ((size_t)launch.resume++ < count) {
		session_release(session);
		if (open_as_told(session, &launch, &later) == 0) {
			session->warning = arena_format(&session->arena,
							"this is older work, as the newest cannot "
							"be opened (%s); see --resume=list",
							err->text);
			return 0;
		}
	}
	return -1;
}

int
session_open(struct session *session, const struct launch *launch, struct error *err)
{
	return launch->resume == RESUME_NEWEST ? open_newest(session, *launch, err)
					       : open_as_told(session, launch, err);
}

int
session_load(struct session *session, struct purpose purpose, struct error *err)
{
	if (map_load(session->map, purpose, err) < 0)
		return -1;
	map_set_edits(session->map, session->document.edits);
	if (session->saved_digest != 0 && session->saved_digest != session_digest(session))
		session->warning =
			arena_format(&session->arena, "%s has changed since this plan was saved",
				     path_name(map_gazetteer(session->map).source->name));
	return 0;
}

/* *given is false where nothing says, and the start is merely the middle. */
static int
choose_start(struct session *session, struct cell *start, bool *given, struct error *err)
{
	const struct gazetteer gazetteer = map_gazetteer(session->map);
	const struct point point = gazetteer.settings->start.form != POINT_NONE
					   ? gazetteer.settings->start
					   : gazetteer.source->start;
	struct box extent;

	*given = point.form != POINT_NONE;
	if (*given)
		return locate_cell(gazetteer, point, start, err);
	if (locate_extent(gazetteer, &extent, err) < 0)
		return -1;
	*start = (struct cell){(extent.x0 + extent.x1) / 2, (extent.y0 + extent.y1) / 2, 0};
	return 0;
}

static int
place_units(struct session *session, struct error *err)
{
	const struct gazetteer gazetteer = map_gazetteer(session->map);

	EACH (given, gazetteer.settings->units) {
		struct cell *beat = arena_new(&session->arena, given->beat.count, sizeof(*beat));
		struct unit unit;
		struct cell cell;

		if (document_check_unit(&session->document, given->entry.name, err) < 0)
			return error_locate(err, given->entry.origin);
		if (locate_cell(gazetteer, given->at, &cell, err) < 0)
			return -1;
		unit = unit_place(&session->arena, given->entry.name, given->mode, cell);
		for (; unit.beat.count < given->beat.count; unit.beat.count++)
			if (locate_cell(gazetteer, given->beat.at[unit.beat.count],
					&beat[unit.beat.count], err) < 0)
				return -1;
		unit.beat.at = beat;
		unit.duty = unit.beat.count > 0 ? DUTY_PATROL : given->duty;
		if (unit.duty == DUTY_PATROL && unit.beat.count == 0)
			return error_at(err, given->entry.origin,
					"a patrol needs a beat; add a list of points");
		ARRAY_PUSH(session->document.units, unit);
	}
	return 0;
}

/* Other settings may have put the sample out of reach; as much is shown as can be. */
static void
lay_sample(struct session *session, struct network network)
{
	struct plan *plan = document_plan(&session->document);
	struct route_result result = {0};
	struct error err;

	EACH (point, map_gazetteer(session->map).settings->sample) {
		struct stop ends[] = {waypoint_stop(&plan->waypoints.at[plan->anchor]),
				      {.name = NULL}};
		struct route_request request = route_request_for(network, ends, 2);

		request.depart = plan_departure(plan, plan->anchor, network.graph);
		if (session_locate(session, *point, &ends[1], &err) < 0 ||
		    route_find(network, router_searcher(session->router), &request, &result, &err) <
			    0) {
			session->warning = arena_format(
				&session->arena, "the sample route stops short: %s", err.text);
			break;
		}
		plan_extend(plan,
			    point->form == POINT_NAME &&
					    plan_check_name(plan, point->text, &err) == 0
				    ? point->text
				    : arena_text(&session->arena, plan_next_name(plan).text),
			    route_keep(&session->arena, result.routes[0]));
		waypoint_pin(&ARRAY_LAST(plan->waypoints), &ends[1]);
	}
	plan->anchor = 0;
	plan->sample = plan->waypoints.count > 1;
	route_result_release(&result);
}

static int
begin_afresh(struct session *session, const struct cell *origin, struct error *err)
{
	struct document *document = &session->document;
	struct network network;
	struct cell start;
	struct box focus;
	bool given = true;

	if (origin != NULL)
		start = *origin;
	else if (choose_start(session, &start, &given, err) < 0)
		return -1;
	if (session_load(session, (struct purpose){box_spanning(start, start), true, 2}, err) < 0 ||
	    session_network(session, GRAPH_STRATEGIC, &network, err) < 0)
		return -1;
	focus = roads_focus(&map_world(session->map)->roads);
	if (!given && map_gazetteer(session->map).settings->roads.file != NULL &&
	    !box_is_empty(focus) && !box_holds(focus, start.x, start.y))
		start = (struct cell){(focus.x0 + focus.x1) / 2, (focus.y0 + focus.y1) / 2, 0};
	if (!given)
		nearest_open_cell(network.graph, start, LIMIT_MAP_SIDE, &start);
	ARRAY_PUSH(document->plans, plan_begin("main", start));
	ARRAY_PUSH(document->units, unit_place(&session->arena, TRAVELLER, NULL, start));
	if (origin == NULL)
		lay_sample(session, network);
	return place_units(session, err);
}

static int
begin_again(struct session *session, struct error *err)
{
	struct document *document = &session->document;
	const struct plan *active = document_plan(document);
	const struct cell anchor = active->waypoints.at[active->anchor].cell;
	struct network network;

	if (session_load(session, (struct purpose){box_spanning(anchor, anchor), true, 2}, err) <
		    0 ||
	    session_network(session, GRAPH_STRATEGIC, &network, err) < 0)
		return -1;
	EACH (plan, document->plans)
		plan_restore(plan, network, &session->arena);
	return session_settle(session, err);
}

int
session_begin(struct session *session, const struct cell *origin, struct error *err)
{
	return session->document.plans.count > 0 ? begin_again(session, err)
						 : begin_afresh(session, origin, err);
}
