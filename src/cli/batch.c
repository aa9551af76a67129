/*
 * batch.c - fellway batch: queries are read, answered on every core and printed, a round at a time.
 */
#include <stdlib.h>

#include "cli/cli.h"
#include "cli/meter.h"
#include "export/json.h"
#include "io/file.h"
#include "vectors/query_line.h"

enum {
	READ_AHEAD = 8192, /* queries held at once */
	/* A round's answers are printed together, so it aims to last about this long. */
	ROUND_MS = 400,
	INPUT_TIMEOUT_MS = 50,
};

struct batch_line {
	const struct stop *stops;
	size_t count;
	bool bad; /* its line could not be understood, and answer says why */
	struct text answer;
};

struct batch {
	const struct options *options;
	struct session *session;
	struct network network;
	struct team *team;

	struct line_reader reader;
	bool ended;
	struct arena arena;
	ARRAY(struct batch_line) lines;
	size_t first; /* of the round under way */
	size_t round, read, answered, bad;
	struct meter meter;
};

static int
parse_line(struct batch *batch, char *line, point_array *points, struct batch_line *query,
	   struct error *err)
{
	struct stop *stops;

	if (query_line_parse(arena_text(&batch->arena, line),
			     map_world(batch->session->map)->georef, points, err) < 0)
		return -1;
	query->stops = stops = arena_new(&batch->arena, points->count, sizeof(*stops));
	for (; query->count < points->count; query->count++)
		if (session_locate(batch->session, points->at[query->count], &stops[query->count],
				   err) < 0)
			return -1;
	return 0;
}

/* Stops early when no more input is waiting, so that a program can converse with a batch. */
static int
read_ahead(struct batch *batch, struct error *err)
{
	point_array points = {0};
	enum line_result result;

	arena_free(&batch->arena);
	batch->lines.count = 0;
	do {
		struct batch_line query = {0};
		char *line;

		result = line_reader_next(&batch->reader, &line, err);
		query.bad = result == LINE_BAD;
		if (result == LINE_READ && parse_line(batch, line, &points, &query, err) < 0)
			query.bad = error_locate(err, batch->reader.origin) < 0;
		if (query.bad)
			json_add_line(&query.answer, json_failure(err));
		if (query.bad || query.count > 0)
			ARRAY_PUSH(batch->lines, query);
		batch->bad += query.bad;
		batch->ended = result >= LINE_FAILED;
	} while (!batch->ended && batch->lines.count < READ_AHEAD &&
		 line_reader_is_ready(&batch->reader,
				      batch->lines.count > 1 ? INPUT_TIMEOUT_MS : 0));
	batch->read += batch->lines.count;
	free(points.at);
	return result == LINE_FAILED ? -1 : 0;
}

static json_t *
answer_one(const struct batch *batch, struct searcher *searcher, const struct batch_line *query)
{
	struct route_request request = route_request_for(batch->network, query->stops,
							 query->count);
	struct route_result answer = {0};
	struct measure measure = {0};
	struct error err;
	json_t *reply;
	bool exact = false;
	int rc;

	request.snap = batch->options->snap;
	rc = batch->options->cells
		     ? route_find(batch->network, searcher, &request, &answer, &err)
		     : route_measure(batch->network, searcher, &request, &measure, &exact, &err);
	if (answer.count > 0) {
		measure = (struct measure){.cost = answer.routes[0]->totals.cost,
					   .length = answer.routes[0]->totals.length,
					   .seconds = answer.routes[0]->totals.duration};
		exact = answer.routes[0]->exact;
	}
	reply = rc < 0 ? json_failure(&err)
		       : json_pack("{sssosososb}", "status", "ok", "cost",
				   json_measure(measure.cost), "length_m",
				   json_measure(measure.length), "duration_s",
				   json_measure(measure.seconds), "exact", exact);
	if (answer.count > 0)
		json_object_set_new(
			reply, "cells",
			json_route_cells(answer.routes[0], graph_world(batch->network.graph)));
	if (answer.count > 0 &&
	    graph_rules(batch->network.graph)->settings->grid.neighbours == NEIGHBOURS_ANY)
		json_object_set_new(
			reply, "line",
			json_route_line(answer.routes[0], graph_world(batch->network.graph)));
	route_result_release(&answer);
	return reply;
}

static void
answer_item(void *context, size_t item, struct searcher *searcher)
{
	struct batch *batch = context;
	struct batch_line *query = &batch->lines.at[batch->first + item];

	if (!query->bad)
		json_add_line(&query->answer, answer_one(batch, searcher, query));
}

/* Files often begin with their easiest queries, so the need to prepare is reviewed as they double.
 */
static size_t
next_review(size_t answered)
{
	size_t review = TRIAL_QUERIES;

	while (review < answered)
		review *= 2;
	return review;
}

static int
answer_round(struct batch *batch, struct error *err)
{
	const size_t left = batch->lines.count - batch->first;
	const size_t until_review = next_review(batch->answered + 1) - batch->answered;
	const size_t wanted = until_review < batch->round || batch->answered < TRIAL_QUERIES
				      ? until_review
				      : batch->round;
	const size_t count = wanted < left ? wanted : left;
	const int threads = batch->options->launch.threads;
	const struct batch_line *next = &batch->lines.at[batch->first];
	struct text text = {0};
	double began;
	int rc;

	/* Only at places fixed by the input, so that the same command gives the same routes. */
	if ((batch->first == 0 || batch->answered == next_review(batch->answered)) && !next->bad) {
		meter_show(&batch->meter, "preparing");
		team_expect(batch->team, batch->read, next->stops->cell);
	}
	began = work_now_ms();
	team_answer(batch->team, count, answer_item, batch);
	batch->round = (size_t)clamp((double)count * ROUND_MS / (work_now_ms() - began),
				     4 * threads, 16.0 * (double)count);
	for (size_t i = batch->first; i < batch->first + count; i++) {
		text_add_bytes(&text, batch->lines.at[i].answer.at,
			       batch->lines.at[i].answer.count);
		text_free(&batch->lines.at[i].answer);
	}
	batch->first += count;
	batch->answered += count;
	meter_clear(&batch->meter);
	rc = cli_print(&text, err);
	meter_show(&batch->meter, "%zu of %zu%s answered", batch->answered, batch->read,
		   batch->ended ? "" : " or more");
	text_free(&text);
	return rc;
}

static int
answer_all(struct batch *batch, struct error *err)
{
	struct error unread;
	int reading = 0, rc = 0;

	while (rc == 0 && !batch->ended) {
		reading = read_ahead(batch, &unread);
		for (batch->first = 0; rc == 0 && batch->first < batch->lines.count;)
			rc = answer_round(batch, err);
	}
	meter_clear(&batch->meter);
	if (rc == 0 && reading < 0)
		*err = unread;
	if (rc == 0 && reading == 0 && batch->bad > 0)
		return error_set(err,
				 "%s: %zu of %zu lines could not be read; their answers say why",
				 batch->reader.origin.file, batch->bad, batch->read);
	return rc < 0 ? rc : reading;
}

int
cli_batch(const struct options *options, struct session *session, struct error *err)
{
	struct batch batch = {.options = options, .session = session};
	int rc;

	if (options->arguments.count != 1)
		return error_set(err, "batch takes one file of queries, or - for standard input");
	if (line_reader_open(&batch.reader, options->arguments.at[0], err) < 0)
		return -1;

	rc = cli_load(session, NULL, 2, &batch.network, err);
	if (rc == 0) {
		batch.team = team_new(session->map, batch.network);
		rc = answer_all(&batch, err);
		team_free(batch.team);
	}

	EACH (query, batch.lines)
		text_free(&query->answer);
	free(batch.lines.at);

	arena_free(&batch.arena);
	line_reader_close(&batch.reader);
	return rc;
}
