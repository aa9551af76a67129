/* plan_profile.c - what the profile shows: the branch in hand, and the preview beyond it. */
#include <stdlib.h>

#include "screens/screens.h"
#include "view/chart.h"

enum { SHORT_CHART = 3 };

/* Metres along a route to its nearest point, if that is within a character or two; else NaN. */
static double
distance_at_cursor(const struct planner *planner, const struct route *route)
{
	const struct vec cursor = viewport_screen(&planner->viewport, cell_centre(planner->cursor));
	double least = 2, distance = NAN;

	for (size_t i = 1; route != NULL && i < route->points.count; i++) {
		const struct route_point *to = &route->points.at[i];
		const struct vec a = viewport_screen(&planner->viewport, to[-1].at),
				 b = viewport_screen(&planner->viewport, to->at);
		const double share = segment_nearest(a, b, cursor);
		const struct vec away = vec_sub(vec_between(a, b, share), cursor);

		if (hypot(away.x, CELL_ASPECT * away.y) < least &&
		    to->level == planner->cursor.level) {
			least = hypot(away.x, CELL_ASPECT * away.y);
			distance = to[-1].distance + share * (to->distance - to[-1].distance);
		}
	}
	return distance;
}

static bool
draw_branch(struct pane pane, const struct plan *plan, int end, struct section section)
{
	waypoint_array line = {0};
	uint32_t *symbols;
	bool drawn;

	plan_line(plan, end, &line);
	section.symbols = symbols = memory_new(line.count, sizeof(*symbols));
	for (size_t i = 1; i < line.count; i++)
		symbols[i - 1] = waypoint_symbol(plan->waypoints.at[line.at[i]].name,
						 (size_t)line.at[i]);
	drawn = draw_profile(pane, &section);
	free(symbols);
	free(line.at);
	return drawn;
}

bool
draw_plan_profile(struct pane pane, const struct planner *planner)
{
	const struct plan *plan = planner_plan(planner);
	/* Only a taller chart follows the preview, as that doubles what a move sends. */
	const struct route *preview = pane.height > SHORT_CHART ? planner_preview(planner) : NULL;
	const bool joined = planner_screen(planner) == &route_screen;
	int end = plan_tip(plan);
	struct route *planned = plan_route(plan, end, planner->network.graph);
	const double focus = distance_at_cursor(planner, planned);
	bool drawn;

	if (planner->track.route != NULL && (planned == NULL || plan->sample)) {
		drawn = draw_profile(
			pane, &(struct section){
				      planner->track.route,
				      .focus = distance_at_cursor(planner, planner->track.route)});
	} else if (preview == NULL && planner->screens.at->screen == &travel_screen) {
		drawn = false;
	} else if (preview == NULL || (joined && !isnan(focus))) {
		drawn = draw_branch(pane, plan, end, (struct section){planned, .focus = focus});
	} else {
		route_free(planned);
		end = joined ? plan->anchor : 0;
		planned = plan_route(plan, end, planner->network.graph);
		drawn = draw_branch(pane, plan, end,
				    (struct section){planned, preview, .focus = NAN});
	}
	route_free(planned);
	return drawn;
}
