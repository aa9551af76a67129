/* inspect.c - a cell's risks, and overriding them. Its state is the channel that is selected. */
#include "screens/screens.h"

static float
base_risk(const struct planner *planner, enum channel channel)
{
	const struct grid *grid = graph_grid(planner->network.graph);

	return graph_risk(
		planner->network.graph, channel,
		lattice_node(&grid->lattice, grid_block(grid, cell_centre(planner->cursor),
							planner->cursor.level)));
}

static int
act(struct call *call, void *state, enum list_action action, int by)
{
	struct planner *planner = call->planner;
	enum channel *channel = state;
	const struct override *override = planner_override_at(planner, planner->cursor);
	const double now = override != NULL && !isnan(override->channels[*channel])
				   ? override->channels[*channel]
				   : base_risk(planner, *channel);
	const char *start = arena_format(&call->session->arena, "override %s %s ",
					 cell_label(planner->cursor).text, channel_names[*channel]);
	const struct label value =
		action == LIST_RESET ? label_format("reset")
				     : label_format("%g", clamp((round(now * 20) + by) / 20, 0, 1));

	if (action == LIST_SELECT)
		*channel = (enum channel)int_clamp((int)*channel + by, 0, CHANNEL_COUNT - 1);
	else if (action == LIST_APPLY)
		prompt_open(&planner->prompt, start);
	else
		return planner_command(
			planner, arena_format(&call->session->arena, "%s%s", start, value.text),
			call->err);
	return 0;
}

static void
draw_risks(struct pane pane, const struct planner *planner, const void *state)
{
	const struct raster *raster = &planner_world(planner)->raster;
	const struct override *override = planner_override_at(planner, planner->cursor);
	struct column column = {pane, 0};
	float risks[CHANNEL_COUNT];

	risks_at(planner->network, planner->cursor, planner_time(planner), risks);
	column_heading(&column, ROLE_KEY, "CELL",
		       label_format("%.20s %s", cell_label(planner->cursor).text,
				    raster->biome != NULL
					    ? biome_names[raster->biome[lattice_node(
						      &raster->lattice, planner->cursor)]]
					    : "")
			       .text);
	column.y++;
	column_pair(&column, "risk", "base   now  adds ");
	for (int i = 0; i < CHANNEL_COUNT; i++)
		column_choice(&column, i == (int)*(const enum channel *)state,
			      override != NULL && !isnan(override->channels[i]), channel_names[i],
			      label_format("%.2f  %.2f %4.0f%%", base_risk(planner, i), risks[i],
					   100 * risk_penalty(planner_rules(planner), i,
							      lanes_of(risks[i]))[0])
				      .text);
	column.y++;
	column_text(&column, ROLE_FAINT,
		    "Base is the terrain's, or your override (*), with any zones. Now adds speed, "
		    "night and weather. Adds is what that puts on the cost of level ground, at "
		    "your appetite.");
}

const struct screen inspect_screen = {
	.title = "INSPECT",
	.keymap = KEYMAP_INSPECT,
	.hints = "next+previous:select, less+more:override, reset:reset, apply:type, undo:undo, "
		 "overlay:overlay, keys:help, back:back",
	.panel = 35,
	.act = act,
	.draw_panel = draw_risks,
};

int
cmd_inspect(struct call *call)
{
	screen_open(call->planner, &inspect_screen, memory_new(1, sizeof(enum channel)));
	return 0;
}
