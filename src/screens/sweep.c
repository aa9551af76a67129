/* sweep.c - choosing when to leave, from the cost at every half hour. */
#include "screens/screens.h"
#include "view/chart.h"

struct departures {
	struct sweep sweep;
	int selected;
};

static int
act(struct call *call, void *state, enum list_action action, int by)
{
	struct departures *departures = state;
	const struct label time = label_time(sweep_time(departures->selected));

	departures->selected = int_clamp(departures->selected + by, 0, SWEEP_TIMES - 1);
	if (action != LIST_APPLY)
		return 0;
	if (planner_command(call->planner, label_format("set journey.depart %.10s", time.text).text,
			    call->err) < 0)
		return -1;
	planner_say(call->planner, "Leaving at %s; r replans for it.", time.text);
	return 0;
}

static void
draw(struct pane pane, const struct planner *planner, void *state)
{
	const struct departures *departures = state;

	pane_print(pane, 1, 0, ROLE_FAINT, "The cost of the best route, by the time of leaving");
	draw_sweep(pane_part(pane, 0, 1, pane.width, pane.height - 1), &departures->sweep,
		   planner->network.clock, departures->selected);
}

const struct screen sweep_screen = {
	.title = "DEPARTURE",
	.keymap = KEYMAP_SWEEP,
	.hints = "less+more:select, apply:leave then, keys:help, back:back",
	.previewing = PREVIEW_NONE,
	.passing = true,
	.act = act,
	.draw = draw,
};

static int
run(struct job *job, struct searcher *searcher, struct error *err)
{
	struct departures *departures = job->payload;
	const int rc = route_sweep(job->network, searcher, &job->request, &departures->sweep, err);

	departures->selected = departures->sweep.best;
	return rc;
}

static int
show(struct planner *planner, struct job *job, struct error *err)
{
	(void)err;
	screen_open(planner, &sweep_screen, job->payload);
	job->payload = NULL;
	return 0;
}

int
cmd_sweep(struct call *call)
{
	struct job *job = job_for_choice(call, "Trying every half hour");

	if (job == NULL)
		return -1;
	job->payload = memory_new(1, sizeof(struct departures));
	job->run = run;
	job->finish = show;
	return job_start(call->planner, job, call->err);
}
