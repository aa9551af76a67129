/* profile.c - the heights along the branch in hand, and the preview beyond it. */
#include <stdlib.h>

#include "view/panel.h"

enum { AXIS = 7, SHORT_CHART = 3 };

/* Routes laid end to end. */
struct section {
	const struct route *parts[2];
	double length, lowest, highest;
	double span; /* metres across the chart */
};

static void
add_part(struct section *section, int index, const struct route *route)
{
	section->parts[index] = route;
	if (route == NULL)
		return;
	section->length += ARRAY_LAST(route->points).distance;
	EACH (point, route->points) {
		section->lowest = fmin(section->lowest, point->height);
		section->highest = fmax(section->highest, point->height);
	}
}

static double
height_along(const struct route *route, double distance)
{
	const struct route_point *low = route->points.at, *high = &ARRAY_LAST(route->points);

	while (high - low > 1) {
		const struct route_point *middle = low + (high - low) / 2;

		if (middle->distance < distance)
			low = middle;
		else
			high = middle;
	}
	return low->height +
	       (high->height - low->height) *
		       clamp((distance - low->distance) / (high->distance - low->distance), 0, 1);
}

/* Each row has two steps: an underscore, then a full mark. */
static void
draw_heights(struct pane chart, const struct section *section)
{
	const double planned = section->parts[0] != NULL
				       ? ARRAY_LAST(section->parts[0]->points).distance
				       : 0;

	for (int x = 0; x < chart.width * section->length / section->span - 0.5; x++) {
		const double distance = (x + 0.5) / chart.width * section->span;
		const bool ahead = section->parts[1] != NULL && distance >= planned;
		const double height = height_along(section->parts[ahead],
						   ahead ? distance - planned : distance);
		const int steps = 1 + (int)clamp((height - section->lowest) /
							 (section->highest - section->lowest) * 2 *
							 chart.height,
						 0, 2 * chart.height - 1);

		for (int y = 0; 2 * y < steps; y++)
			pane_put(chart, x, chart.height - 1 - y,
				 2 * y + 1 == steps ? '_'
				 : ahead	    ? '*'
						    : '#',
				 ROLE_PLAIN);
	}
}

void
draw_profile(struct pane pane, const struct planner *planner)
{
	const struct plan *plan = planner_plan(planner);
	/* Only a taller chart follows the cursor, as that doubles what a move sends. */
	const struct route *preview = pane.height > SHORT_CHART ? preview_route(planner) : NULL;
	const struct pane chart = pane_part(pane, AXIS, 0, pane.width - AXIS - 1, pane.height);
	const int end = preview != NULL ? plan->anchor : plan_tip(plan);
	struct route *planned = preview != NULL && planner->screen != SCREEN_ROUTE
					? NULL
					: plan_route(plan, end);
	struct section section = {.lowest = INFINITY, .highest = -INFINITY};
	waypoint_array line = {0};
	double step;

	add_part(&section, 0, planned);
	add_part(&section, 1, preview);
	if (section.length > 0 && section.lowest <= section.highest) {
		/* With round bounds, a preview that grows a little redraws only its end. */
		step = round_down_neatly(section.length / 3);
		section.span = preview != NULL ? step * ceil(section.length / step)
					       : section.length;
		step = round_down_neatly(fmax(section.highest - section.lowest, 5) / 4);
		section.lowest = step * floor(section.lowest / step);
		section.highest = fmax(step * ceil(section.highest / step), section.lowest + step);
		pane_print(pane, 0, 0, ROLE_PLAIN, "%5.0fm", section.highest);
		pane_print(pane, 0, pane.height - 1, ROLE_PLAIN, "%5.0fm", section.lowest);
		draw_heights(chart, &section);
		plan_line(plan, end, &line);
	} else {
		pane_print(pane, 1, 0, ROLE_FAINT, "Commit a leg, and its heights show here.");
	}
	for (size_t i = 1; planned != NULL && i < line.count; i++) {
		const double share = planned->points.at[planned->arrivals.at[i - 1]].distance /
				     section.span;
		const int x = (int)clamp(share * chart.width, 0, chart.width - 1);

		pane_print(pane_part(chart, x, chart.height - 1, 1, 1), 0, 0, ROLE_WAYPOINT, "%s",
			   plan->waypoints.at[line.at[i]].name);
	}
	route_free(planned);
	free(line.at);
}
