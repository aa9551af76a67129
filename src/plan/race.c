#include "plan/race.h"

#include <stdlib.h>

bool
race_take_word(struct race *race, const struct settings *settings, const char *word)
{
	struct quantity time;
	struct error unread;

	if (race->runners.count == 0)
		return false;
	EACH (mode, settings->define.modes) {
		if (text_same(mode->entry.name, word) && ARRAY_LAST(race->runners).mode == NULL) {
			ARRAY_LAST(race->runners).mode = mode->entry.name;
			return true;
		}
	}
	if (strchr(word, ':') == NULL || quantity_parse(word, DIMENSION_TIME, &time, &unread) < 0)
		return false;
	ARRAY_LAST(race->runners).depart = time.value;
	return true;
}

static int
run_one(struct race *race, struct runner *runner, struct searcher *searcher, struct error *err)
{
	const struct stop ends[] = {runner->start, race->goal};
	const struct georef *georef = graph_world(runner->network.graph)->georef;
	struct route_request request = route_request_for(runner->network, ends, 2);
	struct route_result result = {0};
	int rc;

	request.depart = runner->depart;
	request.snap = race->snap;
	request.budget = budget_none();
	rc = route_find(runner->network, searcher, &request, &result, err);
	if (rc == 0) {
		runner->route = route_keep(&race->arena, result.routes[0]);
		memcpy(runner->ends, result.stops.at, sizeof(runner->ends));
		runner->short_by = stop_astray(&runner->ends[0], georef) +
				   stop_astray(&runner->ends[1], georef);
	} else if (error_is_no_route(err)) {
		runner->why_not = arena_text(&race->arena, err->text);
		rc = 0;
	}
	route_result_release(&result);
	return rc;
}

static int
compare_runners(const void *one, const void *other)
{
	const struct runner *a = one, *b = other;
	const double keys[][2] = {{a->route == NULL, b->route == NULL},
				  {a->short_by > 0, b->short_by > 0},
				  {runner_arrival(a), runner_arrival(b)},
				  {(double)a->index, (double)b->index}};

	for (size_t i = 0; i < COUNT_OF(keys); i++)
		if (keys[i][0] != keys[i][1])
			return keys[i][0] < keys[i][1] ? -1 : 1;
	return 0;
}

int
race_run(struct race *race, struct searcher *searcher, struct error *err)
{
	EACH (runner, race->runners) {
		runner->index = (size_t)(runner - race->runners.at);
		if (run_one(race, runner, searcher, err) < 0)
			return -1;
	}
	qsort(race->runners.at, race->runners.count, sizeof(*race->runners.at), compare_runners);
	return 0;
}

void
race_release(struct race *race)
{
	free(race->runners.at);
	arena_free(&race->arena);
}
