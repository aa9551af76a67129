/* report.c - commands that only tell. */
#include "commands/handlers.h"
#include "export/json.h"

void
planner_show_json(struct planner *planner, json_t *value)
{
	struct text text = {0};

	json_add_line(&text, value);
	planner_show_text(planner, "JSON", &text, NULL);
}

static int
print_result(struct planner *planner, struct job *job, struct error *err)
{
	const struct map *map = planner->session.map;
	struct text text = {0};

	(void)err;
	if (planner->out != NULL) {
		planner_show_json(
			planner, json_result(&job->result, job->network,
					     (struct timings){map_state(map), job->result.search_ms,
							      job->result.expanded}));
		return 0;
	}

	report_route(&text, job->result.routes[0], job->result.stops.at, job->network, false);
	planner_show_text(planner, "ROUTE", &text, NULL);
	return 0;
}

int
cmd_route(struct call *call)
{
	struct planner *planner = call->planner;
	struct job *job = job_new(planner, "Finding the route");
	int rc;

	if (job_take_stops(job, call, 2) < 0) {
		job_free(job);
		return -1;
	}
	job->searcher = router_for_query(call->session->router, job->network, job->stops.at->cell);
	job->finish = print_result;
	rc = job_start(planner, job, call->err);
	if (rc < 0 && error_is_no_route(call->err) && planner->out != NULL)
		planner_show_json(planner, json_failure(call->err));
	return rc;
}

int
cmd_print(struct call *call)
{
	static const char *const subjects[] = {"plan", "units", "track", NULL};
	struct planner *planner = call->planner;
	const struct document *document = &call->session->document;
	const char *word = text_take_word(&call->rest);
	const int subject = word != NULL && !call_has_more(call) ? word_index(subjects, word) : -1;

	if (subject < 0)
		return call_usage(call);
	if (subject == 0)
		planner_show_json(
			planner, json_plan(document_plan(document), map_world(call->session->map)));
	else if (subject == 1)
		planner_show_json(planner, json_units(document, map_world(call->session->map)));
	else
		planner_show_json(planner, json_track(&planner->track, planner->track_best));
	return 0;
}

int
cmd_info(struct call *call)
{
	struct text text = {0};

	report_map(&text, call->session->map, planner_rules(call->planner));
	planner_show_text(call->planner, "MAP", &text, NULL);
	return 0;
}

int
cmd_legs(struct call *call)
{
	struct planner *planner = call->planner;
	const struct plan *plan = planner_plan(call->planner);
	struct text text = {0};

	if (plan->waypoints.count == 1)
		return error_set(call->err, "the plan has no legs yet; w commits one");

	report_plan(&text, plan, planner->network);
	planner_show_text(planner, "LEGS", &text, NULL);
	return 0;
}
