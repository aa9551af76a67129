/* screen.c - the stack of open screens. */
#include <stdlib.h>

#include "planner/planner.h"

/* It is off the stack first, since closing may change the work. */
static void
close_at(struct planner *planner, size_t index)
{
	const struct open_screen open = planner->screens.at[index];

	memmove(planner->screens.at + index, planner->screens.at + index + 1,
		(--planner->screens.count - index) * sizeof(open));
	planner->playing &= open.screen->tick == NULL;
	if (open.screen->close != NULL)
		open.screen->close(planner, open.state);
	free(open.state);
}

void
screens_close(struct planner *planner, size_t kept)
{
	while (planner->screens.count > kept)
		close_at(planner, planner->screens.count - 1);
}

void
screen_open(struct planner *planner, const struct screen *screen, void *state)
{
	if (screen->covers)
		screens_close(planner, planner->screens.count - planner_screen(planner)->covers);
	else
		screens_close(planner, 1);
	if (screen->keymap <= KEYMAP_BUILD)
		screens_close(planner, 0);
	else
		planner->playing &= screen->tick == NULL && planner_screen(planner)->tick == NULL;
	ARRAY_PUSH(planner->screens, (struct open_screen){screen, state});
}

void
screens_refresh(struct planner *planner, bool changed)
{
	for (size_t i = planner->screens.count; i-- > 0;) {
		const struct open_screen open = planner->screens.at[i];

		if (changed && open.screen->passing)
			close_at(planner, i);
		else if (open.screen->refresh != NULL)
			open.screen->refresh(planner, open.state);
	}
}

void *
screen_state(const struct planner *planner, const struct screen *screen)
{
	EACH (open, planner->screens)
		if (open->screen == screen)
			return open->state;
	return NULL;
}
