#include "search/time_labels.h"

#include <stdlib.h>

#include "cost/graph_parts.h"

enum {
	NO_LABEL = 0,
	RUN_OF_SLOTS = 4, /* a state's neighbouring slots are made, and cached, together */
	MOST_COMPARED =
		12, /* of the earlier labels at a state, in looking for one that dominates */
};

#define SAME_COST 2e-6F /* sums in single precision differ by this share */

static size_t
stage_of(const struct label_search *search, const struct time_label *label)
{
	return (size_t)label->option * search->request->leg_count + label->leg;
}

static size_t
state_of(const struct label_search *search, const struct time_label *label)
{
	return stage_of(search, label) * search->clock->graph->count + label->node;
}

static float
bound_of(const struct label_search *search, const struct time_label *label)
{
	const struct leg_bounds *bounds = &search->bounds[stage_of(search, label)];

	return field_flip(bounds->costs[label->node]) + bounds->rest;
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

/* The risk of standing at a label's node since an earlier time; infinite if that closes. */
static double
exposure_since(const struct clock *clock, const struct time_label *label, double from)
{
	struct wait_state wait_state;
	struct wait_cost cost;
	bool open;

	if (!clock->risky && !label->guarded)
		return 0;
	wait_state = clock_wait_state(clock, label->node);
	open = clock_wait(clock, &wait_state, from, label->time, &cost);
	edge_batch_release(&wait_state.batch);
	return open ? cost.total - cost.idle : INFINITY;
}

/*
 * Whether an earlier label got to the same state for less, and could have stood there until this
 * one came. Then all that this one has gained is time passed on the move. Time is taken to cost the
 * same however it is passed, and the limit on waiting is left out: pacing would dodge both.
 */
static bool
is_dominated(const struct label_search *search, const struct time_label *label, uint32_t rival)
{
	const float rounding = label->cost * SAME_COST, most = label->cost + rounding;

	for (int tries = 0; rival != NO_LABEL && tries < MOST_COMPARED; tries++) {
		const struct time_label *other = &search->labels.at[rival];

		rival = other->earlier;
		if (other == label || other->time > label->time + CLOCK_TICK ||
		    other->cost > most || other->cost - other->idle > most - label->idle ||
		    other->surplus > label->surplus + rounding)
			continue;
		/* With risk, when one moves matters, and not only by which way. */
		if (search->clock->risky && other->effort >= label->effort - CLOCK_TICK)
			continue;
		return other->surplus + exposure_since(search->clock, label, other->time) <=
		       label->surplus + rounding;
	}
	return false;
}

static void
take_place(struct label_search *search, uint32_t *place, struct time_label *label)
{
	if (*place != NO_LABEL)
		search->labels.at[*place].holds--;
	*place = (uint32_t)search->labels.count;
	label->holds++;
}

/* Neighbouring states share a page, so that the index is small enough to stay cached. */
INLINE uint32_t *
run_of(struct label_search *search, uint64_t run, size_t state)
{
	const uint64_t key = run << 34 | state / PAGE_STATES;
	struct recent_page *recent = &search->recent[(key + 7 * run) % RECENT_PAGES];

	if (recent->page == 0 || recent->key != key) {
		uint32_t *page = hash_at(&search->slot_index, key);

		if (*page == 0) {
			ARRAY_PUSH(search->pages, (struct slot_page){{0}});
			*page = (uint32_t)search->pages.count;
		}
		*recent = (struct recent_page){key, *page};
	}
	return &search->pages.at[recent->page - 1].runs[state % PAGE_STATES];
}

/* Gives a label its slot, which is prefetched; false if it is not worth one. */
INLINE bool
seek_slot(struct label_search *search, struct time_label *label)
{
	uint64_t number;
	uint32_t *end;

	if (!(label->cost + bound_of(search, label) < search->ceiling) ||
	    label->time >= search->deadlines.at[label->leg])
		return false;
	number = (uint64_t)((phase_of(search->clock, label->time) + CLOCK_TICK) / search->grain);
	end = run_of(search, number / RUN_OF_SLOTS, state_of(search, label));
	if (*end == 0) {
		for (int i = 0; i < RUN_OF_SLOTS; i++)
			ARRAY_PUSH(search->slots, (struct label_slot){.least_cost = INFINITY,
								      .earliest_phase = INFINITY});
		*end = (uint32_t)search->slots.count;
	}
	label->slot = *end - RUN_OF_SLOTS + (uint32_t)(number % RUN_OF_SLOTS);
	__builtin_prefetch(&search->slots.at[label->slot]);
	return true;
}

static void
keep(struct label_search *search, const struct time_label *label, float bound)
{
	heap_push(&search->heap, (struct heap_item){label->cost + bound, label->cost,
						    (uint32_t)search->labels.count});
	ARRAY_PUSH(search->labels, *label);
}

/* Keeps a label if it is the cheapest in its slot or the earliest, and none dominates it. */
INLINE void
contest(struct label_search *search, struct time_label *label)
{
	struct label_slot *slot = &search->slots.at[label->slot];
	const double phase = phase_of(search->clock, label->time),
		     lead = slot->earliest_phase - phase;
	const bool cheapest = label->cost < slot->least_cost;
	const bool earliest = !isinf(search->slot) &&
			      (lead > CLOCK_TICK ||
			       (lead > -CLOCK_TICK && label->cost < slot->earliest_cost));

	if (!cheapest && !earliest)
		return;
	if (!label->stood_still && !isinf(search->slot)) {
		uint32_t *newest = &search->newest[state_of(search, label)];

		if (is_dominated(search, label, *newest))
			return;
		label->earlier = *newest;
		*newest = (uint32_t)search->labels.count;
	}
	label->holds = 0;
	if (cheapest) {
		take_place(search, &slot->cheapest, label);
		slot->least_cost = label->cost;
	}
	if (earliest) {
		take_place(search, &slot->earliest, label);
		slot->earliest_cost = label->cost;
		slot->earliest_phase = phase;
	}
	keep(search, label, bound_of(search, label));
}

static void
offer(struct label_search *search, struct time_label label)
{
	if (seek_slot(search, &label))
		contest(search, &label);
}

/* One that dominates it may have come since it was kept. If so, it gives up its slot. */
static bool
is_overtaken(struct label_search *search, uint32_t index)
{
	const struct time_label *label = &search->labels.at[index];
	const uint32_t newest = search->newest[state_of(search, label)];
	struct label_slot *slot = &search->slots.at[label->slot];

	if (label->stood_still || newest == index || !is_dominated(search, label, newest))
		return false;
	if (slot->cheapest == index)
		*slot = (struct label_slot){NO_LABEL, slot->earliest, INFINITY, slot->earliest_cost,
					    slot->earliest_phase};
	if (slot->earliest == index)
		*slot = (struct label_slot){slot->cheapest, NO_LABEL, slot->least_cost, 0,
					    INFINITY};
	return true;
}

/* Moves a label on to a later time at the same node. False if it may not wait. */
static bool
wait_until(struct label_search *search, const struct node_edges *edges, struct time_label *label,
	   double until)
{
	struct wait_cost cost;

	if (isinf(until))
		return false;
	label->waited += (float)(until - label->time);
	if (label->waited > search->request->max_wait + CLOCK_TICK) {
		search->impatient = true;
		return false;
	}
	if (!clock_wait(search->clock, &edges->wait_state, label->time, until, &cost))
		return false;
	label->cost += (float)(cost.total - WAIT_DISCOUNT * cost.idle);
	label->surplus += (float)(cost.total - cost.idle);
	label->idle += (float)((1 - WAIT_DISCOUNT) * cost.idle);
	label->left = label->time = until;
	return true;
}

/* Offers the steps of one batch, a bit in wanted for each, leaving at from's time. */
static void
take_steps(struct label_search *search, struct time_label from, const struct node_edges *edges,
	   const struct exits *exits, unsigned wanted, struct arrival *arrival)
{
	struct time_label nexts[LANE_COUNT];
	int count = 0;
	lanes costs, surpluses;

	clock_travel(search->clock, &exits->batch, from.time, &search->speeds.paces[from.pace],
		     arrival);
	costs = exits->cost + exits->flat * arrival->penalty;
	surpluses = lanes_max(costs - edges->wait_state.idle * arrival->seconds,
			      edges->wait_state.flat * arrival->penalty * arrival->seconds);
	from.left = from.time;
	from.stood_still = false;
	for (wanted &= ~arrival->closed; wanted != 0; wanted &= wanted - 1) {
		const int i = __builtin_ctz(wanted);
		struct time_label *next = &nexts[count];

		*next = from;
		next->node = exits->to[i];
		next->time += arrival->seconds[i];
		next->cost += costs[i];
		next->surplus += surpluses[i];
		next->effort += exits->effort[i];
		next->guarded = (exits->batch.guarded >> i & 1) != 0 ||
				next->node >= search->clock->graph->first_road;
		count += seek_slot(search, next);
	}
	/* Apart, so that the slots' cache misses overlap. */
	for (int i = 0; i < count; i++)
		contest(search, &nexts[i]);
}

/* Also tries each step so timed that it arrives just as a zone there ends. */
static void
leave(struct label_search *search, struct time_label from, const struct node_edges *edges,
      const struct exits *exits)
{
	const double latest = clock_horizon(search->clock, from.time);
	struct arrival now, later;

	take_steps(search, from, edges, exits, (1U << exits->batch.count) - 1, &now);
	for (int i = 0; exits->batch.zoned && i < exits->batch.count; i++) {
		double opens = from.time + now.seconds[i];
		struct time_label delayed = from;

		while ((opens = clock_reopening(&exits->batch, i, opens, now.seconds[i])) <
			       latest &&
		       wait_until(search, edges, &delayed,
				  fmax(delayed.time,
				       clock_leave_for(search->clock, &exits->batch, i, opens,
						       &search->speeds.paces[from.pace]))))
			take_steps(search, delayed, edges, exits, 1U << i, &later);
	}
}

/* At a leg's end: waits for its window, stays, then begins the next leg or finishes. */
static void
arrive(struct label_search *search, struct time_label label, const struct node_edges *edges)
{
	const double opens = window_opens(search->request->legs[label.leg].arrival,
					  label.time + CLOCK_TICK);

	/* A stay begins on arrival. It is free, so waiting first could dodge a later risk. */
	if (label.stood_still &&
	    stay_end(search->request->legs[label.leg].stay, label.time) > label.time)
		return;
	if (opens > label.time + CLOCK_TICK && !wait_until(search, edges, &label, opens))
		return;
	label.left = stay_end(search->request->legs[label.leg].stay, label.time);
	label.surplus -= edges->wait_state.idle * (float)(label.left - label.time);
	label.time = label.left;
	label.leg++;
	label.waited = 0;
	label.holds = 1;
	label.stood_still = false;
	if (label.leg < search->request->leg_count) {
		offer(search, label);
	} else if (label.cost < search->ceiling) {
		search->ceiling = label.cost;
		keep(search, &label, 0);
	}
}

/* Those of a block's neighbours, which arrive while its steps are being priced. */
static void
prefetch_bounds(const struct label_search *search, const struct time_label *label)
{
	const struct lattice *lattice = &search->clock->graph->grid.lattice;
	const float *costs = search->bounds[stage_of(search, label)].costs + label->node;

	for (int row = -1; row <= 1 && label->node < lattice->count; row++) {
		__builtin_prefetch(costs + row * lattice->stride);
		__builtin_prefetch(search->newest + state_of(search, label) +
				   row * lattice->stride);
	}
}

static void
expand(struct label_search *search, uint32_t index)
{
	const struct clock *clock = search->clock;
	struct time_label from = search->labels.at[index];
	const struct node_edges *edges;
	bool worth_waiting = clock->risky;

	prefetch_bounds(search, &from);
	edges = edge_cache_get(&search->cache, from.node);
	from.parent = index;
	search->legs_done = from.leg > search->legs_done ? from.leg : search->legs_done;
	if (from.node == search->request->legs[from.leg].query.to)
		arrive(search, from, edges);
	for (int p = 0; p < search->speeds.paces_each; p++) {
		from.pace = (uint8_t)(from.option + p);
		EACH (exits, edges->exits)
			leave(search, from, edges, exits);
	}
	/* With no risk, one place to wait is as good as another: the last before a zone. */
	EACH (exits, edges->exits)
		worth_waiting |= exits->batch.zoned;
	from.stood_still = true;
	if (worth_waiting && !isinf(search->slot) &&
	    (clock->repeats || from.time < clock->settles) &&
	    wait_until(search, edges, &from,
		       (floor((from.time + CLOCK_TICK) / search->slot) + 1) * search->slot))
		offer(search, from);
}

static void
trace(const struct label_search *search, uint32_t index, struct node_path *path)
{
	ARRAY(const struct time_label *) way = {0};

	for (; index != NO_LABEL; index = search->labels.at[index].parent)
		ARRAY_PUSH(way, &search->labels.at[index]);
	node_path_clear(path);
	for (const struct time_label *before = NULL; way.count > 0;) {
		const struct time_label *label = way.at[--way.count];
		const struct departure departure = {label->left,
						    search->speeds.paces[label->pace].speed};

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

static void
begin(struct label_search *search)
{
	const struct timed_request *request = search->request;
	double deadline = INFINITY;

	search->labels.count = search->slots.count = search->heap.count = 0;
	search->pages.count = 0;
	memset(search->recent, 0, sizeof(search->recent));
	hash_clear(&search->slot_index);
	pages_free(search->newest);
	search->newest = pages_new((size_t)search->speeds.options * request->leg_count *
					   search->clock->graph->count,
				   sizeof(*search->newest));
	ARRAY_RESERVE(search->deadlines, request->leg_count);
	for (size_t leg = request->leg_count; leg-- > 0;) {
		if (!request->legs[leg].arrival.daily)
			deadline = fmin(deadline, request->legs[leg].arrival.until);
		search->deadlines.at[leg] = deadline;
	}
	ARRAY_PUSH(search->labels, (struct time_label){.cost = INFINITY});
	for (int option = search->first_option; option <= search->last_option; option++)
		offer(search, (struct time_label){.time = request->depart,
						  .node = request->legs[0].query.from,
						  .option = (uint8_t)option,
						  .pace = (uint8_t)option,
						  .guarded = true});
}

enum search_ending
label_search_run(struct label_search *search, double slot, double grain, size_t most,
		 struct node_path *path)
{
	const float ceiling = search->ceiling;

	search->slot = slot;
	search->grain = grain;
	begin(search);
	while (search->heap.count > 0 && !progress_cancelled(search->searcher->progress)) {
		const uint32_t index = heap_pop(&search->heap).id;
		const struct time_label *label = &search->labels.at[index];

		__builtin_prefetch(&search->labels.at[search->heap.at[0].id]);
		if (label->leg == search->request->leg_count) {
			search->idle = label->idle;
			trace(search, index, path);
			return SEARCHED;
		}
		if (search->labels.count > most || search->slots.count > RUN_OF_SLOTS * most / 2) {
			search->ceiling = ceiling;
			return OVERFLOWED;
		}
		if (label->holds > 0 && (isinf(slot) || !is_overtaken(search, index))) {
			search->searcher->expanded++;
			expand(search, index);
		}
	}
	return progress_cancelled(search->searcher->progress) ? CALLED_OFF : SEARCHED;
}

void
label_search_release(struct label_search *search)
{
	edge_cache_release(&search->cache);
	pages_free(search->newest);
	free(search->deadlines.at);
	free(search->labels.at);
	free(search->slots.at);
	free(search->pages.at);
	hash_free(&search->slot_index);
	free(search->heap.at);
}
