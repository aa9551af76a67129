#include "search/query.h"

#include <stdlib.h>

#include "search/shorten_free_runs.h"
#include "search/subgoals.h"

void
searcher_init(struct searcher *searcher)
{
	*searcher = (struct searcher){
		.fields = {field_new(), field_new()},
		.jumper = jumper_new(),
		.regions = regions_new(),
	};
}

void
searcher_release(struct searcher *searcher)
{
	field_free(searcher->fields[FORWARD]);
	field_free(searcher->fields[BACKWARD]);
	jumper_free(searcher->jumper);
	subgoal_search_release(&searcher->subgoal_search);
	regions_free(searcher->regions);
	*searcher = (struct searcher){0};
}

static struct field *
start(struct searcher *searcher, const struct query *query, struct field_setup setup)
{
	struct field *field = searcher->fields[setup.direction];

	setup.range = query->range;
	setup.threads = searcher->threads;
	setup.surcharge = query->surcharge;
	field_start(field, query->graph, setup);
	field_add_source(field, setup.direction == FORWARD ? query->from : query->to);
	return field;
}

static bool
run(struct searcher *searcher, struct field *field, node_id goal, float limit)
{
	const bool done = field_run(field, goal, limit, searcher->progress);

	searcher->expanded += field->expanded;
	return done;
}

/* Whether a field has been started, on the graph as it is, just as this query would start it. */
static bool
is_begun(const struct field *field, const struct query *query, node_id source)
{
	const struct field_setup *setup = &field->setup;

	return field->version == query->graph->version && field->sources.count == 1 &&
	       *field->sources.at == source && setup->heuristic == NULL &&
	       setup->surcharge == NULL && query->surcharge == NULL && !disc_limits(setup->range) &&
	       !disc_limits(query->range);
}

bool
query_flood(struct searcher *searcher, const struct query *query, enum search_direction direction,
	    node_id goal, float limit)
{
	struct field *field = searcher->fields[direction];

	if (field->setup.direction == direction &&
	    is_begun(field, query, direction == FORWARD ? query->from : query->to))
		field_go_alone(field);
	else
		start(searcher, query, (struct field_setup){.direction = direction});
	return run(searcher, field, goal, limit);
}

static enum finding
finish(struct searcher *searcher, struct field *field, node_id goal, struct node_path *path)
{
	if (!run(searcher, field, goal, INFINITY))
		return CANCELLED;
	if (isinf(field_cost(field, goal)))
		return NOT_FOUND;
	node_path_clear(path);
	field_trace(field, goal, path);
	return FOUND;
}

static enum finding
from_one_end(struct searcher *searcher, const struct query *query,
	     const struct heuristic *heuristic, struct node_path *path)
{
	return finish(searcher,
		      start(searcher, query, (struct field_setup){.heuristic = heuristic}),
		      query->to, path);
}

/* Free steps can leave the two halves crossing before they meet. */
static void
cut_loop(struct node_path *path)
{
	struct hash seen = {0};
	size_t kept = 0;

	EACH (node, path->nodes) {
		uint32_t *earlier = hash_at(&seen, *node);

		if (*earlier != 0 && *earlier <= kept && path->nodes.at[*earlier - 1] == *node)
			kept = *earlier - 1;
		path->nodes.at[kept++] = *node;
		*earlier = (uint32_t)kept;
	}
	path->nodes.count = kept;
	hash_free(&seen);
}

static enum finding
from_both_ends(struct searcher *searcher, const struct query *query, struct node_path *path)
{
	struct field *ahead = start(searcher, query,
				    (struct field_setup){.rival = searcher->fields[BACKWARD]});
	struct field *behind = start(searcher, query,
				     (struct field_setup){.direction = BACKWARD, .rival = ahead});
	const struct field *met;
	bool going = true;

	/* Any way still unseen costs at least the two floors together. */
	while (going && !progress_cancelled(searcher->progress)) {
		going = field_advance(ahead->expanded <= behind->expanded ? ahead : behind) &&
			field_floor(ahead) + field_floor(behind) <
				fminf(ahead->meeting_cost, behind->meeting_cost);
		progress_report(searcher->progress,
				(double)(ahead->expanded + behind->expanded) / query->graph->count);
	}
	searcher->expanded += ahead->expanded + behind->expanded;
	met = ahead->meeting_cost <= behind->meeting_cost ? ahead : behind;
	if (going || met->meeting == NO_NODE)
		return going ? CANCELLED : NOT_FOUND;
	field_trace_through(ahead, behind, met->meeting, path);
	cut_loop(path);
	return FOUND;
}

static bool
jump(struct searcher *searcher, const struct query *query, struct node_path *path)
{
	if (searcher->subgoals != NULL)
		return subgoals_find(searcher->subgoals, &searcher->subgoal_search, query->from,
				     query->to, path, &searcher->expanded);
	return jumper_find(searcher->jumper, query->graph, query->from, query->to, path,
			   &searcher->expanded);
}

static enum finding
find_exactly(struct searcher *searcher, const struct query *query, struct node_path *path)
{
	const struct graph *graph = query->graph;
	struct heuristic heuristic;

	if (graph->uniform && !disc_limits(query->range))
		return jump(searcher, query, path) ? FOUND : NOT_FOUND;
	if (searcher->landmarks != NULL)
		heuristic = landmarks_heuristic(searcher->landmarks, query->from, query->to);
	else if (graph->uniform)
		heuristic = heuristic_by_distance(graph, query->to, 1);
	else
		return from_both_ends(searcher, query, path);
	return from_one_end(searcher, query, &heuristic, path);
}

static enum finding
by_flow(struct searcher *searcher, const struct query *query, struct node_path *path)
{
	struct field *field = searcher->fields[BACKWARD];

	if (!query_flood(searcher, query, BACKWARD, query->from, INFINITY))
		return CANCELLED;
	if (isinf(field_cost(field, query->from)))
		return NOT_FOUND;
	node_path_clear(path);
	field_trace(field, query->from, path);
	return FOUND;
}

static enum finding
find_by_method(struct searcher *searcher, const struct query *query, struct node_path *path)
{
	struct heuristic heuristic;

	/* Every short cut rests on bounds that hold only for the graph's own penalties. */
	if (query->surcharge != NULL && query->method != METHOD_DIJKSTRA)
		return from_both_ends(searcher, query, path);
	switch (query->method) {
	case METHOD_DIJKSTRA:
		return from_one_end(searcher, query, NULL, path);
	case METHOD_ASTAR:
		heuristic = heuristic_by_distance(query->graph, query->to, 1);
		return from_one_end(searcher, query, &heuristic, path);
	case METHOD_FLOW:
		return by_flow(searcher, query, path);
	case METHOD_REGIONS:
	case METHOD_AUTO:
		break;
	}
	return find_exactly(searcher, query, path);
}

enum finding
query_find(struct searcher *searcher, const struct query *query, struct node_path *path)
{
	const enum finding finding = find_by_method(searcher, query, path);

	if (finding == FOUND && query->surcharge == NULL)
		shorten_free_runs(query->graph, query->range, path);
	return finding;
}
