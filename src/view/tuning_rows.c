/* rows.c - the panels that are operated: tuning, the inspector, and the watched search. */
#include "cost/risk.h"
#include "view/panel.h"

static void
draw_row(struct pane pane, int y, bool selected, bool marked, const char *name, const char *value)
{
	const enum role role = selected ? ROLE_SELECTED : marked ? ROLE_HEADING : ROLE_PLAIN;

	pane_fill(pane_part(pane, 0, y, pane.width, 1), ' ', role);
	pane_print(pane, 0, y, role, "%c%s", selected ? '>' : ' ', name);
	pane_print(pane, pane.width - text_width(value) - 2, y, role, " %s%c", value,
		   marked ? '*' : ' ');
}

static void
draw_totals(struct pane pane, int y, const char *when, const struct totals *totals)
{
	if (totals != NULL && totals->length > 0)
		pane_print(pane, 0, y, ROLE_PLAIN, " %-7s %7s %8s %6s", when,
			   label_number(totals->cost).text, label_length(totals->length).text,
			   label_duration(totals->duration).text);
	else
		pane_print(pane, 0, y, ROLE_PLAIN, " %-7s %7s", when, "-");
}

void
draw_tuner(struct pane pane, const struct planner *planner)
{
	enum { ABOVE = 4, HELP_ROWS = 2 };
	const struct tuner *tuner = &planner->tuner;
	const struct route *now = preview_route(planner);
	const int rows = int_max(1, pane.height - ABOVE - HELP_ROWS),
		  count = (int)tuner->rows.count;
	const int top = int_clamp((int)tuner->selected - rows / 2, 0, count - rows);

	pane_print(pane, 0, 0, ROLE_HEADING, " %-7s %7s %8s %6s", "", "cost", "length", "time");
	draw_totals(pane, 1, "before", &tuner->before);
	draw_totals(pane, 2, "after", now != NULL ? &now->totals : NULL);
	if (now != NULL && tuner->before.cost > 0)
		pane_print(pane, 0, 3, ROLE_HEADING, " %-7s %+6.1f%%", "change",
			   100 * (now->totals.cost / tuner->before.cost - 1));
	for (int i = top; i < int_min(count, top + rows); i++) {
		const struct tuning_row *tuning_row = &tuner->rows.at[i];

		draw_row(pane, ABOVE + i - top, (size_t)i == tuner->selected, tuning_row->changed,
			 tuning_row->key,
			 tuning_row->value.text[0] != '\0' ? tuning_row->value.text : "unset");
	}
	pane_wrap(pane_part(pane, 1, ABOVE + rows, pane.width - 1, HELP_ROWS), 0, ROLE_FAINT,
		  tuner->rows.at[tuner->selected].trait != NULL
			  ? "A trait: a named set of biases. fellway config lists them."
			  : tuner->rows.at[tuner->selected].row->help);
}

void
draw_inspector(struct pane pane, const struct planner *planner)
{
	const struct graph *graph = planner->network.graph;
	const struct raster *raster = &graph->world->raster;
	const struct override *override = planner_override_at(planner, planner->cursor);
	const struct cell block = grid_block(&graph->grid, cell_centre(planner->cursor),
					     planner->cursor.level);
	float risks[CHANNEL_COUNT];

	risks_now(planner, planner->cursor, risks);
	pane_print(pane, 0, 0, ROLE_HEADING, "CELL %s %s", cell_label(planner->cursor).text,
		   raster->biome != NULL ? biome_names[raster->biome[lattice_node(&raster->lattice,
										  planner->cursor)]]
					 : "");
	pane_print(pane, 0, 2, ROLE_HEADING, " risk%*s", pane.width - 6, "base   now  adds");
	for (int i = 0; i < CHANNEL_COUNT; i++)
		draw_row(pane, 3 + i, i == (int)planner->inspected,
			 override != NULL && !isnan(override->channels[i]), channel_names[i],
			 label_format(
				 "%.2f  %.2f %4.0f%%",
				 graph_risk(graph, i, lattice_node(&graph->grid.lattice, block)),
				 risks[i],
				 100 * risk_penalty(graph->rules, i, lanes_of(risks[i]))[0])
				 .text);
	pane_wrap(pane_part(pane, 1, 4 + CHANNEL_COUNT, pane.width - 1, pane.height), 0, ROLE_FAINT,
		  "Base is the terrain's, or your override (*), with any zones. Now adds speed, "
		  "night and weather. Adds is what that puts on the cost of level ground, at your "
		  "appetite.");
}

void
draw_watcher(struct pane pane, const struct planner *planner)
{
	const struct watch *watch = &planner->watch;
	const struct field *field = watch->field;
	size_t frontier = 0;
	int y = 2;

	EACH (item, field->queue.heap)
		frontier += item->cost == field_cost(field, item->id);
	pane_print(pane, 0, 0, ROLE_HEADING, "%s",
		   watch->weight == 0	? "DIJKSTRA"
		   : watch->weight <= 1 ? "A*"
					: "WEIGHTED A*");
	draw_row(pane, y++, false, false, "weight", label_format("%.2f", watch->weight).text);
	draw_row(pane, y++, false, false, "nodes a tick", label_format("%d", watch->speed).text);
	draw_row(pane, ++y, false, false, "  explored", label_format("%zu", field->expanded).text);
	pane_put(pane, 1, y++, '-', ROLE_EXPLORED);
	draw_row(pane, y, false, false, "  frontier", label_format("%zu", frontier).text);
	pane_put(pane, 1, y++, 'o', ROLE_FRONTIER);
	draw_row(pane, ++y, false, false, "optimum", label_number(watch->optimum).text);
	if (watch->route == NULL)
		return;
	draw_row(pane, ++y, false, false, "found", label_number(watch->route->totals.cost).text);
	draw_row(pane, ++y, false, false, "over by",
		 label_format("%.1f%%",
			      fmax(0, 100 * (watch->route->totals.cost / watch->optimum - 1)))
			 .text);
}
