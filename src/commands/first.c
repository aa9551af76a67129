/* first.c - the command that says who gets there first. */
#include "commands/handlers.h"
#include "export/report.h"

static void
release_race(void *race)
{
	race_release(race);
}

static int
run_race(struct job *job, struct searcher *searcher, struct error *err)
{
	return race_run(job->payload, searcher, err);
}

static int
show_race(struct planner *planner, struct job *job, struct error *err)
{
	struct text text = {0};

	(void)err;
	if (planner->out != NULL) {
		planner_show_json(planner, json_race(job->payload));
		return 0;
	}
	report_race(&text, job->payload);
	planner_show_text(planner, "FIRST", &text, NULL);
	return 0;
}

static int
take_starts(struct call *call, struct race *race)
{
	while (call_has_more(call)) {
		char *ahead = arena_text(call->arena, call->rest);
		const char *word = text_take_word(&ahead);

		if (word != NULL && document_find_unit(&call->session->document, word) == NULL &&
		    race_take_word(race, call->session->document.settings, word)) {
			text_take_word(&call->rest);
			continue;
		}
		ARRAY_PUSH(race->runners, (struct runner){.depart = planner_time(call->planner)});
		if (call_take_stop(call, &ARRAY_LAST(race->runners).start) < 0)
			return -1;
		if (ARRAY_LAST(race->runners).start.name == NULL)
			return call_usage(call);
	}
	return 0;
}

/* With no starts, they are the units. One brings its own mode, unless another is named after it. */
static int
take_runners(struct call *call, struct race *race)
{
	const struct document *document = &call->session->document;

	for (size_t i = 0; !call_has_more(call) && i < document->units.count; i++)
		ARRAY_PUSH(race->runners,
			   (struct runner){.start = {document->units.at[i].cell,
						     .name = document->units.at[i].name},
					   .depart = planner_time(call->planner)});
	if (take_starts(call, race) < 0)
		return -1;
	EACH (runner, race->runners) {
		const struct unit *unit = document_find_unit(document, runner->start.name);

		if (runner->mode == NULL && unit != NULL)
			runner->mode = unit->mode;
		if (map_network(call->session->map, runner->mode, GRAPH_STRATEGIC, &runner->network,
				call->err) < 0)
			return -1;
	}
	return 0;
}

int
cmd_first(struct call *call)
{
	struct job *job = job_new(call->planner, "Finding who is first");
	struct race *race = job->payload = memory_new(1, sizeof(*race));

	job->release = release_race;
	job->run = run_race;
	job->finish = show_race;
	call->arena = &job->arena;
	if (call_take_stop(call, &race->goal) == 0 && take_runners(call, race) == 0)
		return job_start(call->planner, job, call->err);
	job_free(job);
	return -1;
}
