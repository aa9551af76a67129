#include "search/timed.h"

#include <stdlib.h>

#include "search/bounds.h"
#include "search/outlook.h"

enum {
	MOST_VISITS = 12000000,
	/* Legs are searched together while their nodes, in all gears, are so few. */
	MOST_STATES = 1 << 26,
	NO_VISIT = 0,
	RUN_OF_SLOTS = 4, /* a state's neighbouring slots are made, and cached, together */
	/* A search this small is run again with arrivals told apart by the minute. */
	FEW_VISITS = 4000,
	MOST_REFINED = 8 * FEW_VISITS,
};

#define NO_SLOT UINT32_MAX

/* One way of being at a node at a time. */
struct visit {
	double time, left; /* left is when its parent's node was left */
	float cost;
	float waited; /* on this leg */
	uint32_t parent;
	node_id node;
	uint16_t leg;
	uint8_t gear, pace;
	uint8_t holds; /* how many of its slot's two places it holds */
};

/* The visits that are kept for one node and time slot. */
struct slot {
	uint32_t cheapest, earliest;
	float least_cost, earliest_cost;
	double earliest_phase;
};

/* The first visit expanded at a node, against which later ones are measured. */
struct pioneer {
	float cost, time, wait_rate;
	float patience; /* how long it could still wait; 0 if there is none */
};

struct timer {
	const struct clock *clock;
	struct searcher *searcher;
	struct gearbox gearbox;
	struct least_burdens burdens;
	struct outlooks outlooks;

	/* The search under way. A state is a gear, a leg and a node. */
	const struct timed_request *request;
	int first_gear, last_gear;
	double slot; /* infinite for one visit a node, and no waiting but for zones */
	double grain; /* arrivals this close compete; no more than slot */
	double max_wait;
	float ceiling; /* the cost of the best journey known */
	float *bounds;
	struct pioneer *pioneers;
	ARRAY(struct visit) visits;
	ARRAY(struct slot) slots;
	struct hash slot_index;
	struct heap heap;
};

struct timer *
timer_new(const struct clock *clock, struct searcher *searcher, double earliest)
{
	struct timer *timer = memory_new(1, sizeof(*timer));

	timer->clock = clock;
	timer->searcher = searcher;
	timer->gearbox = gearbox_for(clock->graph->rules);
	timer->burdens = least_burdens_of(clock, &timer->gearbox, earliest);
	timer->max_wait = clock->graph->rules->settings->journey.max_wait;
	outlooks_init(&timer->outlooks, clock);
	return timer;
}

void
timer_free(struct timer *timer)
{
	if (timer == NULL)
		return;
	least_burdens_release(&timer->burdens);
	outlooks_release(&timer->outlooks);
	free(timer->visits.at);
	free(timer->slots.at);
	hash_free(&timer->slot_index);
	free(timer->heap.at);
	free(timer);
}

static size_t
state_of(const struct timer *timer, const struct visit *visit)
{
	return ((size_t)visit->gear * timer->request->leg_count + visit->leg) *
		       timer->clock->graph->count +
	       visit->node;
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

/* Whether an earlier visit could wait until this one's time and be no dearer. */
static bool
is_outwaited(const struct pioneer *pioneer, const struct visit *visit)
{
	const float later = (float)visit->time - pioneer->time;

	return later >= 0 && later < pioneer->patience &&
	       pioneer->cost + pioneer->wait_rate * later <= visit->cost * (1 + 1e-6F);
}

static void
take_place(struct timer *timer, uint32_t *place, struct visit *visit)
{
	if (*place != NO_VISIT)
		timer->visits.at[*place].holds--;
	*place = (uint32_t)timer->visits.count;
	visit->holds++;
}

/* The index of a visit's slot, or NO_SLOT if it is not worth one. The slot is prefetched. */
INLINE uint32_t
seek_slot(struct timer *timer, const struct visit *visit, bool stood_still)
{
	const size_t state = state_of(timer, visit);
	uint64_t number;
	uint32_t *end, index;

	if (!(visit->cost + field_flip(timer->bounds[state]) < timer->ceiling) ||
	    (!stood_still && is_outwaited(&timer->pioneers[state], visit)))
		return NO_SLOT;
	number = (uint64_t)((phase_of(timer->clock, visit->time) + CLOCK_TICK) / timer->grain);
	end = hash_at(&timer->slot_index, number / RUN_OF_SLOTS << 34 | state);
	if (*end == 0) {
		for (int i = 0; i < RUN_OF_SLOTS; i++)
			ARRAY_PUSH(timer->slots, (struct slot){.least_cost = INFINITY,
							       .earliest_phase = INFINITY});
		*end = (uint32_t)timer->slots.count;
	}
	index = *end - RUN_OF_SLOTS + (uint32_t)(number % RUN_OF_SLOTS);
	__builtin_prefetch(&timer->slots.at[index]);
	return index;
}

static bool
wins_slot(struct timer *timer, struct slot *slot, struct visit *visit)
{
	const double phase = phase_of(timer->clock, visit->time);
	const double lead = slot->earliest_phase - phase;

	visit->holds = 0;
	if (visit->cost < slot->least_cost) {
		take_place(timer, &slot->cheapest, visit);
		slot->least_cost = visit->cost;
	}
	if (!isinf(timer->slot) &&
	    (lead > CLOCK_TICK || (lead > -CLOCK_TICK && visit->cost < slot->earliest_cost))) {
		take_place(timer, &slot->earliest, visit);
		slot->earliest_cost = visit->cost;
		slot->earliest_phase = phase;
	}
	return visit->holds > 0;
}

static void
keep(struct timer *timer, struct visit visit, float bound)
{
	heap_push(&timer->heap, (struct heap_item){visit.cost + bound, visit.cost,
						   (uint32_t)timer->visits.count});
	ARRAY_PUSH(timer->visits, visit);
}

INLINE void
contest(struct timer *timer, uint32_t slot, struct visit *visit)
{
	if (slot != NO_SLOT && wins_slot(timer, &timer->slots.at[slot], visit))
		keep(timer, *visit, field_flip(timer->bounds[state_of(timer, visit)]));
}

static void
offer(struct timer *timer, struct visit visit, bool stood_still)
{
	contest(timer, seek_slot(timer, &visit, stood_still), &visit);
}

/* Moves a visit on to a later time at the same node. False if it may not wait. */
static bool
wait_until(const struct timer *timer, const struct outlook *outlook, struct visit *visit,
	   double until)
{
	struct wait_cost cost;

	visit->waited += (float)(until - visit->time);
	if (!(visit->waited <= timer->max_wait + CLOCK_TICK) ||
	    !clock_wait(timer->clock, &outlook->berth, visit->time, until, &cost))
		return false;
	visit->cost += (float)cost.total;
	visit->left = visit->time = until;
	return true;
}

/* Offers the steps of one fan, a bit in wanted for each, leaving at from's time. */
static void
take_steps(struct timer *timer, struct visit from, const struct exits *exits, unsigned wanted,
	   struct arrival *arrival)
{
	struct visit nexts[LANE_COUNT];
	uint32_t slots[LANE_COUNT];
	int count = 0;
	lanes costs;

	clock_travel(timer->clock, &exits->fan, from.time, &timer->gearbox.paces[from.pace],
		     arrival);
	costs = from.cost + exits->cost + exits->flat * arrival->burden;
	from.left = from.time;
	for (wanted &= ~arrival->closed; wanted != 0; wanted &= wanted - 1) {
		const int i = __builtin_ctz(wanted);
		struct visit *next = &nexts[count];

		*next = from;
		next->node = exits->to[i];
		next->time += arrival->seconds[i];
		next->cost = costs[i];
		slots[count] = seek_slot(timer, next, false);
		count += slots[count] != NO_SLOT;
	}
	/* Apart, so that the slots' cache misses overlap. */
	for (int i = 0; i < count; i++)
		contest(timer, slots[i], &nexts[i]);
}

/* Also tries each step so timed that it arrives just as a zone there ends. */
static void
leave(struct timer *timer, struct visit from, const struct outlook *outlook,
      const struct exits *exits)
{
	struct arrival now, later;

	take_steps(timer, from, exits, (1U << exits->fan.count) - 1, &now);
	for (int i = 0; exits->fan.zoned && i < exits->fan.count; i++) {
		double opens = from.time + now.seconds[i];
		struct visit delayed = from;

		while (isfinite(opens = clock_reopening(timer->clock, exits->fan.blocks[i],
							opens)) &&
		       wait_until(timer, outlook, &delayed,
				  fmax(delayed.time,
				       clock_leave_for(timer->clock, &exits->fan, i, opens,
						       &timer->gearbox.paces[from.pace]))))
			take_steps(timer, delayed, exits, 1U << i, &later);
	}
}

/* At a leg's end: waits for its window, then begins the next leg or finishes. */
static void
arrive(struct timer *timer, struct visit visit, const struct outlook *outlook)
{
	const double opens = window_opens(timer->request->legs[visit.leg].arrival,
					  visit.time + CLOCK_TICK);

	visit.left = visit.time;
	if (opens > visit.time + CLOCK_TICK && !wait_until(timer, outlook, &visit, opens))
		return;
	visit.leg++;
	visit.waited = 0;
	visit.holds = 1;
	if (visit.leg < timer->request->leg_count) {
		offer(timer, visit, false);
	} else if (visit.cost < timer->ceiling) {
		timer->ceiling = visit.cost;
		keep(timer, visit, 0);
	}
}

static void
expand(struct timer *timer, uint32_t index)
{
	const struct clock *clock = timer->clock;
	struct visit from = timer->visits.at[index];
	const struct outlook *outlook = outlook_from(&timer->outlooks, from.node);
	struct pioneer *pioneer = &timer->pioneers[state_of(timer, &from)];
	bool worth_waiting = clock->risky;

	from.parent = index;
	if (pioneer->patience == 0 && !isinf(outlook->wait_rate) && timer->grain == timer->slot)
		*pioneer = (struct pioneer){from.cost, (float)from.time, outlook->wait_rate,
					    (float)timer->max_wait - from.waited};
	if (from.node == timer->request->legs[from.leg].query.to)
		arrive(timer, from, outlook);
	for (int p = 0; p < timer->gearbox.paces_a_gear; p++) {
		from.pace = (uint8_t)(from.gear + p);
		EACH (exits, outlook->exits)
			leave(timer, from, outlook, exits);
	}
	/* With no risk, one place to wait is as good as another: the last before a zone. */
	EACH (exits, outlook->exits)
		worth_waiting |= exits->fan.zoned;
	if (worth_waiting && !isinf(timer->slot) &&
	    (clock->repeats || from.time < clock->settles) &&
	    wait_until(timer, outlook, &from,
		       (floor((from.time + CLOCK_TICK) / timer->slot) + 1) * timer->slot))
		offer(timer, from, true);
}

static void
trace(const struct timer *timer, uint32_t index, struct trail *trail)
{
	ARRAY(const struct visit *) way = {0};

	for (; index != NO_VISIT; index = timer->visits.at[index].parent)
		ARRAY_PUSH(way, &timer->visits.at[index]);
	trail_clear(trail);
	for (const struct visit *before = NULL; way.count > 0;) {
		const struct visit *visit = way.at[--way.count];
		const struct departure departure = {visit->left,
						    timer->gearbox.paces[visit->pace].speed};

		if (before != NULL)
			ARRAY_LAST(trail->departures) = departure;
		if (before == NULL || visit->node != before->node) {
			ARRAY_PUSH(trail->nodes, visit->node);
			ARRAY_PUSH(trail->departures,
				   (struct departure){visit->time, departure.speed});
		}
		if (before != NULL && visit->leg != before->leg)
			ARRAY_PUSH(trail->arrivals, trail->nodes.count - 1);
		before = visit;
	}
	free(way.at);
}

enum ending { SEARCHED, OVERFLOWED, CALLED_OFF };

/* Looks for a journey under the ceiling, and lowers that to any that it finds. */
static enum ending
search(struct timer *timer, double slot, double grain, struct trail *trail)
{
	const struct timed_request *request = timer->request;
	const size_t most = grain < slot ? MOST_REFINED
					 : (size_t)fmin(MOST_VISITS, memory_available() / 512);
	const float ceiling = timer->ceiling;

	timer->slot = slot;
	timer->grain = grain;
	timer->visits.count = timer->slots.count = timer->heap.count = 0;
	hash_clear(&timer->slot_index);
	pages_free(timer->pioneers);
	timer->pioneers = pages_new((size_t)timer->gearbox.gears * request->leg_count *
					    timer->clock->graph->count,
				    sizeof(struct pioneer));
	ARRAY_PUSH(timer->visits, (struct visit){.cost = INFINITY});
	for (int gear = timer->first_gear; gear <= timer->last_gear; gear++)
		offer(timer,
		      (struct visit){.time = request->depart,
				     .node = request->legs[0].query.from,
				     .gear = (uint8_t)gear,
				     .pace = (uint8_t)gear},
		      false);
	while (timer->heap.count > 0 && !progress_cancelled(timer->searcher->progress)) {
		const uint32_t index = heap_pop(&timer->heap).id;

		__builtin_prefetch(&timer->visits.at[timer->heap.at[0].id]);
		if (timer->visits.at[index].leg == request->leg_count) {
			trace(timer, index, trail);
			return SEARCHED;
		}
		if (timer->visits.count > most || timer->slots.count > RUN_OF_SLOTS * most / 2) {
			timer->ceiling = ceiling;
			return OVERFLOWED;
		}
		if (timer->visits.at[index].holds > 0) {
			timer->searcher->expanded++;
			expand(timer, index);
		}
	}
	return progress_cancelled(timer->searcher->progress) ? CALLED_OFF : SEARCHED;
}

static bool
fill_bounds(struct timer *timer)
{
	const struct graph *graph = timer->clock->graph;
	const size_t states = timer->request->leg_count * graph->count;
	bool filled = true;

	timer->bounds = pages_new((size_t)timer->gearbox.gears * states, sizeof(float));
	for (int gear = timer->first_gear; gear <= timer->last_gear && filled; gear++) {
		float *burden = timer->burdens.of_gear[gear];
		const struct graph least = burden != NULL ? graph_with_burden(graph, burden)
							  : *graph;

		filled = bounds_fill(timer->searcher, &least, timer->request,
				     timer->bounds + (size_t)gear * states);
	}
	return filled;
}

/* One visit a node finds a fair journey quickly; the slots then only look for better. */
static enum finding
find_together(struct timer *timer, const struct timed_request *request, struct trail *trail,
	      struct timed_result *result)
{
	enum ending ending = CALLED_OFF;

	timer->request = request;
	timer->ceiling = INFINITY;
	if (fill_bounds(timer))
		ending = search(timer, INFINITY, INFINITY, trail);
	while (ending != CALLED_OFF && timer->clock->varies && result->slot < 4.0 * DAY) {
		ending = search(timer, result->slot, result->slot, trail);
		if (ending != OVERFLOWED)
			break;
		result->slot *= 4;
		result->exact = false;
	}
	if (ending == SEARCHED && timer->clock->varies && timer->visits.count < FEW_VISITS &&
	    result->slot > MINUTE)
		ending = search(timer, result->slot, MINUTE, trail);
	pages_free(timer->bounds);
	pages_free(timer->pioneers);
	timer->bounds = NULL;
	timer->pioneers = NULL;
	result->cost += timer->ceiling;
	if (ending == CALLED_OFF)
		return CANCELLED;
	return isinf(timer->ceiling) ? NOT_FOUND : FOUND;
}

/* The one gear that a trail was taken in. */
static void
keep_gear(struct timer *timer, const struct trail *trail)
{
	for (int gear = 0; gear < timer->gearbox.gears; gear++)
		if (timer->gearbox.paces[gear].speed == trail->departures.at[0].speed)
			timer->first_gear = timer->last_gear = gear;
}

enum finding
timer_find(struct timer *timer, const struct timed_request *request, struct trail *trail,
	   struct timed_result *result)
{
	const struct graph *graph = timer->clock->graph;
	const size_t together =
		request->along != NULL
			? request->leg_count
			: MOST_STATES / ((size_t)timer->gearbox.gears * graph->count) + 1;
	struct timed_request part = *request;
	struct trail piece = {0}, whole = {0};
	enum finding finding = FOUND;

	*result = (struct timed_result){.slot = graph->rules->settings->journey.slot,
					.exact = together >= request->leg_count};
	timer->first_gear = 0;
	timer->last_gear = timer->gearbox.gears - 1;
	for (size_t done = 0; done < request->leg_count && finding == FOUND; done += together) {
		part.legs = request->legs + done;
		part.leg_count = request->leg_count - done < together ? request->leg_count - done
								      : together;
		finding = find_together(timer, &part, &piece, result);
		if (finding == FOUND && piece.departures.count > 0) {
			trail_append(&whole, &piece);
			part.depart = ARRAY_LAST(whole.departures).time;
			keep_gear(timer, &piece);
		}
	}
	trail_release(&piece);
	trail_release(trail);
	*trail = whole;
	return finding;
}
