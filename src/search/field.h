/*
 * field.h - the cheapest cost between some sources and every node.
 *
 * This is the one search: Dijkstra's, or A* when given a heuristic. It can be left
 * at any bucket and taken up again.
 */
#ifndef SEARCH_FIELD_H
#define SEARCH_FIELD_H

#include "search/heuristic.h"
#include "search/node_path.h"
#include "search/queue.h"

enum {
	/* A parent is the direction that a node was reached along, or one of these. */
	PARENT_ARC = DIR_COUNT,
	PARENT_NONE,
	TOUCH_SHIFT = 8, /* nodes are marked for clearing in blocks of 256 */
	FIELD_INFINITY = 0x7f800000,
	FIELD_BYTES = sizeof(float) + 1, /* for each node: a cost and a parent */
};

struct field_setup {
	enum search_direction direction; /* BACKWARD gives costs to the sources */
	struct disc range; /* a radius of 0 or infinity is no limit */
	const struct heuristic *heuristic; /* or NULL; borrowed */
	const struct surcharge *surcharge; /* likewise */
	/* A search from the other end, or NULL: meetings with it are noted. */
	const struct field *rival;
	bool stepwise; /* one node at a time, and marked as explored */
};

struct field {
	const struct graph *graph;
	struct field_setup setup;
	bool finished;
	size_t expanded;
	float meeting_cost;
	node_id meeting;

	/* Each float's bits, XOR those of infinity: zeroed memory is unreached. */
	float *costs;
	uint8_t *parents, *touched, *explored;
	struct hash via; /* for PARENT_ARC, the node before */
	size_t capacity;
	uint64_t sampled_version;
	float sampled_width;
	struct queue queue;
};

struct field *field_new(void);
/* Accepts NULL. */
void field_free(struct field *field);
/* What starting it on a graph would add to the memory that it holds. */
double field_bytes_wanted(const struct field *field, const struct graph *graph);

/* Forgets the last search, in time that follows its size. Borrows graph. */
void field_start(struct field *field, const struct graph *graph, struct field_setup setup);
void field_add_source(struct field *field, node_id node);
/* Keeps the search out of a node that it has not reached. */
void field_fence(struct field *field, node_id node);

/* Drains one bucket, or takes one node if stepwise. False when none is left. */
bool field_advance(struct field *field);

/*
 * Goes on until goal's cost is final, all costs up to limit are, or nothing is
 * left. goal may be NO_NODE. False if cancelled.
 */
bool field_run(struct field *field, node_id goal, float limit, struct progress *progress);

/* Turns a cost into what costs holds for it, and back. */
INLINE float
field_flip(float value)
{
	uint32_t bits;

	memcpy(&bits, &value, sizeof(bits));
	bits ^= FIELD_INFINITY;
	memcpy(&value, &bits, sizeof(value));
	return value;
}

/* The least found so far; infinite for a node that has not been reached. */
static inline float
field_cost(const struct field *field, node_id node)
{
	const float cost = field_flip(field->costs[node]);

	return cost < 0 ? INFINITY : cost;
}

bool field_is_final(const struct field *field, node_id node);

static inline bool
field_has_range(const struct field *field)
{
	return field->setup.range.radius > 0 && !isinf(field->setup.range.radius);
}

static inline bool
field_in_range(const struct field *field, node_id node)
{
	return !field_has_range(field) || disc_holds(field->setup.range, field->graph->grid.georef,
						     graph_nominal_position(field->graph, node));
}

/* The next node towards a source, from one that was reached; or NO_NODE. */
static inline node_id
field_parent(const struct field *field, node_id node)
{
	const uint8_t parent = field->parents[node];

	if (parent < PARENT_ARC)
		return node - (node_id)field->graph->grid.offsets[parent];
	return parent == PARENT_ARC ? hash_get(&field->via, node) : NO_NODE;
}

/* Appends the way between node and its source, in the order of travel. */
void field_trace(const struct field *field, node_id node, struct node_path *path);
/* Overwrites path with the way through a node that both fields reached. */
void field_trace_through(const struct field *forward, const struct field *backward, node_id node,
			 struct node_path *path);

/* The first node from this one on that was reached, or NO_NODE. */
node_id field_next_reached(const struct field *field, node_id node);

/* For field.c: expands entries of the current bucket. */
void field_relax(struct field *field, const struct queued *entries, size_t count);

#endif
