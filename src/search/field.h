/*
 * field.h - the cheapest cost between some sources and every node.
 *
 * A field is its costs, and a frontier of the nodes whose steps have yet to be taken. That is held
 * in a bucket queue (Dijkstra's search, or A*) while it is narrow, and as tiles to be swept while
 * it is wide. Both reach the one fixed point, to the bit, so a field changes between them as it
 * goes, and can be left and taken up again. No parents are kept: they follow from the costs.
 */
#ifndef SEARCH_FIELD_H
#define SEARCH_FIELD_H

#include "search/heuristic.h"
#include "search/node_path.h"
#include "search/queue.h"
#include "search/tiles.h"

enum {
	TOUCH_SHIFT = 8, /* nodes are marked for clearing in blocks of 256 */
	/* For each node: a cost, and more than its frontier needs. */
	FIELD_BYTES = sizeof(float) + 1,
};

struct field_setup {
	enum search_direction direction; /* BACKWARD gives costs to the sources */
	struct disc range; /* a radius of 0 or infinity is no limit */
	const struct heuristic *heuristic; /* or NULL; borrowed */
	const struct surcharge *surcharge; /* likewise */
	/* A search from the other end, or NULL: meetings with it are noted. */
	const struct field *rival;
	bool stepwise; /* one node at a time, and marked as explored */
	int threads; /* that a run may use */
};

struct field {
	const struct graph *graph;
	struct field_setup setup;
	bool finished;
	size_t expanded;
	float meeting_cost;
	node_id meeting;

	/* Each float's bits, XOR those of infinity: zeroed memory is unreached. NaN is a fence. */
	float *costs;
	uint8_t *touched, *explored;
	size_t capacity;
	ARRAY(node_id) sources;
	/* One more than a node's parent, where both cost the same; for a source, than itself. */
	struct hash links;
	/* Of the graph, when the costs were last right. */
	uint64_t identity, version;
	node_id count;

	bool tiled; /* which holds the frontier */
	size_t tile_at; /* nodes expanded, at which tiles are next worth trying */
	struct tiles tiles;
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
/* Forgets its rival, and counts what it expands from nothing again. */
void field_go_alone(struct field *field);
/* Gives up its costs, for the caller to pages_free(). It must then be started again. */
float *field_take_costs(struct field *field);
/* In mend.c. Takes in the edits that its graph has had since. False if it must be started again. */
bool field_mend(struct field *field, const struct graph *graph);

/* Drains one bucket, sweeps some tiles, or takes one node if stepwise. False when none is left. */
bool field_advance(struct field *field);

/*
 * Goes on until goal's cost is final, all costs up to limit are, or nothing is
 * left. goal may be NO_NODE. False if cancelled.
 */
bool field_run(struct field *field, node_id goal, float limit, struct progress *progress);

/* No key on the frontier is below this. */
float field_floor(const struct field *field);
bool field_is_final(const struct field *field, node_id node);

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

	return isnan(cost) ? INFINITY : cost;
}

static inline void
field_set_cost(struct field *field, node_id node, float cost)
{
	field->costs[node] = field_flip(cost);
	field->touched[node >> TOUCH_SHIFT] = 1;
}

static inline bool
field_in_range(const struct field *field, node_id node)
{
	return !disc_limits(field->setup.range) ||
	       disc_holds(field->setup.range, field->graph->grid.georef,
			  graph_nominal_position(field->graph, node));
}

/* The first node from this one on that was reached, or NO_NODE. */
node_id field_next_reached(const struct field *field, node_id node);

/* In parents.c. The next node towards a source, from one that was reached; or NO_NODE. */
node_id field_parent(struct field *field, node_id node);
/* Appends the way between node and its source, in the order of travel. */
void field_trace(struct field *field, node_id node, struct node_path *path);
/* Overwrites path with the way through a node that both fields reached. */
void field_trace_through(struct field *forward, struct field *backward, node_id node,
			 struct node_path *path);

/* The rest is for the files that make up a field. */

/* One step's far end, and what a cost comes to by way of it. */
struct offer {
	node_id node;
	float cost;
};

typedef ARRAY(struct offer) offer_array;

/* In kernel.c. Expands entries of the current bucket. */
void field_relax(struct field *field, const struct queued *entries, size_t count);

/* In offers.c. Overwrites offers with what each node that has been reached offers this one. */
void field_offers_to(const struct field *field, node_id node, offer_array *offers);
/* The least of those from nodes that cost less than below. Its node is NO_NODE for none. */
struct offer field_best_offer(const struct field *field, node_id node, float below);
/* Appends the nodes whose costs may rest on this one's. */
void field_add_children(const struct field *field, node_id node, struct node_path *children);

/* In field.c. Moves the frontier to the tiles, which must be able to take it. */
void field_take_to_tiles(struct field *field);

#endif
