/* panel.c - the plan so far, the leg to the cursor, and the ground under it. */

#include "plan/warnings.h"
#include "screens/screens.h"

/* Sections keep their places, so that a move of the cursor rewrites little. */
enum { LEG_ROWS = 8, SHORT_LEG_ROWS = 6, CURSOR_ROWS = 6, TALL = 30 };

struct panel {
	struct column column;
	const struct planner *planner;
	const struct rules *rules;
};

const struct waypoint *
leg_in_focus(const struct planner *planner)
{
	const struct plan *plan = planner_plan(planner);
	const int under = plan_find_at(plan, planner->cursor);

	return under > 0 && planner_preview(planner) == NULL &&
			       planner->screens.at->screen == &route_screen
		       ? &plan->waypoints.at[under]
		       : NULL;
}

static const char *
degrees(const struct panel *panel)
{
	return EITHER(panel->column.pane.canvas, "°", " deg");
}

static struct label
climb_label(const struct totals *totals)
{
	if (totals->ascent + totals->descent < 0.5)
		return label_format("%s", "");
	return label_format("+%.0f -%.0f m", totals->ascent, totals->descent);
}

/* route has the time that it takes, and may be NULL. */
static void
add_figures(struct panel *panel, const struct totals *totals, const struct route *route)
{
	column_pair(&panel->column, measure_length(panel->rules, totals->length).text,
		    panel->rules->in_tiles && route != NULL
			    ? measure_time(panel->rules, route).text
			    : estimate_duration(panel->rules, totals_travelling(totals)).text);
	if (!panel->rules->in_tiles && route != NULL && !isinf(panel->rules->budget.most))
		column_pair(
			&panel->column,
			label_format(
				"turns of %.16s",
				budget_label(panel->rules->budget, panel->rules->budget.most).text)
				.text,
			label_format("%zu", route_turn_count(route, panel->rules->budget)).text);
	if (totals->ascent + totals->descent >= 0.5 && !panel->rules->in_tiles)
		column_pair(&panel->column, climb_label(totals).text,
			    label_format("max %.0f%s", totals->steepest, degrees(panel)).text);
}

/* The two kinds of way that most of it is on. */
static void
add_ways(struct panel *panel, const struct route *route)
{
	enum { MOST = 12 };
	struct {
		const char *word;
		double length;
	} ways[MOST] = {{0}};
	struct text text = {0};

	for (size_t i = 1; i < route->points.count; i++) {
		const struct route_point *point = &route->points.at[i];
		const char *word = point->footing.word != NULL ? point->footing.word : "off path";
		int at = 0;

		while (at < MOST - 1 && ways[at].word != NULL && strcmp(ways[at].word, word) != 0)
			at++;
		ways[at].word = word;
		ways[at].length += point->distance - point[-1].distance;
	}
	for (int turn = 0; turn < 2; turn++) {
		int most = 0;

		for (int at = 1; at < MOST; at++)
			most = ways[at].length > ways[most].length ? at : most;
		if (ways[most].length > 0.005 * route->totals.length)
			text_add(&text, "%s%s %.0f%%", turn > 0 ? "  " : "", ways[most].word,
				 100 * ways[most].length / route->totals.length);
		ways[most].length = 0;
	}
	column_pair(&panel->column, text_string(&text), "");
	text_free(&text);
}

/* -1 if there is none above 0. */
static int
largest_below(const double terms[TERM_COUNT], double above)
{
	int largest = -1;

	for (int term = 0; term < TERM_COUNT; term++)
		if (terms[term] < above && terms[term] > (largest >= 0 ? terms[largest] : 0))
			largest = term;
	return largest;
}

/* The largest terms first, as many as there is room for. */
static void
add_terms(struct panel *panel, const struct totals *totals)
{
	column_pair(&panel->column,
		    panel->rules->in_tiles
			    ? "cost"
			    : label_format("cost, in %s", model_unit(panel->rules->model)).text,
		    estimate_cost(panel->rules, totals->cost).text);
	for (int term = largest_below(totals->terms, INFINITY);
	     term >= 0 && totals->terms[term] != totals->cost;
	     term = largest_below(totals->terms, totals->terms[term]))
		column_pair(&panel->column,
			    label_format("  %s", term_name(panel->rules->settings, term)).text,
			    estimate_cost(panel->rules, totals->terms[term]).text);
}

/* Where cost is just the time, it is not said twice. */
static void
add_leg(struct panel *panel, const struct route *route)
{
	const struct totals *totals = &route->totals;
	struct text kinds = {0};

	add_figures(panel, totals, route);
	if (planner_world(panel->planner)->roads.edges.count > 0)
		add_ways(panel, route);
	if (totals->unknown > 0.005 * totals->length)
		column_pair(&panel->column, "unknown ground",
			    label_format("%.0f%%", 100 * totals->unknown / totals->length).text);
	route_list_hazards(route, panel->planner->network.graph, &kinds);
	if (kinds.count > 0)
		column_text(&panel->column, ROLE_CARE, label_format("care: %s", kinds.at).text);
	if (!panel->rules->in_seconds ||
	    fabs(totals->cost - totals_travelling(totals)) > 0.01 * totals->cost)
		add_terms(panel, totals);
	text_free(&kinds);
}

static void
add_preview(struct panel *panel)
{
	const struct planner *planner = panel->planner;
	const struct waypoint *waypoint = leg_in_focus(planner);
	const bool path = planner->screens.at->screen == &travel_screen;

	if (waypoint != NULL) {
		column_heading(&panel->column, ROLE_PLAN, "LEG TO", waypoint->name);
		add_leg(panel, waypoint->leg);
	} else if (planner->preview.active) {
		column_heading(&panel->column, ROLE_PREVIEW, path ? "PATH" : "PREVIEW",
			       label_format("from %s", planner->preview.wanted.from_name).text);
		if (planner_preview(planner) != NULL)
			add_leg(panel, planner_preview(planner));
		else
			column_text(&panel->column, ROLE_FAINT,
				    planner_why_no_preview(planner) != NULL ? "no route"
									    : "follows the cursor");
	} else if (planner->track.route != NULL) {
		column_heading(&panel->column, ROLE_HEADING, "TRACK", "");
		add_leg(panel, planner->track.route);
	}
}

static void
add_surcharges(struct panel *panel, node_id node)
{
	const struct planner *planner = panel->planner;
	const float friction = graph_layer(planner->network.graph, LAYER_FRICTION, node);
	float risks[CHANNEL_COUNT], folded[TERM_COUNT] = {0};
	double parts[TERM_COUNT];

	terms_at(planner->network.graph, node, TERMS_ALL & ~TERMS_RISK, 1, folded);
	for (int term = 0; term < TERM_COUNT; term++)
		parts[term] = folded[term];
	risks_at(planner->network, planner->cursor, planner_time(planner), risks);
	for (int i = 0; i < CHANNEL_COUNT; i++)
		parts[TERM_CHANNEL + i] = risk_penalty(panel->rules, i, lanes_of(risks[i]))[0];
	if (friction > 0)
		column_pair(&panel->column, "friction",
			    label_format("%.3g a %s", friction,
					 panel->rules->in_tiles ? "tile" : "metre")
				    .text);
	for (int term = largest_below(parts, INFINITY); term >= 0 && parts[term] >= 0.005;
	     term = largest_below(parts, parts[term]))
		column_pair(&panel->column,
			    label_format("for %s", term_name(panel->rules->settings, term)).text,
			    label_format("cost +%.0f%%", 100 * parts[term]).text);
}

static const char *
ground_word(const struct world *world, node_id cell)
{
	const struct raster *raster = &world->raster;

	if (raster->cover != NULL && raster->cover[cell] != 0)
		return world->source->atlas.osm->cover.at[raster->cover[cell] - 1].entry.name;
	return raster->biome != NULL ? biome_names[raster->biome[cell]] : "";
}

static void
add_cursor(struct panel *panel)
{
	const struct planner *planner = panel->planner;
	const struct world *world = planner_world(planner);
	const node_id cell = lattice_node(&world->raster.lattice, planner->cursor);
	const node_id node = graph_node_at(planner->network.graph, planner->cursor);
	const char *place = world_place_at(world, planner->cursor);
	struct text why = {0};

	column_heading(&panel->column, ROLE_KEY, "CURSOR", cell_label(planner->cursor).text);
	if (place != NULL)
		column_pair(&panel->column, place, "");
	if (raster_tile(&world->raster, cell) != 0 && node != NO_NODE &&
	    *world->source->tile_kinds.at[world->raster.tiles[cell] - 1].name != '\0')
		column_pair(&panel->column,
			    world->source->tile_kinds.at[world->raster.tiles[cell] - 1].name, "");
	if (!panel->rules->in_tiles && world->raster.layers[LAYER_HEIGHT] != NULL &&
	    !isnan(world->raster.layers[LAYER_HEIGHT][cell]))
		column_pair(
			&panel->column,
			label_format("%.0f%s slope",
				     raster_slope(&world->raster, world->georef, planner->cursor),
				     degrees(panel))
				.text,
			ground_word(world, cell));
	if (node != NO_NODE) {
		add_surcharges(panel, node);
		return;
	}
	explain_barrier(planner->network.graph, planner->cursor, &why);
	column_text(&panel->column, ROLE_CARE, text_string(&why));
	text_free(&why);
}

/* With a clock or real ground, when it is reached; otherwise the length of the leg to it. */
static void
add_waypoint(struct panel *panel, const struct plan *plan, int index)
{
	const struct planner *planner = panel->planner;
	const struct waypoint *waypoint = &plan->waypoints.at[index];
	const bool timed = panel->rules->precision == 0 &&
			   (!planner->viewport.tiled || planner->network.clock != NULL);
	const bool here = cell_equal(waypoint->cell, planner->session.document.units.at->cell);
	const char *name = waypoint->name[1] != '\0'
				   ? waypoint_title(waypoint, planner_world(planner))
				   : "waypoint";
	struct label value = {""};

	if (waypoint->stale)
		value = label_format("stale");
	else if (timed)
		value = label_time(plan_arrival(plan, index, planner->network.graph));
	else if (index > 0)
		value = measure_length(panel->rules, waypoint->leg->totals.length);
	pane_put(panel->column.pane, 0, panel->column.y,
		 index == 0 && here ? '@' : waypoint_symbol(waypoint->name, (size_t)index),
		 waypoint->stale ? ROLE_CARE : ROLE_HEADING);
	column_pair(&panel->column, name, value.text);
}

/* As many of its waypoints as fit, up to the end of the branch in hand. */
static void
add_plan(struct panel *panel, const struct plan *plan, int room)
{
	const struct totals totals = plan_totals(plan);
	const int count = (int)plan->waypoints.count,
		  last = int_clamp(plan_tip(plan) + 1, int_min(room, count), count);

	column_heading(&panel->column, ROLE_PLAN, plan->sample ? "SAMPLE" : "PLAN",
		       panel->planner->session.document.plans.count > 1 ? plan->name : "");
	for (int i = int_max(0, last - room); i < last; i++)
		add_waypoint(panel, plan, i);
	if (count > 1) {
		const bool ways = panel->column.pane.height >= TALL &&
				  planner_world(panel->planner)->roads.edges.count > 0;
		struct route *route =
			ways || panel->rules->in_tiles || !isinf(panel->rules->budget.most)
				? plan_route(plan, plan_tip(plan), panel->planner->network.graph)
				: NULL;

		add_figures(panel, &totals, route);
		if (ways && route != NULL)
			add_ways(panel, route);
		route_free(route);
	}
	panel->column.y++;
}

static void
add_traveller(struct panel *panel)
{
	const struct document *document = &panel->planner->session.document;
	struct column *column = &panel->column;

	EACH (skill, document->settings->skills)
		column_heading(
			column, ROLE_FAINT, "SKILL",
			label_format("%.*s %d", CLIPPED(skill->entry.name, 30), skill->level).text);
	if (panel->planner->screens.at->screen == &travel_screen)
		column_heading(
			column, ROLE_FAINT, "RANGE",
			label_format(
				"%s a path",
				measure_length(panel->rules, panel->planner->tactics.radius).text)
				.text);
	else if (!isinf(panel->rules->range))
		column_heading(column, ROLE_FAINT, "RANGE",
			       label_format("%s a leg",
					    measure_length(panel->rules, panel->rules->range).text)
				       .text);
	if (!isinf(panel->rules->budget.most))
		column_heading(
			column, ROLE_FAINT, "BUDGET",
			label_format(
				"%.16s a turn",
				budget_label(panel->rules->budget, panel->rules->budget.most).text)
				.text);
	EACH (trait, document->settings->traits)
		column_heading(column, ROLE_FAINT, "TRAIT", *trait);
	if (document->units.count > 1)
		column_heading(column, ROLE_HEADING, "UNITS", "");
	for (size_t i = 1; i < document->units.count && column->y < column->pane.height; i++)
		column_pair(column, document->units.at[i].name,
			    unit_state_names[document->units.at[i].state]);
}

/* Confines a section to so many rows. */
static void
add_section(struct panel *panel, void (*add)(struct panel *panel), int rows)
{
	const struct pane whole = panel->column.pane;
	const int end = panel->column.y + rows;

	panel->column.pane = pane_part(whole, 0, 0, whole.width, end - 1);
	add(panel);
	panel->column = (struct column){whole, end};
}

int
draw_panel(struct pane pane, const struct planner *planner)
{
	const bool tall = pane.height >= TALL;
	struct panel panel = {{pane, 0}, planner, planner_rules(planner)};

	add_plan(&panel, planner_plan(planner), int_max(2, pane.height / 4));
	add_section(&panel, add_preview, tall ? LEG_ROWS : SHORT_LEG_ROWS);
	add_section(&panel, add_cursor, CURSOR_ROWS);
	add_traveller(&panel);
	return panel.column.y;
}

void
panel_summarise(struct text *text, const struct planner *planner)
{
	const struct rules *rules = planner_rules(planner);
	const struct waypoint *waypoint = leg_in_focus(planner);
	const struct route *route = waypoint != NULL ? waypoint->leg : planner_preview(planner);
	struct text kinds = {0};

	if (route == NULL)
		return;
	if (waypoint != NULL)
		text_add(text, "Leg to %s:", waypoint->name);
	else
		text_add(text, "From %s:", planner->preview.wanted.from_name);
	text_add(text, " %7s  %5s", measure_length(rules, route->totals.length).text,
		 measure_time(rules, route).text);
	if (!planner->viewport.tiled)
		text_add(text, "  %s", climb_label(&route->totals).text);
	if (!rules->in_seconds && !text_starts(measure_time(rules, route).text, "cost"))
		text_add(text, "  cost %s", estimate_cost(rules, route->totals.cost).text);
	route_list_hazards(route, planner->network.graph, &kinds);
	if (kinds.count > 0)
		text_add(text, "  care: %s", kinds.at);
	text_free(&kinds);
}
