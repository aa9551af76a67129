/* Rests, nights and daylight. */
#include "base/sun.h"
#include "support/console.h"

/* An hour for each cell. */
#define STRIP "-m m.txt -s map.cell_size=5km -s journey.speed=5km/h "

static json_t *
with_stays(const char *stays, const char *more)
{
	write_flat_plan("m.txt", 12, 1);
	write_text("s.yaml", formatted("journey.stays: [%s]\n%s", stays, more));
	return best_route(STRIP "-c s.yaml 0,0 2,0 5,0 9,0");
}

static void
a_stay_is_in_the_duration_but_not_the_cost(void **state)
{
	json_t *route = with_stays("{at: '2,0', for: 30min}", "");

	(void)state;
	assert_near(number_at(route, "cost"), 45000, 1e-6);
	assert_near(number_at(route, "duration_s"), 9.5 * HOUR, 1e-6);
	assert_near(number_at(route, "legs.0.stay_s"), 30 * MINUTE, 1e-6);
	assert_near(number_at(route, "wait_s"), 0, 0);
	assert_int_equal(count_at(route, "days"), 1);
	route = with_stays("{at: '2,0', for: 30min}",
			   "journey.windows: [{at: '2,0', from: '11:00'}]");
	assert_near(number_at(route, "wait_s"), HOUR, 1e-4);
	assert_string_equal(text_at(route, "days.0.arrive"), "18:30");
}

static void
a_night_begins_a_day_with_its_own_totals(void **state)
{
	json_t *route = with_stays("{at: '2,0', for: 1h}, {at: '5,0', until: '07:00'}", "");

	(void)state;
	assert_int_equal(count_at(route, "days"), 2);
	assert_near(number_at(route, "days.0.duration_s"), 6 * HOUR, 1e-6);
	assert_near(number_at(route, "days.0.length_m"), 25000, 1e-6);
	assert_near(number_at(route, "days.1.duration_s"), 4 * HOUR, 1e-6);
	assert_string_equal(text_at(route, "days.1.depart"), "+1d 07:00");
	assert_near(number_at(with_stays("{at: '5,0', until: '12:30'}", ""), "duration_s"),
		    9 * HOUR, 1e-6);
	assert_near(number_at(with_stays("{at: '5,0', until: '+2d 06:00'}", ""), "duration_s"),
		    50 * HOUR, 1e-6);
}

static void
a_closure_is_met_after_the_night(void **state)
{
	json_t *route = with_stays("{at: '5,0', until: '07:00'}",
				   "zones: [{rectangle: ['7,0', '7,0'], block: true, from: '+1d "
				   "06:00', until: '+1d 10:00'}]");

	(void)state;
	assert_near(number_at(route, "wait_s"), HOUR, 1e-3);
	assert_string_equal(text_at(route, "days.1.arrive"), "+1d 12:00");
}

static void
a_stay_that_means_nothing_is_pointed_out(void **state)
{
	(void)state;
	with_stays("{at: '9,0', for: 1h}", "");
	assert_contains(fellway("route " STRIP "-c s.yaml 0,0 9,0").err,
			"9,0 is not a stop between");
	write_text("s.yaml", "journey.stays:\n- {at: '2,0'}");
	assert_refused(fellway("route " STRIP "-c s.yaml 0,0 9,0"), 2,
		       "s.yaml:2: a stay needs either");
}

static void
a_stay_is_set_by_keys_and_goes_with_its_waypoint(void **state)
{
	struct console *console = console_open_floor(12, 1, "0,0", "journey.speed: 0.1km/h");

	(void)state;
	press(console, ":goto 2,0<Enter>wy07:30<Enter>");
	assert_string_equal(message(console), "At a from 10:00 until +1d 07:30.");
	command(console, "waypoint 6,0");
	command(console, "move a 3,0");
	command(console, "write p.yaml");
	console_close(console);
	console = console_open_plan("p.yaml");
	press(console, "t");
	assert_contains(screen_text(console), "Day 2: 300 m, 3:00; 07:30 to 10:30");
	press(console, "q:stay a none<Enter>t");
	assert_lacks(screen_text(console), "Day 2");
	console_close(console);
}

/* Against an almanac's, in UTC, to two minutes. */
static void
the_sun_sets_on_time(void **state)
{
	static const struct {
		const char *date;
		struct vec geo;
		double rise, set; /* hours */
	} cases[] = {{"2027-06-21", {-0.13, 51.51}, 3 + 43 / 60.0, 20 + 21 / 60.0},
		     {"2027-12-21", {-0.13, 51.51}, 8 + 4 / 60.0, 15 + 53 / 60.0},
		     {"2027-12-21", {151.21, -33.87}, 5 + 41 / 60.0 - 11, 20 + 5 / 60.0 - 11}};
	struct daylight light;
	struct error err;
	double midnight;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		assert_ok(date_parse(cases[i].date, &midnight, &err), err);
		light = sun_daylight(cases[i].geo, midnight + 6 * HOUR);
		require(fabs(light.rise - midnight - cases[i].rise * HOUR) < 2 * MINUTE);
		require(fabs(light.set - midnight - cases[i].set * HOUR) < 2 * MINUTE);
	}
	light = sun_daylight((struct vec){15, 78}, midnight);
	require(light.set - light.rise < MINUTE);
	require(isinf(sun_daylight((struct vec){15, -78}, midnight).set));
}

static void
a_stay_belongs_to_one_visit(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 12, 1);
	run_script(STRIP, "origin 0,0\nwaypoint 3,0 hut\nwaypoint 5,0\nwaypoint 3,0\nwaypoint "
			  "0,0\nstay hut 07:00\nexport c.txt\nundo\nexport d.txt\n");
	assert_int_equal(count_of(read_text("c.txt"), "night"), 1);
	assert_int_equal(count_of(read_text("d.txt"), "night"), 0);
	assert_int_equal(
		count_at(with_stays("{at: '2,0', until: '08:00'}", "journey.depart: '23:00'"),
			 "days"),
		2);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(a_stay_is_in_the_duration_but_not_the_cost),
		TEST(a_night_begins_a_day_with_its_own_totals),
		TEST(a_closure_is_met_after_the_night),
		TEST(a_stay_that_means_nothing_is_pointed_out),
		TEST(a_stay_is_set_by_keys_and_goes_with_its_waypoint),
		TEST(the_sun_sets_on_time),
		TEST(a_stay_belongs_to_one_visit),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
