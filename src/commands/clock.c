/* clock.c - commands that step the units, and play or scrub the clock. */

#include "commands/handlers.h"

enum { MOST_STEPS = 10000000 };

static int
take_steps(struct call *call, double steps)
{
	for (int step = 0, taken = 0, busy = 1; step < steps && busy > 0; step++) {
		if ((busy = play_step(call->planner, call->err)) < 0)
			return -1;
		if (progress_cancelled(call->session->progress))
			return error_cancelled(call->err);
		progress_report(call->session->progress, step / steps);
		taken += busy;
		if (taken > MOST_STEPS)
			return error_set(call->err,
					 "that is over %d steps in all; take fewer at a time",
					 MOST_STEPS);
	}
	return 0;
}

int
cmd_step(struct call *call)
{
	const char *word = text_take_word(&call->rest);
	double steps = call->count;
	int rc;

	if (word != NULL &&
	    (!number_take(&word, &steps) || *word != '\0' || steps < 0 || steps != floor(steps)))
		return call_usage(call);
	/* Or the progress shown would be that of each unit's own search. */
	router_watch(call->session->router, NULL);
	rc = take_steps(call, steps);
	router_watch(call->session->router, call->session->progress);
	return rc;
}

int
cmd_play(struct call *call)
{
	struct planner *planner = call->planner;
	const struct document *document = &call->session->document;
	const struct plan *plan = document_plan(document);

	if (planner->playing) {
		planner->playing = false;
		return 0;
	}
	/* From the beginning again, if it has run to the end. */
	if (any_unit_is_busy(document))
		planner->scrub = 0;
	else if (planner_screen(planner)->tick == NULL &&
		 planner_time(planner) >=
			 plan_arrival(plan, plan_tip(plan), planner->network.graph))
		planner->scrub = -document->elapsed;
	planner->played = 0;
	play_start(planner);
	return 0;
}

static void
look_at(struct planner *planner, double time)
{
	const struct document *document = &planner->session.document;

	planner->scrub = clamp(time, 0, 365.0 * DAY) - document->settings->journey.depart -
			 document->elapsed;
	planner->playing = false;
}

int
cmd_scrub(struct call *call)
{
	look_at(call->planner, (round(planner_time(call->planner) / SCRUB_SECONDS) +
				call->command->argument * call->count) *
				       SCRUB_SECONDS);
	return 0;
}

int
cmd_time(struct call *call)
{
	const char *text = call_take_rest(call);
	struct quantity time;

	if (text == NULL)
		return call_usage(call);
	if (quantity_parse(text, DIMENSION_TIME, &time, call->err) < 0)
		return -1;
	look_at(call->planner, time.value);
	return 0;
}
