/* world.c - commands that change the ground, or what lies on it. */
#include <stdlib.h>

#include "commands/handlers.h"
#include "io/config.h"

enum { SHORT_LIST = 100 };

/* A list setting without one item, if skip is in it, and with another, if that is given. */
static int
amend_list(struct planner *planner, const char *key, size_t skip, const struct value *extra,
	   struct error *err)
{
	struct arena *arena = &planner->session.arena;
	const struct value *old = value_find(&planner->session.document.chosen, key);
	struct value list = {.kind = VALUE_LIST}, added = list, checked;

	if (old != NULL && skip >= old->count)
		list = *old;
	for (size_t i = 0; old != NULL && skip < old->count && i < old->count; i++)
		if (i != skip)
			value_add(arena, &list, NULL, old->at[i]);
	if (extra != NULL) {
		if (list.count == LIMIT_LIST)
			return error_set(err, "%s holds up to %d items; remove some", key,
					 LIMIT_LIST);
		value_add(arena, &added, NULL, *extra);
		if (config_setting(arena, key, added, &checked, err) < 0)
			return -1;
		value_add(arena, &list, NULL, value_find(&checked, key)->at[0]);
	}
	checked = value_nest(arena, key, list);
	return session_overlay(&planner->session, &checked, err);
}

/* Of the settings' own links, the newest that ends at a cell; or SIZE_MAX. */
static size_t
link_at(const struct planner *planner, struct cell cell)
{
	const struct link_array *links = &planner_world(planner)->features.links;
	size_t index = links->count;

	while (index-- > 0 && !cell_equal(links->at[index].from, cell) &&
	       !cell_equal(links->at[index].to, cell))
		continue;
	return index;
}

/* Up to so many points that were typed; or with none, at a terminal, the marks. */
static int
take_cells(struct call *call, size_t most, cell_array *cells)
{
	if (!call_has_more(call) && call->planner->out != NULL)
		return call_usage(call);
	if (!call_has_more(call))
		planner_take_marks(call->planner, cells);
	while (call_has_more(call) && cells->count < most) {
		struct stop stop;

		if (call_take_stop(call, &stop) < 0)
			return -1;
		ARRAY_PUSH(*cells, stop.cell);
	}
	return 0;
}

static int
edit_cells(struct call *call, cell_array *cells)
{
	struct edit edit = {.kind = (enum edit_kind)call->command->argument};
	const size_t most = edit.kind == EDIT_ROAD ? SIZE_MAX : edit.kind == EDIT_DEMOLISH ? 1 : 2;
	const bool typed = call_has_more(call);

	if (take_cells(call, most, cells) < 0)
		return -1;
	if (cells->count < (edit.kind == EDIT_ROAD ? 2 : 1))
		return typed ? call_usage(call)
			     : error_set(call->err, "mark where the road starts first, with Space");
	if (edit.kind == EDIT_DEMOLISH && link_at(call->planner, ARRAY_LAST(*cells)) != SIZE_MAX)
		return amend_list(call->planner, "links",
				  link_at(call->planner, ARRAY_LAST(*cells)), NULL, call->err);
	edit.cells.count = cells->count < most ? cells->count : most;
	edit.cells.at = cells->at + cells->count - edit.cells.count;
	return planner_edit(call->planner, edit, call->err);
}

int
cmd_edit(struct call *call)
{
	cell_array cells = {0};
	const int rc = edit_cells(call, &cells);

	free(cells.at);
	return rc;
}

int
cmd_scout(struct call *call)
{
	const struct settings *settings = call->session->document.settings;
	const double radius =
		quantity_metres(settings->knowledge.scouting.quantity,
				georef_cell_size(map_world(call->session->map)->georef));
	struct stop stop;

	if (call_take_stop(call, &stop) < 0)
		return -1;
	planner_say(call->planner, "Scouted %s round %s.",
		    measure_length(planner_rules(call->planner), radius).text,
		    stop_label(&stop).text);
	return planner_edit(
		call->planner,
		(struct edit){.kind = EDIT_LOOK, .cells = {&stop.cell, 1}, .radius = radius},
		call->err);
}

static struct value
cell_value(struct arena *arena, struct cell cell)
{
	return value_words(arena_text(arena, cell_label(cell).text));
}

static int
link_cells(struct call *call, const cell_array *cells)
{
	struct arena *arena = &call->session->arena;
	const struct cell *ends = cells->count > 1 ? &cells->at[cells->count - 2] : NULL;
	const char *name = call_take_rest(call);
	struct value link = {.kind = VALUE_MAP};

	if (ends == NULL || cell_equal(ends[0], ends[1]))
		return error_set(call->err, "a link needs two ends; mark one with Space, and go to "
					    "the other, by < or > if it is on another level");
	if (name == NULL)
		name = ends[0].level != ends[1].level ? "stairs" : "link";
	value_add(arena, &link, "from", cell_value(arena, ends[0]));
	value_add(arena, &link, "to", cell_value(arena, ends[1]));
	value_add(arena, &link, "name", value_words(name));
	planner_say(call->planner, "Joined %s to %s; x at either end removes it.",
		    cell_label(ends[0]).text, cell_label(ends[1]).text);
	return amend_list(call->planner, "links", SIZE_MAX, &link, call->err);
}

int
cmd_link(struct call *call)
{
	cell_array cells = {0};
	int rc = take_cells(call, 2, &cells);

	if (rc == 0)
		rc = link_cells(call, &cells);
	free(cells.at);
	return rc;
}

/* Whether the next word says what the zone does, and so is no corner. */
static bool
at_effect(const struct call *call)
{
	const char *word = call->rest + strspn(call->rest, " \t");
	const struct label next = label_format("%.*s", (int)strcspn(word, " \t"), word);

	return next.text[0] == '\0' || text_same(next.text, "block") ||
	       word_index(channel_names, next.text) >= 0;
}

static int
take_circle(struct call *call, struct value *circle)
{
	struct arena *arena = &call->session->arena;
	const char *word;
	struct quantity radius;
	struct stop centre, rim;

	if (call_take_stop(call, &centre) < 0 || at_effect(call))
		return at_effect(call) ? call_usage(call) : -1;
	word = call->rest + strspn(call->rest, " \t");
	if (quantity_parse(arena_format(arena, "%.*s", (int)strcspn(word, " \t"), word),
			   DIMENSION_REACH, &radius, call->err) == 0)
		text_take_word(&call->rest);
	else if (call_take_stop(call, &rim) == 0)
		radius = (struct quantity){
			.value = georef_distance(map_world(call->session->map)->georef,
						 cell_centre(centre.cell), cell_centre(rim.cell))};
	else
		return -1;
	*circle = (struct value){.kind = VALUE_MAP};
	value_add(arena, circle, "centre", cell_value(arena, centre.cell));
	value_add(arena, circle, "radius",
		  value_text(arena_text(arena, quantity_label(radius, DIMENSION_REACH).text)));
	return 0;
}

static int
take_corners(struct call *call, struct value *corners)
{
	*corners = (struct value){.kind = VALUE_LIST};
	while (!at_effect(call)) {
		struct stop stop;

		if (call_take_stop(call, &stop) < 0)
			return -1;
		value_add(&call->session->arena, corners, NULL,
			  cell_value(&call->session->arena, stop.cell));
	}
	return 0;
}

static int
add_zone(void *context, struct error *err)
{
	static const char *const risky[] = {"channel", "offset", "from", "until", NULL};
	struct call *call = context;
	struct arena *arena = &call->session->arena;
	const char *kind = call->command->argument != 0 ? "circle" : text_take_word(&call->rest),
		   *word;
	const char *const *keys = risky;
	struct value zone = {.kind = VALUE_MAP}, shape = {0};

	if ((text_same(kind, "circle") ? take_circle(call, &shape) : take_corners(call, &shape)) <
	    0)
		return -1;
	value_add(arena, &zone, arena_text(arena, kind), shape);
	while ((word = text_take_word(&call->rest)) != NULL) {
		const bool flag = text_same(word, "block") || text_same(word, "daily");

		if (!flag && *keys == NULL)
			return call_usage(call);
		value_add(arena, &zone, flag ? arena_text(arena, word) : *keys,
			  value_text(flag ? "true" : arena_text(arena, word)));
		keys = text_same(word, "block") ? risky + 2 : keys + !flag;
	}
	return amend_list(call->planner, "zones", SIZE_MAX, &zone, err);
}

int
cmd_zone(struct call *call)
{
	struct text start = {0};
	cell_array corners = {0};
	int rc;

	if (call_has_more(call))
		return planner_change(call->planner, "zone", add_zone, call, call->err);
	planner_take_marks(call->planner, &corners);
	if (call->command->argument == 0)
		text_add(&start, corners.count > 2 ? "polygon " : "rectangle ");
	EACH (corner, corners)
		text_add(&start, "%s ", cell_label(*corner).text);
	if (corners.count == 1 && call->command->argument == 0)
		text_add(&start, "%s ", cell_label(corners.at[0]).text);
	rc = call_ask(call, text_string(&start));
	text_add(&call->planner->prompt.choices,
		 "%sblock, or a risk and how much to add, such as: cold 0.3",
		 corners.count == 1 && call->command->argument != 0 ? "a radius, then " : "");
	text_free(&start);
	free(corners.at);
	return rc;
}

int
cmd_unzone(struct call *call)
{
	const struct features *features = &map_world(call->session->map)->features;
	struct stop stop;

	if (call_take_stop(call, &stop) < 0)
		return -1;
	for (size_t i = features->zones.count; i-- > 0;) {
		const struct zone *zone = &features->zones.at[i];

		if (!zone_touches(zone, stop.cell))
			continue;
		planner_say(call->planner, "Removed %s.", zone->name);
		return amend_list(call->planner, "zones", zone->index, NULL, call->err);
	}
	return error_set(call->err, "no zone covers %s", stop_label(&stop).text);
}

static int
drop_overrides(struct planner *planner, struct cell cell, struct error *err)
{
	const struct features *features = &planner_world(planner)->features;

	for (size_t i = features->overrides.count; i-- > 0;)
		if (cell_equal(features->overrides.at[i].cell, cell) &&
		    amend_list(planner, "risk.overrides", i, NULL, err) < 0)
			return -1;
	return 0;
}

int
cmd_override(struct call *call)
{
	struct arena *arena = &call->session->arena;
	const struct override *old;
	struct value item = {.kind = VALUE_MAP};
	const char *channel, *value;
	struct stop stop;

	if (call_take_stop(call, &stop) < 0)
		return -1;
	channel = text_take_word(&call->rest);
	value = text_take_word(&call->rest);
	if (value == NULL || word_index(channel_names, channel) < 0)
		return call_usage(call);
	old = planner_override_at(call->planner, stop.cell);
	value_add(arena, &item, "at", cell_value(arena, old != NULL ? old->cell : stop.cell));
	for (int i = 0; i < CHANNEL_COUNT; i++) {
		if (text_same(channel, channel_names[i]) && !text_same(value, "reset"))
			value_add(arena, &item, channel_names[i],
				  value_text(arena_text(arena, value)));
		else if (!text_same(channel, channel_names[i]) && old != NULL &&
			 !isnan(old->channels[i]))
			value_add(arena, &item, channel_names[i],
				  value_format(arena, "%g", old->channels[i]));
	}
	/* A later item overrules an earlier one, so a long list need not be copied without it. */
	if (old != NULL &&
	    (text_same(value, "reset") ||
	     call->session->document.settings->risk.overrides.count < SHORT_LIST) &&
	    drop_overrides(call->planner, old->cell, call->err) < 0)
		return -1;
	return amend_list(call->planner, "risk.overrides", SIZE_MAX, item.count > 1 ? &item : NULL,
			  call->err);
}
