#include "search/landmarks.h"

#include <stdlib.h>

#include "search/field.h"

enum {
	FEWEST_LANDMARKS = 16, /* with fewer, sweeping tiles from both ends is quicker */
	MOST_LANDMARKS = 48,
};

struct landmarks {
	const struct graph *graph;
	int count, directions;
	node_id nodes[MOST_LANDMARKS];
	float *costs[MOST_LANDMARKS][2]; /* by direction; one array if symmetric */
};

struct measuring {
	struct landmarks *landmarks;
	struct field **fields; /* by thread */
	struct progress progress;
};

static int
directions_of(const struct graph *graph)
{
	return graph->symmetric ? 1 : 2;
}

int
landmarks_earned(const struct graph *graph, double effort)
{
	/*
	 * Each costs a field or two, and the queries' work falls roughly as
	 * their number rises. Jump points leave them nothing to save.
	 */
	const double worth = graph->uniform
				     ? 0
				     : 1.5 * sqrt(effort / graph->count / directions_of(graph));
	const double room = memory_available() / 4 / sizeof(float) / graph->count /
			    directions_of(graph);
	const int count = (int)fmin(fmin(worth, room), MOST_LANDMARKS);

	return count >= FEWEST_LANDMARKS ? count : 0;
}

/* In each sector round the seed's part of the map, the node furthest out. */
static void
choose_nodes(struct landmarks *landmarks, const struct field *field, int sectors)
{
	const struct graph *graph = landmarks->graph;
	const node_id stride = graph->count / 50000 | 1;
	double furthest[MOST_LANDMARKS] = {0};
	struct box bounds = {0};
	struct vec middle;
	int level;

	for (node_id node = field_next_reached(field, 0); node != NO_NODE;
	     node = field_next_reached(field, node + stride)) {
		const struct cell cell = cell_under(graph_position(graph, node, &level), 0);

		bounds = box_union(bounds, box_spanning(cell, cell));
	}
	middle = (struct vec){(bounds.x0 + bounds.x1) / 2.0, (bounds.y0 + bounds.y1) / 2.0};
	for (node_id node = field_next_reached(field, 0); node != NO_NODE;
	     node = field_next_reached(field, node + stride)) {
		const struct vec away = vec_sub(graph_position(graph, node, &level), middle);
		const double angle = atan2(away.y / (bounds.y1 - bounds.y0),
					   away.x / (bounds.x1 - bounds.x0));
		const int sector = (int)lround((angle / (2 * M_PI) + 1) * sectors) % sectors;

		if (vec_dot(away, away) + 1 > furthest[sector]) {
			furthest[sector] = vec_dot(away, away) + 1;
			landmarks->nodes[sector] = node;
		}
	}
	for (int sector = 0; sector < sectors; sector++)
		if (furthest[sector] > 0)
			landmarks->nodes[landmarks->count++] = landmarks->nodes[sector];
}

static void
flood(struct field *field, const struct graph *graph, node_id source,
      enum search_direction direction, struct progress *progress)
{
	field_start(field, graph, (struct field_setup){.direction = direction});
	field_add_source(field, source);
	field_run(field, NO_NODE, INFINITY, progress);
}

static void
measure_one(void *context, size_t item, int thread)
{
	struct measuring *job = context;
	struct landmarks *landmarks = job->landmarks;
	const struct graph *graph = landmarks->graph;
	const size_t index = item / (size_t)landmarks->directions;
	const enum search_direction direction =
		(enum search_direction)(item % (size_t)landmarks->directions);
	struct field *field = job->fields[thread];
	float *costs;

	if (progress_cancelled(&job->progress))
		return;
	costs = pages_new(graph->count + (size_t)LATTICE_SLACK, sizeof(*costs));
	flood(field, graph, landmarks->nodes[index], direction, &job->progress);
	for (node_id node = 0; node < graph->count; node++)
		costs[node] = field_cost(field, node);
	landmarks->costs[index][direction] = costs;
}

struct landmarks *
landmarks_new(const struct graph *graph, node_id seed, int count, int threads,
	      struct progress *progress)
{
	struct landmarks *landmarks = memory_new(1, sizeof(*landmarks));
	struct measuring job = {landmarks,
				memory_new((size_t)threads, sizeof(struct field *)),
				{.whole = progress}};

	landmarks->graph = graph;
	landmarks->directions = directions_of(graph);
	for (int i = 0; i < threads; i++)
		job.fields[i] = field_new();
	flood(job.fields[0], graph, seed, FORWARD, &job.progress);
	choose_nodes(landmarks, job.fields[0], int_min(count, MOST_LANDMARKS));
	work_share(threads, (size_t)landmarks->count * (size_t)landmarks->directions, measure_one,
		   &job);
	for (int i = 0; i < threads; i++)
		field_free(job.fields[i]);
	free(job.fields);
	if (!progress_cancelled(progress))
		return landmarks;
	landmarks_free(landmarks);
	return NULL;
}

void
landmarks_free(struct landmarks *landmarks)
{
	for (int i = 0; landmarks != NULL && i < landmarks->count; i++) {
		pages_free(landmarks->costs[i][FORWARD]);
		pages_free(landmarks->costs[i][BACKWARD]);
	}
	free(landmarks);
}

enum { SOUNDINGS_ALONG = 4, SOUNDINGS = 3 * SOUNDINGS_ALONG };

/* Nodes along the straight way and to either side, where a search is likely to pass. */
static void
choose_soundings(const struct graph *graph, node_id from, node_id to, node_id nodes[SOUNDINGS])
{
	int level;
	const struct vec end = graph_position(graph, to, &level);
	const struct vec start = graph_position(graph, from, &level);
	const struct vec aside = vec_scale((struct vec){start.y - end.y, end.x - start.x}, 0.1);

	for (int i = 0; i < SOUNDINGS; i++) {
		const int along = i / 3;
		const struct vec at =
			vec_add(vec_between(start, end, (double)along / SOUNDINGS_ALONG),
				vec_scale(aside, i % 3 - 1));
		const node_id node = graph_node_at(graph, cell_under(at, level));

		nodes[i] = node != NO_NODE ? node : from;
	}
}

static struct landmark_bound
bound_of(const struct landmarks *landmarks, int index, node_id to)
{
	const float *costs = landmarks->costs[index / 2][index % landmarks->directions];

	return (struct landmark_bound){costs, index % 2 == FORWARD ? -1 : 1, costs[to]};
}

/* Each bearing is the one that adds most to those before it, over all the soundings. */
struct heuristic
landmarks_heuristic(const struct landmarks *landmarks, node_id from, node_id to)
{
	struct heuristic heuristic = {.graph = landmarks->graph, .has_landmarks = true};
	float bounds[2 * MOST_LANDMARKS][SOUNDINGS] = {{0}}, best[SOUNDINGS] = {0};
	node_id nodes[SOUNDINGS];

	choose_soundings(landmarks->graph, from, to, nodes);
	for (int i = 0; i < 2 * landmarks->count; i++) {
		const struct landmark_bound landmark = bound_of(landmarks, i, to);

		for (int j = 0; j < SOUNDINGS; j++)
			bounds[i][j] = landmark.sign *
				       (landmark.costs[nodes[j]] - landmark.at_goal);
	}
	for (int taken = 0; taken < ACTIVE_LANDMARKS; taken++) {
		float most = 0;
		int chosen = 0;

		for (int i = 0; i < 2 * landmarks->count; i++) {
			float gain = 0;

			for (int j = 0; j < SOUNDINGS; j++)
				gain += bounds[i][j] > best[j] ? bounds[i][j] - best[j] : 0;
			chosen = gain > most ? i : chosen;
			most = fmaxf(most, gain);
		}
		heuristic.landmarks[taken] = bound_of(landmarks, chosen, to);
		for (int j = 0; j < SOUNDINGS; j++)
			best[j] = fmaxf(best[j], bounds[chosen][j]);
	}
	return heuristic;
}
