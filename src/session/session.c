/* session.c - changing a session, and asking things of it. */
#include "session/session.h"

#include <stdlib.h>

#include "io/config.h"
#include "maps/open.h"

void
session_release(struct session *session)
{
	history_release(&session->history);
	for (size_t i = 0; i < LIMIT_PLANS; i++)
		free(session->verdicts[i].at);
	document_release(&session->document);
	router_free(session->router);
	map_free(session->map);
	free(session->config_files.at);
	free(session->inputs.at);
	arena_free(&session->arena);
}

void
session_watch(struct session *session, struct progress *progress)
{
	session->progress = progress;
	if (session->map == NULL)
		return;
	map_watch(session->map, progress);
	router_watch(session->router, progress);
}

int
session_choose(struct session *session, struct value chosen, struct error *err)
{
	const struct settings *settings = config_decode(&session->arena, &session->built_in,
							&chosen, session->document.settings, err);

	if (settings == NULL)
		return -1;
	session->document.chosen = chosen;
	session->document.settings = settings;
	return 0;
}

/* In metres: the radius in force if that suits the map, or else one that does. */
static double
fitting_radius(const struct world *world, const struct settings *settings)
{
	const struct box bounds = world->raster.lattice.box;
	const struct vec sides = georef_cell_sides(world->georef);
	const double radius = quantity_metres(settings->grid.hex_radius.quantity,
					      georef_cell_size(world->georef));
	const double span = (bounds.x1 - bounds.x0) * sides.x / sqrt(3),
		     least = fmax(sides.x, sides.y);

	if (radius >= least && span / radius >= 10 && span / radius <= 400)
		return radius;
	return fmax(round_down_neatly(span / 20), ceil(least * 1e3) / 1e3);
}

int
session_overlay(struct session *session, const struct value *overlay, struct error *err)
{
	const struct settings *before = session->document.settings, *now;
	struct value radius;
	double metres;

	if (session_choose(session,
			   settings_merge(&session->arena, &session->document.chosen, overlay),
			   err) < 0)
		return -1;
	now = session->document.settings;
	if (before->grid.shape == GRID_HEX || now->grid.shape != GRID_HEX ||
	    settings_have(now, "grid.hex_radius"))
		return 0;
	metres = fitting_radius(map_world(session->map), now);
	if (metres == now->grid.hex_radius.quantity.value)
		return 0;
	radius = value_nest(&session->arena, "grid.hex_radius",
			    value_format(&session->arena, "%.10gm", metres));
	return session_overlay(session, &radius, err);
}

int
session_network(struct session *session, enum graph_kind kind, struct network *network,
		struct error *err)
{
	return map_network(session->map, NULL, kind, network, err);
}

struct guidance
session_guidance(struct session *session)
{
	return router_guidance(session->router, &session->arena,
			       session->document.settings->journey.depart +
				       session->document.elapsed);
}

int
session_settle(struct session *session, struct error *err)
{
	struct document *document = &session->document;
	const struct plan *active = document_plan(document);
	struct map *map = session->map;
	struct network network;

	if (document->settings != map_gazetteer(map).settings &&
	    map_change(map, document->settings, err) < 0)
		return -1;
	if (map_cover(map, active->waypoints.at[active->anchor].cell, err) < 0)
		return -1;
	map_set_edits(map, document->edits);
	if (session_network(session, GRAPH_STRATEGIC, &network, err) < 0)
		return -1;
	EACH (plan, document->plans)
		plan_review(plan, network, map_state(map).partial,
			    &session->verdicts[plan - document->plans.at]);
	return 0;
}

void
session_resettle(struct session *session)
{
	struct progress *progress = session->progress;
	struct error unheard;

	session_watch(session, NULL);
	session_settle(session, &unheard);
	session_watch(session, progress);
}

/* The sample is nobody's choice, so it follows the settings; if it cannot, it stays stale. */
static void
refresh_sample(struct session *session)
{
	struct plan *plan = document_plan(&session->document), fresh;
	struct network network;
	struct error unheard;

	if (!plan->sample || !plan_is_stale(plan) ||
	    session_network(session, GRAPH_STRATEGIC, &network, &unheard) < 0)
		return;
	fresh = plan_copy(plan);
	if (plan_replan(&fresh, network, router_searcher(session->router), &session->arena,
			&unheard) < 0) {
		plan_release(&fresh);
		return;
	}
	plan_release(plan);
	*plan = fresh;
}

int
session_conclude(struct session *session, struct document before, const char *change, int rc,
		 struct error *err)
{
	if (rc == 0)
		rc = session_settle(session, err);
	if (rc == 0 && before.settings != session->document.settings)
		refresh_sample(session);
	if (rc == 0 && progress_cancelled(session->progress))
		rc = error_cancelled(err);
	if (rc == 0) {
		session->document.revision = ++session->revisions;
		history_record(&session->history, before, change);
		return 0;
	}
	document_release(&session->document);
	session->document = before;
	session_resettle(session);
	return -1;
}

int
session_locate(struct session *session, struct point point, struct stop *stop, struct error *err)
{
	const struct gazetteer gazetteer = map_gazetteer(session->map);
	const struct document *document = &session->document;
	struct vec at;

	*stop = (struct stop){.name = point.name != NULL ? point.name : point.text};
	if (point.form == POINT_NAME && document->plans.count > 0) {
		const struct plan *plan = document_plan(document);
		const int waypoint = plan_find(plan, point.text);
		const struct unit *unit = document_find_unit(document, point.text);

		if (waypoint != NO_WAYPOINT || unit != NULL) {
			const struct stop known =
				waypoint != NO_WAYPOINT
					? waypoint_stop(&plan->waypoints.at[waypoint])
					: (struct stop){.cell = unit->cell};

			stop->cell = known.cell;
			stop->offset = known.offset;
			stop->back = known.back;
			return 0;
		}
	}
	if (locate_name(gazetteer, &point, err) < 0 ||
	    locate_cell(gazetteer, point, &stop->cell, err) < 0 ||
	    locate_position(gazetteer, point, &at, &stop->cell.level, err) < 0)
		return -1;
	stop->name = point.name != NULL ? point.name : point.text;
	stop->offset = vec_sub(at, cell_centre(stop->cell));
	return 0;
}

static void
gather_paths(const struct value *value, struct arena *arena, struct value *paths)
{
	if (value->is_path)
		value_add(arena, paths, NULL, *value);
	EACH (item, *value)
		gather_paths(item, arena, paths);
}

word_list
session_inputs(struct session *session, bool except_plan)
{
	ARRAY(const char *) all = {0};
	struct value named = {0};
	word_list inputs;

	gather_paths(&session->document.chosen, &session->arena, &named);
	EACH (path, named)
		ARRAY_PUSH(all, path->text);
	EACH (path, map_gazetteer(session->map).source->files)
		ARRAY_PUSH(all, *path);
	EACH (path, session->config_files)
		ARRAY_PUSH(all, *path);
	EACH (path, session->inputs)
		ARRAY_PUSH(all, *path);
	if (!except_plan && session->plan_file != NULL)
		ARRAY_PUSH(all, session->plan_file);
	inputs = (word_list){arena_copy(&session->arena, all.at, all.count, sizeof(*all.at)),
			     all.count};
	free(all.at);
	return inputs;
}

uint64_t
session_digest(struct session *session)
{
	if (session->digest_of != map_state(session->map).loads)
		session->digest = source_digest(map_gazetteer(session->map).source);
	session->digest_of = map_state(session->map).loads;
	return session->digest;
}

int
session_format(struct session *session, const char *folder, struct text *text, struct error *err)
{
	const struct plan_notes notes = {session_digest(session),
					 folder == NULL ? session->plan_file : NULL,
					 session->plan_digest};

	return plan_file_format(&session->document, notes, folder, text, err);
}
