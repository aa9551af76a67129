/*
 * The timed search against one that keeps an arrival for every minute. Both
 * price steps with the clock, which tests/cost/clock_test.c checks.
 */
#include <stdlib.h>

#include "cost/terms.h"
#include "search/bounds.h"
#include "search/reference.h"
#include "search/timed.h"
#include "search/timed_field.h"

enum { MOST_LEGS = 3, HORIZON = 3 * DAY };

struct trip {
	struct land land;
	struct clock clock;
	struct speed_options speeds;
	struct timed_leg legs[MOST_LEGS];
	struct timed_request request;
	bool impatient; /* whether the last search found a wait too long */
	double slack; /* the share by which it may be dearer than the best */
};

struct state {
	double time, cost, waited;
	size_t leg;
	node_id node;
	bool stood_still; /* since it last moved or ended a leg */
	uint32_t before; /* one more than the index of the state that it came from */
};

static struct searcher searcher;

static bool
take_step(const struct trip *trip, struct state *state, const struct step *step, double speed)
{
	const struct graph *graph = trip->land.graph;
	const struct pace pace = pace_at(graph->rules, speed);
	struct edge_batch batch = {0};
	struct arrival arrival;

	edge_batch_add(&batch, &trip->clock, step);
	clock_travel(&trip->clock, &batch, state->time, &pace, &arrival);
	edge_batch_release(&batch);
	state->node = step->to;
	state->stood_still = false;
	state->time += arrival.seconds[0];
	state->cost += step_charged(graph, step, NULL, false) +
		       step->price.flat * arrival.penalty[0];
	return arrival.closed == 0;
}

static bool
wait_until(const struct trip *trip, struct state *state, double until)
{
	struct wait_state wait_state;
	struct wait_cost cost;
	bool open;

	if (until <= state->time + CLOCK_TICK)
		return true;
	state->waited += until - state->time;
	if (state->waited > trip->request.max_wait + 1)
		return false;
	wait_state = clock_wait_state(&trip->clock, state->node);
	open = clock_wait(&trip->clock, &wait_state, state->time, until, &cost);
	edge_batch_release(&wait_state.batch);
	state->time = until;
	state->stood_still = true;
	state->cost += cost.total;
	return open;
}

static bool
end_leg(const struct trip *trip, struct state *state)
{
	const struct timed_leg *leg = &trip->legs[state->leg];

	if (state->node != leg->query.to ||
	    !wait_until(trip, state, window_opens(leg->arrival, state->time + CLOCK_TICK)))
		return false;
	state->time = stay_end(leg->stay, state->time);
	state->leg++;
	state->waited = 0;
	state->stood_still = false;
	return true;
}

/* Takes the cheapest step to a node that is open. A coarse grid may have several. */
static bool
step_to(const struct trip *trip, struct state *state, node_id to, double speed)
{
	struct state best = {.cost = INFINITY};
	step_array steps = {0};

	steps_from(trip->land.graph, state->node, &steps);
	EACH (step, steps) {
		struct state next = *state;

		if (step->to == to && take_step(trip, &next, step, speed) && next.cost < best.cost)
			best = next;
	}
	free(steps.at);
	*state = best;
	return !isinf(best.cost);
}

/* Follows a path by its own times, and fails unless all of it is allowed. */
static double
replay(const struct trip *trip, const struct node_path *path)
{
	const struct land *land = &trip->land;
	struct state state = {.time = trip->request.depart, .node = trip->legs[0].query.from};

	assert_int_equal(path->nodes.at[0], state.node);
	assert_int_equal(path->departures.count, path->nodes.count);
	assert_int_equal(path->arrivals.count, trip->request.leg_count);
	for (size_t i = 0; i < path->nodes.count; i++) {
		const struct departure departure = path->departures.at[i];

		while (state.leg < path->arrivals.count && path->arrivals.at[state.leg] == i)
			land_check(land, end_leg(trip, &state), "at node %zu", i);
		land_check(land, departure.time > state.time - 1, "node %zu is left early", i);
		land_check(land, wait_until(trip, &state, departure.time), "at node %zu", i);
		if (i + 1 == path->nodes.count)
			break;
		if (land->rules.pacing != PACING_DYNAMIC)
			assert_near(departure.speed, path->departures.at[0].speed, 0);
		land_check(land, step_to(trip, &state, path->nodes.at[i + 1], departure.speed),
			   "step %zu", i);
	}
	assert_int_equal(state.leg, trip->request.leg_count);
	return state.cost;
}

struct rival {
	const struct trip *trip;
	double grain; /* seconds; infinite for one arrival a node, and no waiting */
	double ceiling;
	ARRAY(struct state) states;
	struct heap heap;
	struct hash best;
};

static uint32_t *
best_like(struct rival *rival, struct state state)
{
	return hash_at(&rival->best,
		       (uint64_t)(state.time / rival->grain) << 32 | state.node << 2 | state.leg);
}

static void
offer(struct rival *rival, struct state state)
{
	uint32_t *best = best_like(rival, state);

	if (state.cost >= rival->ceiling || state.time > HORIZON ||
	    (*best != 0 && rival->states.at[*best - 1].cost <= state.cost))
		return;
	ARRAY_PUSH(rival->states, state);
	*best = (uint32_t)rival->states.count;
	heap_push(&rival->heap, (struct heap_item){.key = (float)state.cost, .id = *best});
}

/* A traveller never passes time by coming back to a node. */
static bool
has_been_at(const struct rival *rival, struct state state, node_id node)
{
	for (uint32_t id = state.before; id != 0 && rival->states.at[id - 1].leg == state.leg;
	     id = rival->states.at[id - 1].before)
		if (rival->states.at[id - 1].node == node)
			return true;
	return false;
}

static void
expand(struct rival *rival, struct state from, int option)
{
	const struct trip *trip = rival->trip;
	const double slot = trip->land.settings.journey.slot;
	step_array steps = {0};
	struct state next = from;

	if ((!from.stood_still || stay_end(trip->legs[from.leg].stay, from.time) <= from.time) &&
	    end_leg(trip, &next))
		offer(rival, next);
	next = from;
	if (!isinf(rival->grain) &&
	    wait_until(trip, &next, slot * (floor((from.time + CLOCK_TICK) / slot) + 1)))
		offer(rival, next);
	steps_from(trip->land.graph, from.node, &steps);
	EACH (step, steps) {
		for (int pace = option; pace < option + trip->speeds.paces_each; pace++) {
			next = from;
			if (!has_been_at(rival, from, step->to) &&
			    take_step(trip, &next, step, trip->speeds.paces[pace].speed))
				offer(rival, next);
		}
	}
	free(steps.at);
}

static bool
starts_closed(const struct trip *trip)
{
	struct state state = {.time = trip->request.depart, .node = trip->legs[0].query.from};

	return !take_step(
		trip, &state,
		&(struct step){state.node, state.node,
			       .price.ground = graph_ground(trip->land.graph, state.node)},
		1);
}

/* The cost of a journey cheaper than ceiling, or else ceiling. */
static double
rival_cost(const struct trip *trip, double grain, double ceiling)
{
	for (int option = 0; option < trip->speeds.options && !starts_closed(trip); option++) {
		struct rival rival = {.trip = trip, .grain = grain, .ceiling = ceiling};

		offer(&rival, (struct state){.time = trip->request.depart,
					     .node = trip->legs[0].query.from});
		while (rival.heap.count > 0) {
			const uint32_t id = heap_pop(&rival.heap).id;
			struct state state = rival.states.at[id - 1];

			if (state.leg == trip->request.leg_count) {
				ceiling = state.cost;
				break;
			}
			state.before = id;
			if (*best_like(&rival, state) == id)
				expand(&rival, state, option);
		}
		free(rival.states.at);
		free(rival.heap.at);
		hash_free(&rival.best);
	}
	return ceiling;
}

static void
load_trip(struct trip *trip)
{
	struct error err;

	land_load(&trip->land);
	assert_ok(clock_init(&trip->clock, trip->land.graph, &err), err);
	trip->speeds = speed_options_for(&trip->land.rules);
	trip->request = (struct timed_request){.legs = trip->legs,
					       .depart = trip->land.settings.journey.depart,
					       .max_wait = trip->land.settings.journey.max_wait};
}

static void
add_leg(struct trip *trip, node_id from, node_id to)
{
	const struct settings *settings = &trip->land.settings;
	const size_t leg = trip->request.leg_count++;

	trip->legs[leg].query = (struct query){.graph = trip->land.graph, .from = from, .to = to};
	trip->legs[leg].arrival = leg < settings->journey.windows.count
					  ? settings->journey.windows.at[leg].window
					  : (struct time_window){NAN, NAN, false};
	trip->legs[leg].stay = leg < settings->journey.stays.count
				       ? settings->journey.stays.at[leg].stay
				       : (struct stay){0};
}

/* Infinite for no way. */
static double
find(struct trip *trip, struct node_path *path)
{
	struct timed_search *timed = timed_search_new(&trip->clock, NULL, &searcher,
						      trip->request.depart);
	struct timed_result result;
	const enum finding finding = timed_search_find(timed, &trip->request, path, &result);

	timed_search_free(timed);
	trip->impatient = result.impatient;
	if (finding != FOUND)
		return INFINITY;
	assert_true(result.exact);
	land_check(&trip->land, costs_agree(result.cost, replay(trip, path)),
		   "said to cost %.9g, but costs %.9g", result.cost, replay(trip, path));
	return result.cost;
}

static void
release_trip(struct trip *trip)
{
	clock_release(&trip->clock);
	land_release(&trip->land);
}

static bool
has_loop(const struct node_path *path)
{
	EACH (node, path->nodes)
		for (const node_id *earlier = path->nodes.at; earlier < node; earlier++)
			if (*earlier == *node)
				return true;
	return false;
}

/* Kept to the nodes of the best journey, the search finds its times again. */
static void
check_along(struct trip *trip, const struct node_path *best, double cost)
{
	struct node_path path = {0};
	double again;

	trip->request.along = best;
	again = find(trip, &path);
	trip->request.along = NULL;
	land_check(&trip->land, again <= (1 + trip->slack) * cost + 1e-4, "%.9g was %.9g", again,
		   cost);
	node_path_release(&path);
}

/* A rival may beat a wait that is too long by a longer way round. Patience must then do as well. */
static double
patient_cost(struct trip *trip)
{
	const double max_wait = trip->request.max_wait;
	struct node_path path = {0};
	double cost;

	trip->request.max_wait = INFINITY;
	cost = find(trip, &path);
	trip->request.max_wait = max_wait;
	node_path_release(&path);
	return cost;
}

static void
check_trip(struct trip *trip, int legs)
{
	struct node_path path = {0};
	double cost, rival, best;
	bool hurried;
	node_id from;

	load_trip(trip);
	from = land_any_node(&trip->land);
	for (int i = 0; i < legs; i++) {
		add_leg(trip, from, land_any_node(&trip->land));
		from = trip->legs[i].query.to;
	}
	cost = find(trip, &path);
	rival = rival_cost(trip, MINUTE, rival_cost(trip, INFINITY, cost));
	hurried = trip->impatient;
	best = hurried && rival < cost ? fmin(cost, patient_cost(trip)) : cost;
	land_check(&trip->land, best <= (1 + trip->slack) * rival + 1e-4, "%.9g could be %.9g",
		   best, rival);
	if (!isinf(cost) && !has_loop(&path) && !hurried)
		check_along(trip, &path, cost);
	node_path_release(&path);
	release_trip(trip);
}

/* Some time in the hours after departure, which is written as 17:00. */
static void
say_window(struct land *land, double daily)
{
	const double from = 15 * HOUR + 5 * MINUTE * land_below(land, 60);

	land_say(land, "  from: \"%s\"", label_time(from).text);
	land_say(land, "  until: \"%s\"",
		 label_time(from + 5 * MINUTE * (1 + land_below(land, 48))).text);
	land_say(land, "  daily: %s", land_chance(land, daily) ? "true" : "false");
}

static void
say_zones(struct land *land, int count, double closures)
{
	land_say(land, "zones:");
	for (int i = 0; i < count; i++) {
		land_say(land, "- rectangle:");
		for (int corner = 0; corner < 2; corner++)
			land_say(land, "  - \"%s\"", cell_label(land_any_cell(land)).text);
		if (land_chance(land, closures)) {
			land_say(land, "  block: true");
		} else {
			land_say(land, "  channel: %s", channel_names[land_below(land, 5)]);
			land_say(land, "  offset: %.2f", land_between(land, -1, 1));
		}
		say_window(land, 0.3);
	}
}

static void
begin_trip(struct trip *trip, uint32_t seed, bool risky)
{
	static const char *const waits[] = {"0h", "1h", "12h", "30h"};
	struct land *land = &trip->land;

	trip->slack = 0.005;
	land_begin(land, seed);
	land_draw(land, (struct sketch){.width = 6,
					.height = 5,
					.risky = risky,
					.sides = {2000, 2000},
					.walls = 0.15});
	land_say(land, "cost.model: risk\njourney.depart: \"17:00\"");
	land_say(land, "journey.max_wait: %s", waits[seed / 2 % COUNT_OF(waits)]);
	land_say(land, "grid.neighbours: %d", 4 << land_below(land, 2));
}

static void
closures_are_waited_out_or_gone_round(void **state)
{
	struct trip trip;

	(void)state;
	for (uint32_t seed = 0; seed < trials(60); seed++) {
		begin_trip(&trip, seed, seed % 2 == 0);
		say_zones(&trip.land, 3, 1);
		check_trip(&trip, 1 + (int)seed % 3);
	}
}

static void
zones_that_come_and_go_are_timed_well(void **state)
{
	struct trip trip;

	(void)state;
	for (uint32_t seed = 0; seed < trials(60); seed++) {
		begin_trip(&trip, seed, seed % 3 != 0);
		say_zones(&trip.land, 5, 0.2);
		if (seed % 4 == 0)
			land_say(&trip.land, "risk.weight: 100");
		check_trip(&trip, 1 + (int)seed % 2);
	}
}

static void
say_weather(struct land *land)
{
	land_say(land, "journey.day_night: %s", land_chance(land, 0.7) ? "true" : "false");
	if (land_chance(land, 0.5)) {
		land_say(land, "weather.storm:\n  width: 5km\n  offset: %g",
			 land_chance(land, 0.7) ? 0.8 : -0.5);
		say_window(land, 0.3);
	}
	if (land_chance(land, 0.6)) {
		land_say(land, "weather.cyclone:");
		say_window(land, 0.3);
	}
}

static void
night_storm_and_cyclone_are_timed_well(void **state)
{
	struct trip trip;

	(void)state;
	for (uint32_t seed = 0; seed < trials(60); seed++) {
		begin_trip(&trip, seed, seed % 4 != 0);
		say_weather(&trip.land);
		check_trip(&trip, 1 + (int)seed % 2);
	}
}

static void
speeds_are_chosen_well(void **state)
{
	struct trip trip;

	(void)state;
	for (uint32_t seed = 0; seed < trials(30); seed++) {
		begin_trip(&trip, seed, true);
		land_say(&trip.land, "journey.speed: %s", seed % 2 == 0 ? "optimal" : "dynamic");
		say_weather(&trip.land);
		say_zones(&trip.land, (int)seed % 3, 0.5);
		check_trip(&trip, 1 + (seed % 5 == 0));
	}
}

static void
arrival_windows_are_kept(void **state)
{
	struct trip trip;

	(void)state;
	for (uint32_t seed = 0; seed < trials(60); seed++) {
		begin_trip(&trip, seed, seed % 3 != 0);
		land_say(&trip.land, "journey.windows:\n- at: first");
		/* Waiting for tomorrow's window is too long a search to redo by the minute. */
		say_window(&trip.land, seed % 8 == 6);
		trip.slack = seed % 8 == 6 ? 0.02 : 0.005;
		say_zones(&trip.land, (int)seed % 5, 0.5);
		check_trip(&trip, 1 + (int)seed % 2);
	}
}

static void
a_walker_and_a_convoy_on_hexes_are_timed_well(void **state)
{
	struct trip trip = {.slack = 0.005};

	(void)state;
	for (uint32_t seed = 0; seed < trials(20); seed++) {
		land_begin(&trip.land, seed);
		land_draw(&trip.land,
			  (struct sketch){
				  .width = 6, .height = 5, .sides = {800, 800}, .roughness = 0.1});
		land_say(&trip.land, "cost.model: hiking\njourney.depart: \"17:00\"");
		say_zones(&trip.land, 3, 0.7);
		check_trip(&trip, 1 + (int)seed % 2);

		land_begin(&trip.land, seed);
		land_say(&trip.land, "map.generate: {seed: %u, size: [50, 30]}", seed);
		land_say(&trip.land, "grid: {shape: hex, hex_radius: 4km}\nmode: amphibious");
		land_say(&trip.land, "cost.model: risk\njourney.depart: \"17:00\"");
		say_weather(&trip.land);
		check_trip(&trip, 1);
	}
}

static void
roads_and_lesser_components_keep_to_the_clock_too(void **state)
{
	struct trip trip = {.slack = 0.005};

	(void)state;
	for (uint32_t seed = 0; seed < trials(24); seed++) {
		land_begin(&trip.land, seed);
		land_draw(&trip.land, (struct sketch){.width = 7,
						      .height = 6,
						      .wet = true,
						      .risky = seed % 4 != 0,
						      .sides = {2000, 2000},
						      .walls = 0.25});
		land_say(&trip.land, "cost: {model: risk, weights.water: 3}");
		land_say(&trip.land, "journey.depart: \"17:00\"");
		if (seed % 3 < 2)
			land_say_coarse(&trip.land, seed % 3);
		land_say_roads(&trip.land, 1);
		say_weather(&trip.land);
		say_zones(&trip.land, 2, 0.5);
		check_trip(&trip, 1);
	}
}

/* Four steps of 4 minutes, the third into a pass that is shut until noon. */
static void
a_wait_ends_just_as_the_pass_opens(void **state)
{
	static const char *const waits[] = {"12h", "228min", "227min"};
	struct node_path path = {0};
	struct trip trip;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(waits); i++) {
		land_begin(&trip.land, 1);
		land_draw(&trip.land,
			  (struct sketch){.width = 5, .height = 1, .sides = {1000, 1000}});
		land_say(&trip.land,
			 "cost.model: risk\njourney.max_wait: %s\n"
			 "zones: [{rectangle: [\"3,0\", \"3,0\"], block: true, until: \"12:00\"}]",
			 waits[i]);
		load_trip(&trip);
		add_leg(&trip, land_node(&trip.land, 0, 0), land_node(&trip.land, 4, 0));
		if (i < 2) {
			assert_near(find(&trip, &path), 4 + 228 / 60.0, 1e-5);
			assert_near(ARRAY_LAST(path.departures).time, 12 * HOUR + 4 * MINUTE, 1e-6);
		} else {
			/* Pacing to and fro would make up the minute. */
			assert_true(isinf(find(&trip, &path)));
			assert_true(trip.impatient);
		}
		release_trip(&trip);
	}
	node_path_release(&path);
}

static void
check_least_penalties(struct trip *trip, const struct least_penalties *least, int option)
{
	const struct graph *graph = trip->land.graph;
	const int pace = option + land_below(&trip->land, trip->speeds.paces_each);
	const node_id from = land_any_node(&trip->land);
	const double time = trip->request.depart + DAY * pow(land_between(&trip->land, 0, 1.2), 3);
	step_array steps = {0};

	steps_from(graph, from, &steps);
	EACH (step, steps) {
		const double bound = step_charged(
			graph, step, &(struct surcharge){1, least->of_option[option]}, true);
		struct state state = {.time = time, .node = from};

		take_step(trip, &state, step, trip->speeds.paces[pace].speed);
		land_check(&trip->land, bound <= state.cost * (1 + 1e-5), "%.9g bounds %.9g at %s",
			   bound, state.cost, label_time(time).text);
	}
	free(steps.at);
}

static void
no_step_ever_costs_less_than_its_bound(void **state)
{
	static const char *const speeds[] = {"15km/h", "optimal", "dynamic"};
	struct least_penalties least;
	struct trip trip;

	(void)state;
	for (uint32_t seed = 0; seed < trials(60); seed++) {
		begin_trip(&trip, seed, true);
		land_say(&trip.land, "journey.speed: %s", speeds[seed % 3]);
		say_weather(&trip.land);
		say_zones(&trip.land, 4, 0);
		load_trip(&trip);
		least = least_penalties_of(&trip.clock, &trip.speeds, trip.request.depart);
		for (int i = 0; i < 300; i++)
			check_least_penalties(&trip, &least, i % trip.speeds.options);
		least_penalties_release(&least);
		release_trip(&trip);
	}
}

static void
a_stay_takes_time_and_costs_nothing(void **state)
{
	static const char *const stays[] = {"for: 50min", "until: \"19:30\"",
					    "until: \"+1d 16:00\""};
	struct trip trip;

	(void)state;
	for (uint32_t seed = 0; seed < trials(45); seed++) {
		begin_trip(&trip, seed, seed % 2 != 0);
		land_say(&trip.land, "journey.stays: [{at: first, %s}]", stays[seed % 3]);
		if (seed % 4 == 0) {
			land_say(&trip.land, "journey.windows:\n- at: first");
			say_window(&trip.land, 0);
		}
		say_zones(&trip.land, (int)seed % 5, 0.7);
		check_trip(&trip, 2);
	}
}

/* The way on is shut until noon, and the hour before is hot: a stay then would cost nothing. */
static void
a_stay_is_not_put_off_to_shelter_from_a_risk(void **state)
{
	struct node_path path = {0};
	struct trip trip;

	(void)state;
	land_begin(&trip.land, 1);
	land_draw(&trip.land, (struct sketch){.width = 3, .height = 1, .sides = {1000, 1000}});
	land_say(&trip.land, "cost.model: risk\njourney.stays: [{at: first, for: 1h}]\nzones:\n"
			     "- {rectangle: [\"2,0\", \"2,0\"], block: true, until: \"12:00\"}\n"
			     "- {rectangle: [\"0,0\", \"1,0\"], channel: heat, offset: 1, "
			     "from: \"11:00\", until: \"12:00\"}");
	load_trip(&trip);
	for (int x = 0; x < 2; x++)
		add_leg(&trip, land_node(&trip.land, x, 0), land_node(&trip.land, x + 1, 0));
	assert_false(isinf(find(&trip, &path)));
	assert_near(path.departures.at[1].time, 12 * HOUR - 4 * MINUTE, 1e-5);
	node_path_release(&path);
	release_trip(&trip);
}

/* Where an hour costs the same on the move or not, the cheapest way is the earliest. */
static void
a_field_under_closures_has_the_cost_of_each_route(void **state)
{
	struct node_path path = {0};
	struct trip trip;

	(void)state;
	for (uint32_t seed = 0; seed < trials(40); seed++) {
		struct timed_reach *reached;
		node_id from;

		land_begin(&trip.land, seed);
		land_draw(&trip.land, (struct sketch){.width = 7,
						      .height = 6,
						      .sides = {800, 800},
						      .roughness = 0.1,
						      .walls = 0.1});
		land_say(&trip.land,
			 "cost.model: hiking\njourney.depart: \"17:00\"\ngrid.neighbours: %d",
			 4 << seed % 3);
		say_zones(&trip.land, 1, 1);
		load_trip(&trip);
		from = land_any_node(&trip.land);
		reached = timed_field_find(
			&searcher, &(struct timed_field_request){&trip.clock, &from, 1,
								 .depart = trip.request.depart,
								 trip.request.max_wait, INFINITY,
								 .by_time = seed % 2 == 0});
		for (int i = 0; i < 8; i++) {
			double cost;

			trip.request.leg_count = 0;
			add_leg(&trip, from, land_any_node(&trip.land));
			cost = find(&trip, &path);
			land_check(
				&trip.land,
				starts_closed(&trip) ||
					costs_agree(field_flip(reached[trip.legs[0].query.to].cost),
						    cost),
				"the route costs %.9g, and the field has %.9g", cost,
				field_flip(reached[trip.legs[0].query.to].cost));
		}
		pages_free(reached);
		release_trip(&trip);
	}
	node_path_release(&path);
}

/* Steps of 4 minutes, into a pass of three cells that shuts before it can be crossed. */
static void
a_field_waits_before_a_pass_that_is_about_to_shut(void **state)
{
	struct timed_reach *reached;
	struct trip trip;
	node_id from;

	(void)state;
	land_begin(&trip.land, 1);
	land_draw(&trip.land, (struct sketch){.width = 5, .height = 1, .sides = {1000, 1000}});
	land_say(&trip.land, "cost.model: risk\njourney.depart: \"08:00\"\n"
			     "zones: [{rectangle: [\"1,0\", \"3,0\"], block: true, "
			     "from: \"08:10\", until: \"09:00\"}]");
	load_trip(&trip);
	from = land_node(&trip.land, 0, 0);
	reached = timed_field_find(
		&searcher,
		&(struct timed_field_request){&trip.clock, &from, 1, .depart = trip.request.depart,
					      trip.request.max_wait, INFINITY, .by_time = true});
	assert_near(reached[land_node(&trip.land, 2, 0)].seconds, 8 * MINUTE, 1e-5);
	assert_near(reached[land_node(&trip.land, 4, 0)].seconds, 72 * MINUTE, 1e-5);
	pages_free(reached);
	release_trip(&trip);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(closures_are_waited_out_or_gone_round),
		cmocka_unit_test(zones_that_come_and_go_are_timed_well),
		cmocka_unit_test(night_storm_and_cyclone_are_timed_well),
		cmocka_unit_test(speeds_are_chosen_well),
		cmocka_unit_test(arrival_windows_are_kept),
		cmocka_unit_test(a_walker_and_a_convoy_on_hexes_are_timed_well),
		cmocka_unit_test(roads_and_lesser_components_keep_to_the_clock_too),
		cmocka_unit_test(a_wait_ends_just_as_the_pass_opens),
		cmocka_unit_test(no_step_ever_costs_less_than_its_bound),
		cmocka_unit_test(a_stay_takes_time_and_costs_nothing),
		cmocka_unit_test(a_stay_is_not_put_off_to_shelter_from_a_risk),
		cmocka_unit_test(a_field_under_closures_has_the_cost_of_each_route),
		cmocka_unit_test(a_field_waits_before_a_pass_that_is_about_to_shut),
	};
	int failures;

	searcher_init(&searcher);
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	searcher_release(&searcher);
	return failures;
}
