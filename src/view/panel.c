/* panel.c - the cell under the cursor, the leg to it, and the plan so far. */
#include "view/panel.h"

#include <stdlib.h>

#include "app/report.h"
#include "cost/terms.h"
#include "plan/warnings.h"

/* Lines are written downward. */
struct column {
	struct pane pane;
	const struct planner *planner;
	const struct rules *rules;
	int y;
};

static void
add_pair(struct column *column, const char *name, const char *value)
{
	pane_print(column->pane, 1, column->y, ROLE_PLAIN, "%s", name);
	pane_print(column->pane, column->pane.width - text_width(value) - 1, column->y++,
		   ROLE_PLAIN, " %s", value);
}

static void
add_heading(struct column *column, const char *heading, const char *rest)
{
	pane_print(column->pane,
		   pane_print(column->pane, 0, column->y, ROLE_HEADING, "%s", heading), column->y,
		   ROLE_PLAIN, " %s", rest);
	column->y++;
}

static void
add_text(struct column *column, enum role role, const char *text)
{
	column->y += pane_wrap(
		pane_part(column->pane, 1, 0, column->pane.width - 1, column->pane.height),
		column->y, role, text);
}

static void
add_penalties(struct column *column, node_id node)
{
	const struct graph *graph = column->planner->network.graph;
	const float friction = graph_layer(graph, LAYER_FRICTION, node);
	float risks[CHANNEL_COUNT], parts[TERM_COUNT] = {0};

	terms_at(graph, node, TERMS_ALL & ~TERMS_RISK, 1, parts);
	risks_now(column->planner, column->planner->cursor, risks);
	for (int i = 0; i < CHANNEL_COUNT; i++)
		parts[TERM_CHANNEL + i] = risk_penalty(column->rules, i, lanes_of(risks[i]))[0];
	if (friction > 0)
		add_pair(column, "friction", label_format("%.3g/m", friction).text);
	for (int term = 0; term < TERM_COUNT; term++)
		if (parts[term] >= 0.005)
			add_pair(column, term_names[term],
				 label_format("+%.0f%%", 100 * parts[term]).text);
}

static void
add_cursor(struct column *column)
{
	const struct planner *planner = column->planner;
	const struct world *world = planner->session.map.world;
	const struct raster *raster = &world->raster;
	const node_id cell = lattice_node(&raster->lattice, planner->cursor);
	const node_id node = graph_node_at(planner->network.graph, planner->cursor);
	struct vec geo;

	add_heading(column, "CURSOR", cell_label(planner->cursor).text);
	if (georef_to_geo(world->georef, cell_centre(planner->cursor), &geo))
		pane_print(column->pane, 1, column->y++, ROLE_PLAIN, "%.4f,%.4f", geo.y, geo.x);
	if (raster->layers[LAYER_HEIGHT] != NULL && !isnan(raster->layers[LAYER_HEIGHT][cell]))
		pane_print(column->pane, 1, column->y++, ROLE_PLAIN, "%.0f m, %.0f deg%s%s",
			   raster->layers[LAYER_HEIGHT][cell],
			   raster_slope(raster, world->georef, planner->cursor),
			   raster->biome != NULL && column->pane.width > 26 ? ", " : "",
			   raster->biome != NULL && column->pane.width > 26
				   ? biome_names[raster->biome[cell]]
				   : "");
	if (node != NO_NODE)
		add_penalties(column, node);
	else
		add_text(column, ROLE_ERROR, "blocked");
}

/* The largest terms first, as many as there is room for. */
static void
add_terms(struct column *column, const struct totals *totals, int room)
{
	double above = INFINITY;

	for (; room > 0; room--) {
		int largest = -1;

		for (int term = 0; term < TERM_COUNT; term++)
			if (totals->terms[term] < above &&
			    totals->terms[term] > (largest >= 0 ? totals->terms[largest] : 0))
				largest = term;
		if (largest < 0 || totals->terms[largest] == totals->cost)
			return;
		above = totals->terms[largest];
		add_pair(column, label_format(" %s", term_names[largest]).text,
			 estimate_cost(column->rules, above).text);
	}
}

static void
add_leg(struct column *column, const struct totals *totals, int terms)
{
	add_pair(column, label_length(totals->length).text,
		 estimate_duration(column->rules, totals->duration).text);
	if (totals->ascent + totals->descent > 0)
		add_pair(column, label_format("up %.0f m", totals->ascent).text,
			 label_format("down %.0f", totals->descent).text);
	if (totals->unknown > 0)
		add_pair(column, "unknown",
			 label_format("%.0f%% of it", 100 * totals->unknown / totals->length).text);
	add_pair(column, "cost", estimate_cost(column->rules, totals->cost).text);
	add_terms(column, totals, terms);
}

static void
add_hazards(struct column *column, const struct route *route)
{
	struct text kinds = {0};

	route_list_hazards(route, &kinds);
	if (kinds.count > 0)
		add_text(column, ROLE_ERROR, label_format("care: %s", kinds.at).text);
	text_free(&kinds);
}

static void
add_preview(struct column *column, int terms)
{
	const struct planner *planner = column->planner;
	const struct preview *preview = &planner->preview;
	const struct plan *plan = planner_plan(planner);
	const struct route *route = preview_route(planner);
	const int under = plan_find_at(plan, planner->cursor);

	if (under > 0 && planner->screen == SCREEN_ROUTE) {
		add_heading(column, "LEG TO", plan->waypoints.at[under].name);
		add_leg(column, &plan->waypoints.at[under].leg->totals, terms);
		add_hazards(column, plan->waypoints.at[under].leg);
	} else if (route != NULL) {
		add_heading(column, planner->screen == SCREEN_TRAVEL ? "PATH" : "PREVIEW",
			    planner->screen == SCREEN_TRAVEL
				    ? ""
				    : label_format("from %s", plan->waypoints.at[plan->anchor].name)
					      .text);
		add_leg(column, &route->totals, terms > 2 ? terms : 0);
		add_hazards(column, route);
	} else if (preview->active && preview->route == NULL &&
		   preview_same_field(&preview->wanted, &preview->answered)) {
		add_heading(column, "NO ROUTE", "");
	} else if (preview->active) {
		add_heading(column, planner->screen == SCREEN_TRAVEL ? "PATH" : "PREVIEW", "");
		add_text(column, ROLE_FAINT, "follows the cursor");
	}
}

static void
add_legs(struct column *column, const struct plan *plan)
{
	const struct totals totals = plan_totals(plan);
	const int count = (int)plan->waypoints.count,
		  room = int_max(0, column->pane.height - column->y - 2);
	const int last = int_clamp(plan_tip(plan) + 1, int_min(room + 1, count), count);

	add_heading(column, "PLAN",
		    label_format("%.*s%s", CLIPPED(plan->name, 20),
				 plan_is_stale(plan) ? " (stale)" : "")
			    .text);
	for (int i = int_max(1, last - room); i < last; i++) {
		const struct waypoint *waypoint = &plan->waypoints.at[i];

		pane_put(column->pane, 0, column->y,
			 waypoint->stale     ? '!'
			 : i == plan->anchor ? '-'
					     : ' ',
			 waypoint->stale ? ROLE_ERROR : ROLE_PLAIN);
		add_pair(column, waypoint->name,
			 label_format(
				 "%.8s %5.8s", label_length(waypoint->leg->totals.length).text,
				 estimate_duration(column->rules, waypoint->leg->totals.duration)
					 .text)
				 .text);
	}
	if (count > 2)
		add_pair(column, "all",
			 label_format("%.8s %5.8s", label_length(totals.length).text,
				      estimate_duration(column->rules, totals.duration).text)
				 .text);
}

static void
add_traveller(struct column *column)
{
	const struct document *document = &column->planner->session.document;
	const struct source *source = column->planner->session.map.source;

	if (column->planner->track.route != NULL) {
		add_heading(column, "TRACK", "");
		add_leg(column, &column->planner->track.route->totals, 0);
	}
	EACH (skill, document->settings->skills)
		add_heading(
			column, "SKILL",
			label_format("%.*s %d", CLIPPED(skill->entry.name, 30), skill->level).text);
	if (!isinf(column->rules->range))
		add_heading(column, "RANGE", label_length(column->rules->range).text);
	EACH (trait, document->settings->traits)
		add_heading(column, "TRAIT", *trait);
	if (document->units.count > 1)
		add_heading(column, "UNITS", "");
	for (size_t i = 1; i < document->units.count && column->y < column->pane.height; i++)
		add_pair(column, document->units.at[i].name,
			 unit_state_names[document->units.at[i].state]);
	if (source->assumptions.count > 0)
		add_heading(column, "ASSUMED", "");
	EACH (assumption, source->assumptions)
		add_text(column, ROLE_FAINT, *assumption);
}

/*
 * The preview comes first, and sections keep their places, so that a move of the cursor rewrites
 * little.
 */
void
draw_panel(struct pane pane, const struct planner *planner)
{
	const struct plan *plan = planner_plan(planner);
	const bool tall = pane.height >= 28;
	struct column column = {pane, planner, planner->network.graph->rules, 0};

	add_preview(&column, tall ? 6 : 2);
	column.y = column.y == 0 && plan->finished ? 0 : tall ? 11 : 7;
	column.pane = pane_part(pane, 0, 0, pane.width, column.y + (tall ? 8 : 5));
	add_cursor(&column);
	column.y = int_min(column.y + 1, column.pane.height);
	column.pane = pane;
	if (plan->waypoints.count > 1 || planner->session.document.plans.count > 1) {
		add_legs(&column, plan);
		column.y += tall;
	}
	add_traveller(&column);
}
