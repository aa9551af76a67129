/* build.c - the map while building. Its state is the corners that are marked, or NULL for none. */
#include <stdlib.h>

#include "screens/screens.h"

int
cmd_mark(struct call *call)
{
	struct planner *planner = call->planner;
	cell_array *marks;

	if (screen_state(planner, &build_screen) == NULL)
		screen_open(planner, &build_screen, memory_new(1, sizeof(*marks)));
	marks = screen_state(planner, &build_screen);
	if (marks->count < LIMIT_LINE / 32)
		ARRAY_PUSH(*marks, planner->cursor);
	planner_say(planner,
		    "Marked. Move to the next corner, then press the key of what to build.");
	return 0;
}

void
planner_take_marks(struct planner *planner, cell_array *cells)
{
	const cell_array *marks = screen_state(planner, &build_screen);

	for (size_t i = 0; marks != NULL && i < marks->count; i++)
		if (lattice_holds(&planner_world(planner)->raster.lattice, marks->at[i]))
			ARRAY_PUSH(*cells, marks->at[i]);
	if (cells->count == 0 || !cell_equal(ARRAY_LAST(*cells), planner->cursor))
		ARRAY_PUSH(*cells, planner->cursor);
	if (marks == NULL)
		return;
	free(marks->at);
	free(planner->screens.at->state);
	planner->screens.at->state = NULL;
}

static void
close_build(struct planner *planner, void *state)
{
	const cell_array *marks = state;

	(void)planner;
	if (marks != NULL)
		free(marks->at);
}

static void
add_marks(struct scene *scene, const struct planner *planner, const void *state)
{
	const cell_array *marks = state;

	if (marks == NULL)
		return;
	scene_line(scene, (struct line){.style = LINE_PREVIEW});
	EACH (mark, *marks) {
		scene_line_to(scene, scene_pixel(scene, cell_centre(*mark)));
		scene_mark_cell(scene, *mark, (struct mark){.kind = MARK_CORNER});
	}
	scene_line_to(scene, scene_pixel(scene, cell_centre(planner->cursor)));
}

const struct screen build_screen = {
	.title = "BUILD",
	.keymap = KEYMAP_BUILD,
	.hints = "mark:corner, wall:wall, floor:floor, water:water, road:road, link:stairs, "
		 "demolish:demolish, zone:zone, circle:circle, unzone:unzone, undo:undo, "
		 "left+down+up+right:move, level-up+level-down:level, replan:replan, "
		 "inspect:risks, keys:help, cancel:back",
	.previewing = PREVIEW_NONE,
	.close = close_build,
	.add_to_scene = add_marks,
};
