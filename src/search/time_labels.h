/* time_labels.h - one run of the timed search: its labels, and which of them are worth keeping. */
#ifndef SEARCH_TIME_LABELS_H
#define SEARCH_TIME_LABELS_H

#include "search/bounds.h"
#include "search/edge_cache.h"
#include "search/heap.h"
#include "search/timed.h"

/*
 * The search takes waiting to cost this much less than it does. So of two journeys that would cost
 * the same, it takes the one that moves less.
 */
#define WAIT_DISCOUNT 5e-4F

/* The least that the rest of the journey can cost, from the nodes of one leg at one option. */
struct leg_bounds {
	const float *costs; /* to the leg's end, as field_flip() holds them */
	float rest; /* from there */
};

/* One way of being at a node at a time. */
struct time_label {
	double time, left; /* left is when its parent's node was left */
	float cost;
	float idle; /* the part of that which is the charge for waiting, risks aside */
	/* The rest, less the charge for waiting as long; but never below the risk of that. */
	float surplus;
	float effort; /* seconds on the move, at the usual speed */
	float waited; /* on this leg */
	uint32_t parent;
	uint32_t earlier; /* the last label before it that moved into the same state */
	uint32_t slot;
	node_id node;
	uint16_t leg;
	uint8_t option, pace;
	uint8_t holds; /* how many of its slot's two places it holds */
	bool guarded; /* a closure may cover its node */
	bool stood_still;
};

/* The labels that are kept for one state and time slot. */
struct label_slot {
	uint32_t cheapest, earliest;
	float least_cost, earliest_cost;
	double earliest_phase;
};

enum { PAGE_STATES = 8, RECENT_PAGES = 1021 };

/* For some states at one time: where each one's run of slots ends, or 0. */
struct slot_page {
	uint32_t runs[PAGE_STATES];
};

struct recent_page {
	uint64_t key;
	uint32_t page; /* one more than its index */
};

/* A state is an option, a leg and a node. */
struct label_search {
	const struct clock *clock;
	struct searcher *searcher;
	struct speed_options speeds;
	struct edge_cache cache;

	const struct timed_request *request;
	int first_option, last_option;
	const struct leg_bounds *bounds; /* by option, then leg */
	float ceiling; /* the cost of the best journey known, with its waiting discounted */
	float idle; /* of that journey */
	bool impatient;
	size_t legs_done;

	double slot; /* infinite for one label a state, and no waiting but for zones */
	double grain; /* arrivals this close compete; no more than slot */
	ARRAY(double) deadlines; /* by leg: when it is too late for some stop yet to come */
	uint32_t *newest; /* by state: the last label that moved into it */
	ARRAY(struct time_label) labels;
	ARRAY(struct label_slot) slots;
	ARRAY(struct slot_page) pages;
	struct hash slot_index; /* one more than the index of a page */
	struct recent_page recent[RECENT_PAGES]; /* a cache of that */
	struct heap heap;
};

enum search_ending { SEARCHED, OVERFLOWED, CALLED_OFF };

/* Looks for a journey under the ceiling in so many labels, and lowers that to any it finds. */
enum search_ending label_search_run(struct label_search *search, double slot, double grain,
				    size_t most, struct node_path *path);
void label_search_release(struct label_search *search);

#endif
