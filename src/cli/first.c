/* first.c - fellway first. */
#include <stdlib.h>

#include "cli/cli.h"
#include "export/export.h"
#include "export/json.h"
#include "export/report.h"

static int
add_runner(struct race *race, struct session *session, struct point point, struct error *err)
{
	ARRAY_PUSH(race->runners,
		   (struct runner){.depart = map_gazetteer(session->map).settings->journey.depart});
	return session_locate(session, point, &ARRAY_LAST(race->runners).start, err);
}

/* With no starts after the goal, they are the points of the files. */
static int
read_race(const struct options *options, struct session *session, struct race *race,
	  struct error *err)
{
	struct point point = {0};
	point_list filed;
	size_t next = 0;

	if (cli_read_points(options, session, &filed, err) < 0)
		return -1;
	if (options->arguments.count > 0 &&
	    (cli_take_point(options, &next, filed, &session->arena, &point, err) < 0 ||
	     session_locate(session, point, &race->goal, err) < 0))
		return -1;
	for (size_t i = 0; next > 0 && next == options->arguments.count && i < filed.count; i++)
		if ((point.name == NULL || filed.at[i].name != point.name) &&
		    add_runner(race, session, filed.at[i], err) < 0)
			return -1;
	while (next < options->arguments.count) {
		if (race_take_word(race, map_gazetteer(session->map).settings,
				   options->arguments.at[next]))
			next++;
		else if (cli_take_point(options, &next, filed, &session->arena, &point, err) < 0 ||
			 add_runner(race, session, point, err) < 0)
			return -1;
	}
	if (race->runners.count == 0)
		return error_set(err,
				 "give the place to get to, and then each start with any mode and "
				 "time; as in: fellway first 40,50 10,10 vehicle 09:30 70,20");
	return 0;
}

static int
write_routes(const struct options *options, struct session *session, const struct race *race,
	     struct network network, struct error *err)
{
	struct export export = {network, .inputs = session_inputs(session, false),
				.level = race->goal.cell.level,
				.time = graph_rules(network.graph)->settings->journey.depart};
	int rc = 0;

	EACH (runner, race->runners) {
		ARRAY_PUSH(export.points, runner->start);
		if (runner->route != NULL)
			ARRAY_PUSH(export.lines, (struct export_line){runner->start.name,
								      runner->route, runner->ends});
	}
	ARRAY_PUSH(export.points, race->goal);
	for (size_t i = 0; i < options->outputs.count && rc == 0 && export.lines.count > 0; i++)
		rc = export_write(&export, CONTENT_ROUTES, options->outputs.at[i], err);
	free(export.points.at);
	free(export.lines.at);
	return rc;
}

static int
answer(const struct options *options, struct session *session, struct race *race, struct text *text,
       struct error *err)
{
	struct network network;

	if (read_race(options, session, race, err) < 0 ||
	    cli_load(session, NULL, 2, &network, err) < 0)
		return -1;
	EACH (runner, race->runners)
		if (map_network(session->map, runner->mode, GRAPH_STRATEGIC, &runner->network,
				err) < 0)
			return -1;
	if (race_run(race, router_searcher(session->router), err) < 0 ||
	    write_routes(options, session, race, network, err) < 0)
		return -1;
	if (options->json)
		json_add_line(text, json_race(race));
	else
		report_race(text, race);
	if (cli_print(text, err) < 0)
		return -1;
	EACH (runner, race->runners)
		if (runner->route != NULL)
			return 0;
	return error_as(err, ERROR_CUT_OFF, "nobody can get to %s", race->goal.name);
}

int
cli_first(const struct options *options, struct session *session, struct error *err)
{
	struct race race = {.snap = options->snap};
	struct text text = {0};
	const int rc = answer(options, session, &race, &text, err);

	text_free(&text);
	race_release(&race);
	return rc;
}
