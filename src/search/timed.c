#include "search/timed.h"

#include <stdlib.h>

#include "search/bounds.h"
#include "search/edge_cache.h"

enum {
	MOST_LABELS = 12000000,
	/* Legs are searched together while their nodes, in all options, are so few. */
	MOST_STATES = 1 << 26,
	NO_LABEL = 0,
	RUN_OF_SLOTS = 4, /* a state's neighbouring slots are made, and cached, together */
	/* A search this small is run again with arrivals told apart by the minute. */
	FEW_LABELS = 4000,
	MOST_REFINED = 8 * FEW_LABELS,
};

#define NO_SLOT UINT32_MAX

/* One way of being at a node at a time. */
struct time_label {
	double time, left; /* left is when its parent's node was left */
	float cost;
	float waited; /* on this leg */
	uint32_t parent;
	node_id node;
	uint16_t leg;
	uint8_t option, pace;
	uint8_t holds; /* how many of its slot's two places it holds */
};

/* The labels that are kept for one node and time slot. */
struct slot {
	uint32_t cheapest, earliest;
	float least_cost, earliest_cost;
	double earliest_phase;
};

/* The first label expanded at a node, against which later ones are measured. */
struct dominator {
	float cost, time, wait_rate;
	float wait_left; /* how long it could still wait; 0 if there is none */
};

struct timed_search {
	const struct clock *clock;
	struct searcher *searcher;
	struct speed_options speeds;
	struct least_penalties penalties;
	struct edge_cache cache;

	/* The search under way. A state is an option, a leg and a node. */
	const struct timed_request *request;
	int first_option, last_option;
	double slot; /* infinite for one label a node, and no waiting but for zones */
	double grain; /* arrivals this close compete; no more than slot */
	double max_wait;
	float ceiling; /* the cost of the best journey known */
	float *bounds;
	struct dominator *dominators;
	ARRAY(struct time_label) labels;
	ARRAY(struct slot) slots;
	struct hash slot_index;
	struct heap heap;
};

struct timed_search *
timed_search_new(const struct clock *clock, struct searcher *searcher, double earliest)
{
	struct timed_search *timed = memory_new(1, sizeof(*timed));

	timed->clock = clock;
	timed->searcher = searcher;
	timed->speeds = speed_options_for(clock->graph->rules);
	timed->penalties = least_penalties_of(clock, &timed->speeds, earliest);
	timed->max_wait = clock->graph->rules->settings->journey.max_wait;
	edge_cache_init(&timed->cache, clock);
	return timed;
}

void
timed_search_free(struct timed_search *timed)
{
	if (timed == NULL)
		return;
	least_penalties_release(&timed->penalties);
	edge_cache_release(&timed->cache);
	free(timed->labels.at);
	free(timed->slots.at);
	hash_free(&timed->slot_index);
	free(timed->heap.at);
	free(timed);
}

static size_t
state_of(const struct timed_search *timed, const struct time_label *label)
{
	return ((size_t)label->option * timed->request->leg_count + label->leg) *
		       timed->clock->graph->count +
	       label->node;
}

/* Once nothing changes but by the day, only the time of day matters; or not even that. */
static double
phase_of(const struct clock *clock, double time)
{
	if (time < clock->settles)
		return time;
	return clock->repeats ? time - DAY * floor((time - clock->settles) / DAY)
			      : clock->settles + DAY;
}

/* Whether an earlier label could wait until this one's time and be no dearer. */
static bool
is_outwaited(const struct dominator *dominator, const struct time_label *label)
{
	const float later = (float)label->time - dominator->time;

	return later >= 0 && later < dominator->wait_left &&
	       dominator->cost + dominator->wait_rate * later <= label->cost * (1 + 1e-6F);
}

static void
take_place(struct timed_search *timed, uint32_t *place, struct time_label *label)
{
	if (*place != NO_LABEL)
		timed->labels.at[*place].holds--;
	*place = (uint32_t)timed->labels.count;
	label->holds++;
}

/* The index of a label's slot, or NO_SLOT if it is not worth one. The slot is prefetched. */
INLINE uint32_t
seek_slot(struct timed_search *timed, const struct time_label *label, bool stood_still)
{
	const size_t state = state_of(timed, label);
	uint64_t number;
	uint32_t *end, index;

	if (!(label->cost + field_flip(timed->bounds[state]) < timed->ceiling) ||
	    (!stood_still && is_outwaited(&timed->dominators[state], label)))
		return NO_SLOT;
	number = (uint64_t)((phase_of(timed->clock, label->time) + CLOCK_TICK) / timed->grain);
	end = hash_at(&timed->slot_index, number / RUN_OF_SLOTS << 34 | state);
	if (*end == 0) {
		for (int i = 0; i < RUN_OF_SLOTS; i++)
			ARRAY_PUSH(timed->slots, (struct slot){.least_cost = INFINITY,
							       .earliest_phase = INFINITY});
		*end = (uint32_t)timed->slots.count;
	}
	index = *end - RUN_OF_SLOTS + (uint32_t)(number % RUN_OF_SLOTS);
	__builtin_prefetch(&timed->slots.at[index]);
	return index;
}

static bool
wins_slot(struct timed_search *timed, struct slot *slot, struct time_label *label)
{
	const double phase = phase_of(timed->clock, label->time);
	const double lead = slot->earliest_phase - phase;

	label->holds = 0;
	if (label->cost < slot->least_cost) {
		take_place(timed, &slot->cheapest, label);
		slot->least_cost = label->cost;
	}
	if (!isinf(timed->slot) &&
	    (lead > CLOCK_TICK || (lead > -CLOCK_TICK && label->cost < slot->earliest_cost))) {
		take_place(timed, &slot->earliest, label);
		slot->earliest_cost = label->cost;
		slot->earliest_phase = phase;
	}
	return label->holds > 0;
}

static void
keep(struct timed_search *timed, struct time_label label, float bound)
{
	heap_push(&timed->heap, (struct heap_item){label.cost + bound, label.cost,
						   (uint32_t)timed->labels.count});
	ARRAY_PUSH(timed->labels, label);
}

INLINE void
contest(struct timed_search *timed, uint32_t slot, struct time_label *label)
{
	if (slot != NO_SLOT && wins_slot(timed, &timed->slots.at[slot], label))
		keep(timed, *label, field_flip(timed->bounds[state_of(timed, label)]));
}

static void
offer(struct timed_search *timed, struct time_label label, bool stood_still)
{
	contest(timed, seek_slot(timed, &label, stood_still), &label);
}

/* Moves a label on to a later time at the same node. False if it may not wait. */
static bool
wait_until(const struct timed_search *timed, const struct node_edges *edges,
	   struct time_label *label, double until)
{
	struct wait_cost cost;

	label->waited += (float)(until - label->time);
	if (!(label->waited <= timed->max_wait + CLOCK_TICK) ||
	    !clock_wait(timed->clock, &edges->wait_state, label->time, until, &cost))
		return false;
	label->cost += (float)cost.total;
	label->left = label->time = until;
	return true;
}

/* Offers the steps of one batch, a bit in wanted for each, leaving at from's time. */
static void
take_steps(struct timed_search *timed, struct time_label from, const struct exits *exits,
	   unsigned wanted, struct arrival *arrival)
{
	struct time_label nexts[LANE_COUNT];
	uint32_t slots[LANE_COUNT];
	int count = 0;
	lanes costs;

	clock_travel(timed->clock, &exits->batch, from.time, &timed->speeds.paces[from.pace],
		     arrival);
	costs = from.cost + exits->cost + exits->flat * arrival->penalty;
	from.left = from.time;
	for (wanted &= ~arrival->closed; wanted != 0; wanted &= wanted - 1) {
		const int i = __builtin_ctz(wanted);
		struct time_label *next = &nexts[count];

		*next = from;
		next->node = exits->to[i];
		next->time += arrival->seconds[i];
		next->cost = costs[i];
		slots[count] = seek_slot(timed, next, false);
		count += slots[count] != NO_SLOT;
	}
	/* Apart, so that the slots' cache misses overlap. */
	for (int i = 0; i < count; i++)
		contest(timed, slots[i], &nexts[i]);
}

/* Also tries each step so timed that it arrives just as a zone there ends. */
static void
leave(struct timed_search *timed, struct time_label from, const struct node_edges *edges,
      const struct exits *exits)
{
	struct arrival now, later;

	take_steps(timed, from, exits, (1U << exits->batch.count) - 1, &now);
	for (int i = 0; exits->batch.zoned && i < exits->batch.count; i++) {
		double opens = from.time + now.seconds[i];
		struct time_label delayed = from;

		while (isfinite(opens = clock_reopening(timed->clock, exits->batch.blocks[i],
							opens)) &&
		       wait_until(timed, edges, &delayed,
				  fmax(delayed.time,
				       clock_leave_for(timed->clock, &exits->batch, i, opens,
						       &timed->speeds.paces[from.pace]))))
			take_steps(timed, delayed, exits, 1U << i, &later);
	}
}

/* At a leg's end: waits for its window, then begins the next leg or finishes. */
static void
arrive(struct timed_search *timed, struct time_label label, const struct node_edges *edges)
{
	const double opens = window_opens(timed->request->legs[label.leg].arrival,
					  label.time + CLOCK_TICK);

	label.left = label.time;
	if (opens > label.time + CLOCK_TICK && !wait_until(timed, edges, &label, opens))
		return;
	label.leg++;
	label.waited = 0;
	label.holds = 1;
	if (label.leg < timed->request->leg_count) {
		offer(timed, label, false);
	} else if (label.cost < timed->ceiling) {
		timed->ceiling = label.cost;
		keep(timed, label, 0);
	}
}

static void
expand(struct timed_search *timed, uint32_t index)
{
	const struct clock *clock = timed->clock;
	struct time_label from = timed->labels.at[index];
	const struct node_edges *edges = edge_cache_get(&timed->cache, from.node);
	struct dominator *dominator = &timed->dominators[state_of(timed, &from)];
	bool worth_waiting = clock->risky;

	from.parent = index;
	if (dominator->wait_left == 0 && !isinf(edges->wait_rate) && timed->grain == timed->slot)
		*dominator = (struct dominator){from.cost, (float)from.time, edges->wait_rate,
						(float)timed->max_wait - from.waited};
	if (from.node == timed->request->legs[from.leg].query.to)
		arrive(timed, from, edges);
	for (int p = 0; p < timed->speeds.paces_each; p++) {
		from.pace = (uint8_t)(from.option + p);
		EACH (exits, edges->exits)
			leave(timed, from, edges, exits);
	}
	/* With no risk, one place to wait is as good as another: the last before a zone. */
	EACH (exits, edges->exits)
		worth_waiting |= exits->batch.zoned;
	if (worth_waiting && !isinf(timed->slot) &&
	    (clock->repeats || from.time < clock->settles) &&
	    wait_until(timed, edges, &from,
		       (floor((from.time + CLOCK_TICK) / timed->slot) + 1) * timed->slot))
		offer(timed, from, true);
}

static void
trace(const struct timed_search *timed, uint32_t index, struct node_path *path)
{
	ARRAY(const struct time_label *) way = {0};

	for (; index != NO_LABEL; index = timed->labels.at[index].parent)
		ARRAY_PUSH(way, &timed->labels.at[index]);
	node_path_clear(path);
	for (const struct time_label *before = NULL; way.count > 0;) {
		const struct time_label *label = way.at[--way.count];
		const struct departure departure = {label->left,
						    timed->speeds.paces[label->pace].speed};

		if (before != NULL)
			ARRAY_LAST(path->departures) = departure;
		if (before == NULL || label->node != before->node) {
			ARRAY_PUSH(path->nodes, label->node);
			ARRAY_PUSH(path->departures,
				   (struct departure){label->time, departure.speed});
		}
		if (before != NULL && label->leg != before->leg)
			ARRAY_PUSH(path->arrivals, path->nodes.count - 1);
		before = label;
	}
	free(way.at);
}

enum ending { SEARCHED, OVERFLOWED, CALLED_OFF };

/* Looks for a journey under the ceiling, and lowers that to any that it finds. */
static enum ending
search(struct timed_search *timed, double slot, double grain, struct node_path *path)
{
	const struct timed_request *request = timed->request;
	const size_t most = grain < slot ? MOST_REFINED
					 : (size_t)fmin(MOST_LABELS, memory_available() / 512);
	const float ceiling = timed->ceiling;

	timed->slot = slot;
	timed->grain = grain;
	timed->labels.count = timed->slots.count = timed->heap.count = 0;
	hash_clear(&timed->slot_index);
	pages_free(timed->dominators);
	timed->dominators = pages_new((size_t)timed->speeds.options * request->leg_count *
					      timed->clock->graph->count,
				      sizeof(struct dominator));
	ARRAY_PUSH(timed->labels, (struct time_label){.cost = INFINITY});
	for (int option = timed->first_option; option <= timed->last_option; option++)
		offer(timed,
		      (struct time_label){.time = request->depart,
					  .node = request->legs[0].query.from,
					  .option = (uint8_t)option,
					  .pace = (uint8_t)option},
		      false);
	while (timed->heap.count > 0 && !progress_cancelled(timed->searcher->progress)) {
		const uint32_t index = heap_pop(&timed->heap).id;

		__builtin_prefetch(&timed->labels.at[timed->heap.at[0].id]);
		if (timed->labels.at[index].leg == request->leg_count) {
			trace(timed, index, path);
			return SEARCHED;
		}
		if (timed->labels.count > most || timed->slots.count > RUN_OF_SLOTS * most / 2) {
			timed->ceiling = ceiling;
			return OVERFLOWED;
		}
		if (timed->labels.at[index].holds > 0) {
			timed->searcher->expanded++;
			expand(timed, index);
		}
	}
	return progress_cancelled(timed->searcher->progress) ? CALLED_OFF : SEARCHED;
}

static bool
fill_bounds(struct timed_search *timed)
{
	const struct graph *graph = timed->clock->graph;
	const size_t states = timed->request->leg_count * graph->count;
	bool filled = true;

	timed->bounds = pages_new((size_t)timed->speeds.options * states, sizeof(float));
	for (int option = timed->first_option; option <= timed->last_option && filled; option++) {
		const struct surcharge least = {1, timed->penalties.of_option[option]};

		filled = bounds_fill(timed->searcher, least.extra != NULL ? &least : NULL,
				     timed->request, timed->bounds + (size_t)option * states);
	}
	return filled;
}

/* One label a node finds a fair journey quickly; the slots then only look for better. */
static enum finding
find_together(struct timed_search *timed, const struct timed_request *request,
	      struct node_path *path, struct timed_result *result)
{
	enum ending ending = CALLED_OFF;

	timed->request = request;
	timed->ceiling = INFINITY;
	if (fill_bounds(timed))
		ending = search(timed, INFINITY, INFINITY, path);
	while (ending != CALLED_OFF && timed->clock->varies && result->slot < 4.0 * DAY) {
		ending = search(timed, result->slot, result->slot, path);
		if (ending != OVERFLOWED)
			break;
		result->slot *= 4;
		result->exact = false;
	}
	if (ending == SEARCHED && timed->clock->varies && timed->labels.count < FEW_LABELS &&
	    result->slot > MINUTE)
		ending = search(timed, result->slot, MINUTE, path);
	pages_free(timed->bounds);
	pages_free(timed->dominators);
	timed->bounds = NULL;
	timed->dominators = NULL;
	result->cost += timed->ceiling;
	if (ending == CALLED_OFF)
		return CANCELLED;
	return isinf(timed->ceiling) ? NOT_FOUND : FOUND;
}

/* The one option that a path was taken in. */
static void
keep_option(struct timed_search *timed, const struct node_path *path)
{
	for (int option = 0; option < timed->speeds.options; option++)
		if (timed->speeds.paces[option].speed == path->departures.at[0].speed)
			timed->first_option = timed->last_option = option;
}

enum finding
timed_search_find(struct timed_search *timed, const struct timed_request *request,
		  struct node_path *path, struct timed_result *result)
{
	const struct graph *graph = timed->clock->graph;
	const size_t together =
		request->along != NULL
			? request->leg_count
			: MOST_STATES / ((size_t)timed->speeds.options * graph->count) + 1;
	struct timed_request part = *request;
	struct node_path piece = {0}, whole = {0};
	enum finding finding = FOUND;

	*result = (struct timed_result){.slot = graph->rules->settings->journey.slot,
					.exact = together >= request->leg_count};
	timed->first_option = 0;
	timed->last_option = timed->speeds.options - 1;
	for (size_t done = 0; done < request->leg_count && finding == FOUND; done += together) {
		part.legs = request->legs + done;
		part.leg_count = request->leg_count - done < together ? request->leg_count - done
								      : together;
		finding = find_together(timed, &part, &piece, result);
		if (finding == FOUND && piece.departures.count > 0) {
			node_path_append(&whole, &piece);
			part.depart = ARRAY_LAST(whole.departures).time;
			keep_option(timed, &piece);
		}
	}
	node_path_release(&piece);
	node_path_release(path);
	*path = whole;
	return finding;
}
