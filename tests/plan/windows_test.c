/* Journeys under the clock: waiting, the order of stops, and those who are on their way. */
#include "base/random.h"
#include "support/drive.h"

#define FIELD "-m m.txt -s map.cell_size=100m "
#define HUT "-s \"journey.windows=[{at: '9,4', from: '15:00', until: '16:00'}]\" "
#define GATE "-s \"zones=[{name: gate, rectangle: ['5,0', '5,8'], block: true, until: '10:00'}]\" "

static void
one_who_is_early_waits_in_every_model(void **state)
{
	static const char *const models[] = {"swiss",	"hiking",   "time",
					     "terrain", "distance", "risk"};
	static const char *const reasons[] = {
		HUT, GATE, HUT GATE, GATE "-s grid.neighbours=16",
		HUT "-s \"roads.lines=[{points: ['0,4', '11,4']}]\" -s journey.day_night=true"};

	(void)state;
	write_flat_plan("m.txt", 12, 9);
	for (size_t i = 0; i < COUNT_OF(models) * COUNT_OF(reasons); i++) {
		const char *options = formatted(FIELD "-s cost.model=%s %s",
						models[i / COUNT_OF(reasons)],
						reasons[i % COUNT_OF(reasons)]);
		json_t *route = best_route("%s 0,4 9,4", options);

		assert_near(number_at(route, "length_m"), 900, 1e-6);
		assert_true(number_at(route, "wait_s") > HOUR);
		assert_refused(fellway("route %s -s journey.max_wait=1h 0,4 9,4", options), 1,
			       "journey.max_wait");
	}
}

enum { STOPS = 5 };

struct errand {
	const char *options, *stops[STOPS];
};

static const char *
in_order(const struct errand *errand)
{
	const char *text = "";

	for (int i = 0; i < STOPS; i++)
		text = formatted("%s %s", text, errand->stops[i]);
	return text;
}

static void
exchange(struct errand *errand, int a, int b)
{
	const char *kept = errand->stops[a];

	errand->stops[a] = errand->stops[b];
	errand->stops[b] = kept;
}

/* Adds a line for each order of the stops from first on. */
static void
list_orders(struct errand *errand, int first, struct text *lines)
{
	if (first == STOPS)
		text_add(lines, "%s\n", in_order(errand));
	for (int i = first; i < STOPS; i++) {
		exchange(errand, first, i);
		list_orders(errand, first + 1, lines);
		exchange(errand, first, i);
	}
}

static double
best_of_all_orders(struct errand *errand)
{
	struct text lines = {0};
	double least = INFINITY;
	json_t *answers;

	list_orders(errand, 1, &lines);
	write_text("orders.txt", lines.at);
	answers = parse_json_lines(output_of("batch %s orders.txt", errand->options));
	for (size_t i = 0; i < json_array_size(answers); i++)
		if (text_same(text_at(json_array_get(answers, i), "status"), "ok"))
			least = fmin(least, number_at(json_array_get(answers, i), "cost"));
	text_free(&lines);
	return least;
}

static struct errand
any_errand(uint32_t *random, bool gated)
{
	struct errand errand = {0};
	const char *windows = "";

	for (int i = 0; i < STOPS; i++) {
		const int opens = 8 * HOUR + 5 * MINUTE * random_below(random, 24);
		const int closes = opens + 10 * MINUTE * (1 + random_below(random, 6));

		errand.stops[i] = formatted("%d,%d", random_below(random, 5) + 6 * (i % 2), 2 * i);
		if (i > 0 && random_below(random, 3) > 0)
			windows = formatted("%s{at: '%s', from: '%s', until: '%s'}, ", windows,
					    errand.stops[i], label_time(opens).text,
					    label_time(closes).text);
	}
	errand.options = formatted(
		FIELD "-s cost.model=swiss -s \"journey.windows=[%s]\" %s", windows,
		gated ? "-s \"zones=[{rectangle: ['5,2', '5,8'], block: true, until: '09:00'}]\""
		      : "");
	return errand;
}

static void
reordering_under_windows_finds_the_best_of_all_orders(void **state)
{
	uint32_t random = 1;
	int possible = 0;

	(void)state;
	write_flat_plan("m.txt", 12, 9);
	for (int trial = 0; trial < 24; trial++) {
		struct errand errand = any_errand(&random, trial % 3 == 0);
		const double least = best_of_all_orders(&errand);

		possible += !isinf(least);
		if (isinf(least))
			assert_refused(
				fellway("route %s --reorder %s", errand.options, in_order(&errand)),
				1, "no route");
		else
			assert_near(cost_of("%s --reorder %s", errand.options, in_order(&errand)),
				    least, 1e-4);
	}
	assert_in_range(possible, 12, 24);
}

static void
many_stops_are_never_put_in_a_worse_order_than_was_typed(void **state)
{
	const char *stops = "", *windows = "";

	(void)state;
	write_flat_plan("m.txt", 12, 9);
	for (int i = 0; i < 12; i++) {
		const char *stop = formatted("%d,%d", i * 5 % 12, i * 4 % 9);

		stops = formatted("%s %s", stops, stop);
		windows = formatted("%s{at: '%s', from: '%s', until: '%s'}, ", windows, stop,
				    label_time((8 + i / 2.0) * HOUR).text,
				    label_time((8.4 + i / 2.0) * HOUR).text);
	}
	assert_near(cost_of(FIELD "-s \"journey.windows=[%s]\" --reorder %s", windows, stops),
		    cost_of(FIELD "-s \"journey.windows=[%s]\" %s", windows, stops), 1e-6);
}

static void
a_unit_waits_at_a_closure_too(void **state)
{
	json_t *printed;

	(void)state;
	write_flat_plan("m.txt", 12, 9);
	printed =
		run_script(FIELD GATE "-s start=0,0",
			   "unit a 2,4\norder a 9,4\nstep 10\nprint units\nstep 500\nprint units");
	assert_string_equal(text_at(printed, "0.units.1.cell"), "[4,4]");
	assert_string_equal(text_at(printed, "1.units.1.cell"), "[9,4]");
}

/* The plan bends far to the south of the straight way. */
static void
travel_follows_the_plan_under_a_clock_with_risk(void **state)
{
	static const char script[] =
		"origin 0,0\nwaypoint 30,40\nwaypoint 59,0\ntravel 59,0\nstep 500\nprint units";
	const char *options = FIELD "-s journey.day_night=true -s \"zones=[{rectangle: ['0,0', "
				    "'59,40'], channel: cold, offset: 0.05}]\"";

	(void)state;
	write_flat_plan("m.txt", 60, 41);
	assert_lacks(text_at(run_script(formatted("%s -s travel.follow=0", options), script),
			     "0.units.0.trail"),
		     ",25]");
	assert_contains(text_at(run_script(formatted("%s -s travel.follow=50", options), script),
				"0.units.0.trail"),
			",25]");
}

/* The short way is through a cold patch. With time in hand, the long way costs nothing more. */
static void
time_in_hand_goes_on_a_safer_way(void **state)
{
	json_t *route;

	(void)state;
	write_flat_plan("m.txt", 12, 9);
	route = best_route(
		FIELD GATE
		"-s cost.model=swiss -s \"risk.overrides=[{at: '2,4', cold: 0.02}]\" 0,4 9,4");
	assert_lacks(text_at(route, "cells"), "[2,4]");
	assert_near(number_at(route, "cost"), number_at(route, "duration_s"), 1e-5);
}

static void
a_wait_at_the_start_is_in_one_leg(void **state)
{
	json_t *route;

	(void)state;
	write_flat_plan("m.txt", 12, 9);
	route = best_route(FIELD "-s \"journey.windows=[{at: '0,4', from: '10:00'}]\" 0,4 0,4 9,4");
	assert_near(number_at(route, "legs.0.cost") + number_at(route, "legs.1.cost"),
		    number_at(route, "cost"), 1e-6);
}
static void
the_link_that_is_in_time_is_the_one_reported(void **state)
{
	json_t *route;

	(void)state;
	write_plan("m.txt", ".#.");
	route = best_route(FIELD
			   "-s journey.depart=08:00 -s \"links=[{from: '0,0', to: '2,0', cost: 1, "
			   "duration: 2h}, {from: '0,0', to: '2,0', cost: 50, duration: 10min}]\" "
			   "-s \"journey.windows=[{at: '2,0', until: '09:00'}]\" 0,0 2,0");
	assert_near(number_at(route, "duration_s"), 600, 1e-6);
	assert_near(number_at(route, "cost"), 50, 1e-6);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(one_who_is_early_waits_in_every_model),
		TEST(reordering_under_windows_finds_the_best_of_all_orders),
		TEST(many_stops_are_never_put_in_a_worse_order_than_was_typed),
		TEST(a_unit_waits_at_a_closure_too),
		TEST(travel_follows_the_plan_under_a_clock_with_risk),
		TEST(time_in_hand_goes_on_a_safer_way),
		TEST(a_wait_at_the_start_is_in_one_leg),
		TEST(the_link_that_is_in_time_is_the_one_reported),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
