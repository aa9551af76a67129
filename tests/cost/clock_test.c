/* The modifier chain, against figures from Blockbuster, and the price of waiting. */
#include "cost/clock.h"
#include "search/land.h"

#define CLOSE 2e-5

static const double usual[CHANNEL_COUNT] = {0.6, 0.7, 0.2, 0.45, 0.9};

struct scene {
	struct land land;
	struct clock clock;
	struct edge_batch batch; /* one step, of no length, that ends in the middle of the map */
};

/* 50 by 30 km, with the usual risks in its middle cell. */
static void
open_scene(struct scene *scene, const char *yaml)
{
	struct error err;
	node_id middle;

	land_begin(&scene->land, 1);
	land_draw(&scene->land, (struct sketch){.width = 25, .height = 15, .sides = {2000, 2000}});
	land_say(&scene->land,
		 "cost.model: risk\nrisk.overrides: [{at: \"12,7\", animals: 0.6, cold: 0.7, "
		 "heat: 0.2, thirst: 0.45, humans: 0.9}]\n%s",
		 yaml);
	land_load(&scene->land);
	assert_ok(clock_init(&scene->clock, scene->land.graph, &err), err);
	middle = land_node(&scene->land, 12, 7);
	scene->batch = (struct edge_batch){0};
	edge_batch_add(&scene->batch, &scene->clock,
		       &(struct step){middle, middle, .price.ground = middle});
}

static void
close_scene(struct scene *scene)
{
	edge_batch_release(&scene->batch);
	clock_release(&scene->clock);
	land_release(&scene->land);
}

static struct arrival
arrive(const struct scene *scene, double time, double kmh)
{
	const struct pace pace = pace_at(&scene->land.rules, kmh / 3.6);
	struct arrival arrival;

	clock_travel(&scene->clock, &scene->batch, time, &pace, &arrival);
	return arrival;
}

static void
check_risks(struct arrival arrival, const double *expected)
{
	for (int i = 0; i < CHANNEL_COUNT; i++)
		assert_near(arrival.risks[i][0], expected[i], CLOSE);
}

static void
risks_are_weighed_by_appetite(void **state)
{
	struct scene scene;

	(void)state;
	open_scene(&scene, "");
	assert_false(scene.clock.varies);
	assert_near(4.157 * arrive(&scene, 0, 5).penalty[0], 14.25, CLOSE);
	close_scene(&scene);
	open_scene(&scene, "risk.weight: 2.5\n"
			   "risk.appetite: {animals: 0, cold: 0.25, thirst: 0.75, humans: 1}");
	assert_near(4.157 * arrive(&scene, 0, 5).penalty[0], 3.34375, CLOSE);
	close_scene(&scene);
}

static void
speed_eludes_animals_and_people_but_chills(void **state)
{
	static const double elusive[SPEED_CHOICES] = {1, 0.7, 0.6, 0.55, 0.52, 0.5};
	struct scene scene;

	(void)state;
	open_scene(&scene, "");
	for (int i = 0; i < SPEED_CHOICES; i++) {
		const struct speed_factors factors = speed_factors_at(&scene.land.rules,
								      speed_choice(i));
		const double expected[] = {elusive[i], 1 + 0.2 * i, 1, 1, elusive[i]};

		for (int channel = 0; channel < CHANNEL_COUNT; channel++)
			assert_near(factors.of_channel[channel], expected[channel], CLOSE);
	}
	check_risks(arrive(&scene, 0, 25), (double[]){0.312, 1, 0.2, 0.45, 0.468});
	close_scene(&scene);
}

static void
night_comes_every_day_and_towns_sleep(void **state)
{
	static const struct {
		int minute;
		bool town;
		double animals, humans;
	} known[] = {
		{59, true, 0.5, 1.5},  {60, true, 0.5, 0.5},  {60, false, 0.5, 1.5},
		{299, true, 0.5, 0.5}, {300, true, 0.5, 1.5}, {359, false, 0.5, 1.5},
		{360, false, 1, 1},    {1199, false, 1, 1},   {1200, false, 0.5, 1.5},
	};
	struct scene scene;

	(void)state;
	open_scene(&scene, "journey.day_night: true");
	for (size_t i = 0; i < COUNT_OF(known); i++) {
		scene.batch.entered.towns[0] = known[i].town ? -1 : 0;
		for (int day = 0; day < 40; day++) {
			const double time = day * DAY + known[i].minute * MINUTE;

			check_risks(arrive(&scene, time, 30),
				    (double[]){0.3 * known[i].animals, 1, 0.2, 0.45,
					       0.45 * known[i].humans});
			assert_int_equal(time_is_night(time), known[i].animals < 1);
		}
	}
	close_scene(&scene);
}

static void
the_storm_band_has_its_known_edges(void **state)
{
	static const struct vec corners[] = {
		{31500, -2400}, {14179.491924, 32400}, {43500, -2400}, {26179.491924, 32400}};
	const struct storm *storm;
	struct scene scene;

	(void)state;
	open_scene(&scene, "weather.storm: true");
	storm = &scene.clock.weather.storm;
	for (size_t i = 0; i < COUNT_OF(corners); i++) {
		assert_near(storm_across(storm, corners[i]) - storm_middle(storm, 10 * HOUR),
			    i < 2 ? -6000 : 6000, 1e-9);
		assert_near(clock_storm_share(&scene.clock, corners[i], 10 * HOUR), 0.5, CLOSE);
	}
	assert_near(arrive(&scene, 10.5 * HOUR, 5).risks[CHANNEL_COLD][0], 1, CLOSE);
	assert_near(arrive(&scene, 8 * HOUR, 5).risks[CHANNEL_COLD][0], 0.7, CLOSE);
	assert_true(isnan(storm_middle(storm, 16 * HOUR)));
	close_scene(&scene);
}

static void
the_cyclone_has_its_known_winds(void **state)
{
	static const struct {
		float x, y, minute; /* in km */
		double east, north, strength;
	} known[] = {
		{26, 15, 720, 0, 0, 0},	    {30, 15, 720, 0, 1, 0.40059259},
		{25, 23.4F, 720, -1, 0, 1}, {12, 9, 720, 0.41905818, -0.90795938, 0.61940914},
		{49, 15, 720, 0, 0, 0},	    {40, 20, 600, -0.98546012, -0.16990692, 0.91984734},
		{45, 10, 479, 0, 0, 0},
	};
	struct scene scene;

	(void)state;
	open_scene(&scene, "weather.cyclone: true");
	for (size_t i = 0; i < COUNT_OF(known); i++) {
		const struct wind wind = cyclone_wind(
			&scene.clock.weather.cyclone, lanes_of(known[i].x * 1000),
			lanes_of(known[i].y * 1000), lanes_of(known[i].minute * MINUTE));

		assert_near(wind.strength[0], known[i].strength, CLOSE);
		assert_true(known[i].strength == 0 ||
			    hypot(wind.east[0] - known[i].east, wind.north[0] - known[i].north) <
				    CLOSE);
	}
	close_scene(&scene);
}

/* A cyclone that stands north of the middle, so that a steady wind blows east there. */
static void
open_windy_scene(struct scene *scene, double strength, struct vec heading, const char *yaml)
{
	struct text all = {0};

	text_add(&all,
		 "weather.cyclone: {start: \"12,3\", end: \"12,3\", wall: 8km, strength: %g, "
		 "until: \"24:00\"}\n%s",
		 strength, yaml);
	open_scene(scene, all.at);
	scene->batch.east[0] = (float)(heading.x / hypot(heading.x, heading.y));
	scene->batch.north[0] = (float)(heading.y / hypot(heading.x, heading.y));
	text_free(&all);
}

static void
wind_changes_pace_and_risk_by_the_heading(void **state)
{
	static const struct {
		struct vec heading;
		double strength, speed, cold, others;
	} known[] = {
		{{1, 0}, 1, 1.5, 1.15, 0.4},
		{{-1, 0}, 1, 0.5, 2, 1.6},
		{{0, 1}, 1, 1, 1, 1},
		{{1, 1}, 0.8, 1.15387871, 1.04616361, 0.81534554},
		{{-1, 1}, 0.8, 0.84612129, 1.30775743, 1.18465446},
	};
	double risks[CHANNEL_COUNT];
	struct scene scene;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(known); i++) {
		open_windy_scene(&scene, known[i].strength, known[i].heading, "");
		scene.batch.least_seconds[0] = 600;
		for (int c = 0; c < CHANNEL_COUNT; c++)
			risks[c] = fmin(1, usual[c] * (c == CHANNEL_COLD ? known[i].cold
									 : known[i].others));
		assert_near(arrive(&scene, 9 * HOUR, 5).seconds[0], 600 / known[i].speed, CLOSE);
		check_risks(arrive(&scene, 9 * HOUR, 5), risks);
		close_scene(&scene);
	}
}

static void
the_whole_chain_clamps_after_each_stage(void **state)
{
	struct scene scene;

	(void)state;
	open_windy_scene(
		&scene, 0.5, (struct vec){-1, 0.3},
		"journey.day_night: true\nzones:\n"
		"- {rectangle: [\"9,5\", \"14,9\"], channel: cold, offset: -0.3, from: \"21:00\"}\n"
		"- {rectangle: [\"9,5\", \"14,9\"], channel: heat, offset: 0.25, from: \"21:00\"}");
	check_risks(arrive(&scene, 1300 * MINUTE, 20),
		    (double[]){0.20830896, 1, 0.56811536, 0.56811536, 0.93739034});
	assert_near(4.157 * arrive(&scene, 1300 * MINUTE, 20).penalty[0], 16.4096501, CLOSE);
	close_scene(&scene);
}

static void
a_daily_closure_spans_midnight_but_not_its_own_end(void **state)
{
	struct wait_cost cost;
	struct scene scene;
	struct wait_state wait_state;

	(void)state;
	open_scene(&scene, "zones: [{rectangle: [\"12,7\", \"12,7\"], block: true, "
			   "from: \"18:00\", until: \"06:00\", daily: true}]");
	for (int hour = 0; hour < 72; hour++)
		assert_int_equal(arrive(&scene, hour * HOUR, 5).closed,
				 hour % 24 >= 18 || hour % 24 < 6);
	assert_near(clock_reopening(&scene.batch, 0, 19 * HOUR, 0), 30 * HOUR, 1e-9);
	wait_state = clock_wait_state(&scene.clock, land_node(&scene.land, 11, 7));
	assert_true(isnan(clock_reopening(&wait_state.batch, 0, 19 * HOUR, 0)));
	edge_batch_release(&wait_state.batch);
	wait_state = clock_wait_state(&scene.clock, land_node(&scene.land, 12, 7));
	assert_true(clock_wait(&scene.clock, &wait_state, 6 * HOUR, 18 * HOUR, &cost));
	assert_false(clock_wait(&scene.clock, &wait_state, 17 * HOUR, 31 * HOUR, &cost));
	edge_batch_release(&wait_state.batch);
	close_scene(&scene);
}

static void
an_hour_of_waiting_is_as_risky_as_five_slow_kilometres(void **state)
{
	static const char *const settings[] = {"", "journey.wait_cost: 7"};
	struct wait_cost cost;
	struct scene scene;
	struct wait_state wait_state;

	(void)state;
	for (int i = 0; i < 2; i++) {
		open_scene(&scene, settings[i]);
		wait_state = clock_wait_state(&scene.clock, land_node(&scene.land, 12, 7));
		assert_true(clock_wait(&scene.clock, &wait_state, 100, 100 + HOUR, &cost));
		assert_near(cost.idle, i == 0 ? 1 : 7, CLOSE);
		assert_near(cost.risks[CHANNEL_HEAT], 5 / 4.157, CLOSE);
		assert_near(cost.total, cost.idle + 5 * 14.25 / 4.157, CLOSE);
		edge_batch_release(&wait_state.batch);
		close_scene(&scene);
	}
}

static double
heat_of_waiting(const struct scene *scene, double from, double until)
{
	struct wait_state wait_state = clock_wait_state(&scene->clock,
							land_node(&scene->land, 12, 7));
	struct wait_cost cost;

	assert_true(clock_wait(&scene->clock, &wait_state, from, until, &cost));
	edge_batch_release(&wait_state.batch);
	return cost.risks[CHANNEL_HEAT];
}

static void
a_wait_pays_for_just_the_minutes_that_a_zone_lasts(void **state)
{
	struct scene scene;
	double calm, hot;

	(void)state;
	open_scene(&scene, "zones: [{rectangle: [\"12,7\", \"12,7\"], channel: heat, offset: 0.5, "
			   "from: \"10:01\", until: \"10:04\"}]");
	calm = heat_of_waiting(&scene, 0, MINUTE);
	hot = heat_of_waiting(&scene, 602 * MINUTE, 603 * MINUTE);
	assert_true(hot > 2 * calm);
	assert_near(heat_of_waiting(&scene, 10 * HOUR, 11 * HOUR), 57 * calm + 3 * hot, CLOSE);
	close_scene(&scene);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(risks_are_weighed_by_appetite),
		cmocka_unit_test(speed_eludes_animals_and_people_but_chills),
		cmocka_unit_test(night_comes_every_day_and_towns_sleep),
		cmocka_unit_test(the_storm_band_has_its_known_edges),
		cmocka_unit_test(the_cyclone_has_its_known_winds),
		cmocka_unit_test(wind_changes_pace_and_risk_by_the_heading),
		cmocka_unit_test(the_whole_chain_clamps_after_each_stage),
		cmocka_unit_test(a_daily_closure_spans_midnight_but_not_its_own_end),
		cmocka_unit_test(an_hour_of_waiting_is_as_risky_as_five_slow_kilometres),
		cmocka_unit_test(a_wait_pays_for_just_the_minutes_that_a_zone_lasts),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
