/* settings.c - commands that change settings, or write them out. */
#include "base/path.h"
#include "commands/handlers.h"
#include "io/config.h"
#include "io/output.h"
#include "io/yaml.h"
#include "maps/open.h"

int
cmd_set(struct call *call)
{
	char *key = text_take_word(&call->rest), *equals = key != NULL ? strchr(key, '=') : NULL;
	const struct grid_settings *grid;
	const char *text;
	struct value overlay;

	if (equals != NULL)
		*equals++ = '\0';
	text = arena_format(&call->session->arena, "%s %s", equals != NULL ? equals : "",
			    text_trim(call->rest));
	if (key == NULL || text[1] == '\0')
		return call_usage(call);
	call->rest += strlen(call->rest);
	if (config_assignment(&call->session->arena, key, text, NULL, &overlay, call->err) < 0)
		return -1;
	if (session_overlay(call->session, &overlay, call->err) < 0)
		return -1;
	grid = &call->session->document.settings->grid;
	if (text_same(key, "grid.shape") && grid->shape == GRID_HEX)
		planner_say(call->planner, "Hexes have a radius of %s, and show when you zoom in.",
			    quantity_label(grid->hex_radius.quantity, DIMENSION_REACH).text);
	else
		planner_say(call->planner, "Set %s.", key);
	return 0;
}

struct rereading {
	struct session *session;
	struct value changes;
};

static int
take_changes(void *context, struct error *err)
{
	const struct rereading *rereading = context;

	return session_overlay(rereading->session, &rereading->changes, err);
}

/* Returns 1 if it had changed. */
static int
reread_map(struct planner *planner, struct error *err)
{
	struct session *session = &planner->session;
	struct error second;

	if (source_digest(map_gazetteer(session->map).source) == session_digest(session))
		return 0;
	if (map_reopen(session->map, err) < 0)
		return error_wrap(err, "kept the old map");
	if (session_settle(session, err) < 0) {
		session_resettle(session);
		planner_refresh(planner, &second);
		return -1;
	}
	return planner_refresh(planner, err) < 0 ? -1 : 1;
}

int
cmd_reread(struct call *call)
{
	struct session *session = call->session;
	const bool was_saved = !session_is_unsaved(session);
	struct value now = {.kind = VALUE_MAP};
	struct rereading rereading = {.session = session};
	int remapped;

	EACH (path, session->config_files)
		if (config_apply_file(&session->arena, *path, &now, call->err) < 0)
			return error_wrap(call->err, "kept the old settings");
	/* Only what changed in the files, so that what was tuned here stands. */
	rereading.changes = value_changes(&session->arena, &session->configured, &now);
	if (rereading.changes.count > 0 &&
	    planner_change(call->planner, "reload", take_changes, &rereading, call->err) < 0)
		return error_wrap(call->err, "kept the old settings");
	session->configured = now;
	if (was_saved && session->plan_file == NULL)
		session->saved = session->document.revision;
	/* When a file is saved, it is not worth going through a large raster to see if that was it.
	 */
	remapped = !call->forced || map_gazetteer(session->map).source->is_plan
			   ? reread_map(call->planner, call->err)
			   : 0;
	if (remapped < 0)
		return -1;
	if (rereading.changes.count > 0 || remapped > 0)
		planner_say(call->planner, "Reloaded the %s.",
			    remapped == 0		  ? "settings"
			    : rereading.changes.count > 0 ? "settings and the map"
							  : "map");
	else if (!call->forced || call->planner->message_is_error)
		planner_say(call->planner, "The settings and the map are as they were.");
	return 0;
}

int
cmd_knowledge(struct call *call)
{
	const bool full = !call->session->document.settings->knowledge.full;

	planner_say(call->planner, full ? "All ground counts as known."
					: "Only what has been seen counts as known.");
	return planner_set(call->planner, "knowledge.full", value_text(full ? "true" : "false"),
			   call->err);
}

int
cmd_mode(struct call *call)
{
	const struct settings *settings = call->session->document.settings;
	const size_t now = (size_t)(settings_mode(settings, settings->mode, call->err) -
				    settings->define.modes.at);
	const char *mode = call_take_rest(call);

	if (mode == NULL)
		mode = settings->define.modes.at[(now + 1) % settings->define.modes.count]
			       .entry.name;
	planner_say(call->planner, "Travelling as %s.", mode);
	return planner_set(call->planner, "mode", value_text(mode), call->err);
}

int
cmd_grain(struct call *call)
{
	static const double radii[] = {1, 1.5, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 24};
	const struct grid *grid = graph_grid(call->planner->network.graph);
	const int longer = int_max(grid->extent.x1 - grid->extent.x0,
				   grid->extent.y1 - grid->extent.y0);
	const double size = round(longer / grid->stride * exp2(-call->command->argument));
	struct arena *arena = &call->session->arena;
	double radius = call->command->argument > 0 ? INFINITY : 0;

	if (grid->shape == GRID_SQUARE) {
		planner_say(call->planner, "The grid has %.0f cells along its longer side.",
			    clamp(size, 2, longer));
		return planner_set(call->planner, "grid.size",
				   size >= longer ? value_text("full")
						  : value_format(arena, "%.0f", fmax(size, 2)),
				   call->err);
	}
	/* The next round number, in whichever power of ten. */
	for (int power = -3; power < 7; power++) {
		for (size_t i = 0; i < COUNT_OF(radii); i++) {
			const double round_one = radii[i] * pow(10, power);

			if ((round_one / grid->radius - 1) * call->command->argument > 0.1 &&
			    (round_one - radius) * call->command->argument < 0)
				radius = round_one;
		}
	}
	planner_say(call->planner, "Hexes have a radius of %s.", label_length(radius).text);
	return planner_set(call->planner, "grid.hex_radius", value_format(arena, "%gm", radius),
			   call->err);
}

int
cmd_write_settings(struct call *call)
{
	struct session *session = call->session;
	struct text text = {0};
	const char *path;
	int rc = call_take_output(call, &path);

	if (path == NULL)
		return rc;
	text_add(&text, "# Fellway settings. Use them with: fellway -c FILE\n");
	yaml_format(&session->document.chosen, path_folder(&session->arena, path), &text);
	rc = output_text(path, &text, session_inputs(session, false), call->err);
	text_free(&text);
	planner_say(call->planner, "Wrote the settings to %s.", path_name(path));
	return rc;
}
