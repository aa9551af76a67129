/* Saved plans come back whole, and are never left half written. */
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/drive.h"

#define WORLD \
	"map: {generate: {seed: 4, extent: [12km, 8km], size: [120, 80]}}\nmode: " \
	"amphibious\nstart: '10,10'\n"
#define FORKED \
	"waypoint 40,30 fork\nwaypoint 100,20 \"yes\"\nanchor fork\nwaypoint 60,70 12:30 #é\n"
#define PRINTS "print plan\nprint units\nroute 10,10 110,70\nstep 30\nprint units\n"

static const char *
without_timings(json_t *printed)
{
	for (size_t i = 0; i < json_array_size(printed); i++)
		json_object_del(json_array_get(printed, i), "stats");
	return text_at(printed, "");
}

/* Work that is opened again prints, goes on and saves just as it would have. */
static void
assert_round_trip(const char *settings, const char *script)
{
	json_t *before, *after;

	write_text("s.yaml", settings);
	before = run_script("-c s.yaml", formatted("%swrite one.yaml\n" PRINTS, script));
	after = run_script("-p one.yaml", "write two.yaml\n" PRINTS);
	assert_string_equal(without_timings(after), without_timings(before));
	assert_string_equal(read_text("two.yaml"), read_text("one.yaml"));
}

static void
branches_and_several_plans_come_back(void **state)
{
	(void)state;
	assert_round_trip(WORLD, FORKED "plan other\ndestination 20,60\nhide other\nplan main\n");
	assert_contains(read_text("one.yaml"), "format: 1\n");
}

static void
legs_on_every_grid_come_back_fresh(void **state)
{
	static const char *const grids[] = {"{size: 30}", "{shape: hex, hex_radius: 300m}",
					    "{neighbours: 16}", "{neighbours: 4}"};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(grids); i++) {
		assert_round_trip(formatted(WORLD "grid: %s", grids[i]),
				  "road 12,11 50,33 90,25\n" FORKED);
		assert_string_equal(text_at(run_script("-p one.yaml", "print plan"), "0.stale"),
				    "false");
	}
}

static void
roads_and_links_come_back(void **state)
{
	(void)state;
	assert_round_trip(WORLD "roads: {factor: 0.2, lines: [['10,10', '47,31', "
				"'99,22']]}\nlinks: [{from: '41,31', to: '60,68', cost: 1}]",
			  FORKED);
	assert_contains(read_text("one.yaml"), "road:");
	assert_contains(read_text("one.yaml"), "link:");
}

static void
waits_and_speeds_come_back(void **state)
{
	(void)state;
	assert_round_trip(WORLD
			  "cost: {model: risk}\ngrid: {shape: hex, hex_radius: 400m}\njourney: "
			  "{speed: optimal, day_night: true}\nweather: {storm: true}\n"
			  "zones: [{rectangle: ['70,0', '75,79'], block: true, from: '07:00', "
			  "until: '11:00'}]",
			  FORKED);
	assert_contains(read_text("one.yaml"), "leave_s");
}

static void
edits_knowledge_and_stale_legs_come_back(void **state)
{
	(void)state;
	assert_round_trip(
		WORLD
		"knowledge: {known: [{centre: '10,10', radius: 1km}], scouting: 2km, sight: 500m}",
		FORKED "wall 30,15 30,60\nfloor 30,20\nwater 80,40 90,50\nroad 5,70 "
		       "100,75\ndemolish 5,70\nscout 70,50\ncircle 90,60 500m cold 0.4\noverride "
		       "50,50 heat 0.9\ntravel 20,15\nstep 4\n");
	assert_string_equal(text_at(run_script("-p one.yaml", "print plan"), "0.stale"), "true");
}

static void
units_come_back_in_mid_stride(void **state)
{
	(void)state;
	assert_round_trip(WORLD "search: {method: regions}",
			  "unit far 1,1\norder far 118,78\nunit p 5,5\npatrol p 9,5 9,9\nunit w "
			  "50,50\nwander w\nunit g 7,7\nguard g\n"
			  "wall 0,77 2,77\nwall 2,77 2,79\nunit s 20,20\norder s 0,79\nstep 7\n");
	assert_contains(read_text("one.yaml"), "buoys");
	assert_contains(read_text("one.yaml"), "stuck");
}

static void
a_plan_from_format_1_opens_whole(void **state)
{
	const char *options = formatted("-p \"%s/tests/fixtures/format-1.yaml\"",
					getenv("SOURCE_DIR"));
	json_t *printed = run_script(options,
				     "print plan\nprint units\nplan \"by the shore\"\nprint "
				     "plan\nstep 40\nprint units\nroute 4,0 8,0");

	(void)state;
	assert_string_equal(fellway("info %s", options).err, "");
	assert_near(number_at(printed, "0.cost"), 8676.3887, 1e-7);
	assert_string_equal(text_at(printed, "0.stale"), "false");
	assert_string_equal(text_at(printed, "0.waypoints.2"),
			    "{\"name\":\"Café\",\"cell\":[34,1],\"parent\":\"quay\"}");
	assert_string_equal(text_at(printed, "0.waypoints.3.parent"), "quay");
	assert_string_equal(text_at(printed, "1.units.1.trail"), "[[0,9],[1,8],[2,8],[3,8]]");
	assert_string_equal(text_at(printed, "1.units.3.state"), "guarding");
	assert_near(number_at(printed, "2.cost"), 1412.3454, 1e-7);
	assert_string_equal(text_at(printed, "3.units.0.cell"), "[5,2]");
	assert_string_equal(text_at(printed, "3.units.1.cell"), "[35,8]");
	assert_string_equal(text_at(printed, "3.units.2.state"), "moving");
	/* Round the wall that was built. */
	assert_true(number_at(printed, "4.routes.0.length_m") > 600);
}

static void
a_plan_moves_with_its_folder(void **state)
{
	(void)state;
	require(mkdir("trip", 0700) == 0 && mkdir("trip/plans", 0700) == 0);
	write_flat_plan("trip/m.txt", 9, 1);
	run_script("-m trip/m.txt", "origin 0,0\nwaypoint 8,0\nwrite trip/plans/p.yaml");
	require(rename("trip", "moved") == 0);
	assert_near(number_at(run_script("-p moved/plans/p.yaml", "print plan"), "0.cost"), 8,
		    1e-6);
}

static void
a_plan_opened_through_a_link_finds_its_map(void **state)
{
	(void)state;
	require(mkdir("trip", 0700) == 0 && mkdir("trip/deep", 0700) == 0 &&
		symlink("trip/deep", "short") == 0);
	write_flat_plan("m.txt", 9, 1);
	run_script("-m m.txt", "origin 0,0\nwaypoint 8,0\nwrite short/p.yaml");
	assert_near(number_at(run_script("-p short/p.yaml", "print plan"), "0.cost"), 8, 1e-6);
	assert_near(number_at(run_script("-p trip/deep/p.yaml", "print plan"), "0.cost"), 8, 1e-6);
}

static void
what_has_changed_is_named(void **state)
{
	struct outcome outcome;

	(void)state;
	write_plan("m.txt", "...../.....");
	run_script("-m m.txt", "origin 0,0\nwaypoint 4,0\nwrite p.yaml");
	write_plan("m.txt", "..#../.....");
	outcome = run_fellway("run -p p.yaml -", "print plan");
	assert_refused(outcome, 0, "m.txt has changed");
	assert_string_equal(text_at(parse_json(outcome.out), "stale"), "true");
	assert_refused(fellway("info -c p.yaml"), 2, "open it with -p");
	require(unlink("m.txt") == 0);
	assert_refused(fellway("info -p p.yaml"), 2, "m.txt");
	write_text("p.yaml", "format: 2\nnovelty: true\n");
	assert_refused(fellway("info -p p.yaml"), 2, "p.yaml:1: it is in format 2");
}

static void
a_place_that_the_map_needs_cannot_be_taken_away(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 9, 1);
	write_text("s.yaml",
		   "map: {file: m.txt}\nplaces: {inn: '1,0'}\nroads: {lines: [[inn, '8,0']]}");
	assert_script_refused("-c s.yaml", "set places null", 2, "inn");
	assert_near(number_at(run_script("-c s.yaml", "set places.inn 0,0\nroute 0,0 8,0"),
			      "0.routes.0.cost"),
		    8 * 0.6, 1e-6);
}

static size_t
count_drafts(void)
{
	DIR *listing = opendir(".");
	size_t count = 0;

	require(listing != NULL);
	for (const struct dirent *entry; (entry = readdir(listing)) != NULL;)
		count += text_starts(entry->d_name, ".fellway");
	closedir(listing);
	return count;
}

static void
a_failed_write_leaves_the_old_file(void **state)
{
	struct rlimit usual;
	struct outcome outcome;
	struct stat status;
	const char *old;

	(void)state;
	write_flat_plan("m.txt", 9, 1);
	run_script("-m m.txt", "origin 0,0\nwaypoint 8,0\nwrite p.yaml");
	old = read_text("p.yaml");
	require(chmod("p.yaml", 0640) == 0 && getrlimit(RLIMIT_FSIZE, &usual) == 0);
	fflush(NULL);
	require(setrlimit(RLIMIT_FSIZE, &(struct rlimit){strlen(old), usual.rlim_max}) == 0);
	outcome = run_fellway("run -p p.yaml -", "waypoint 2,0\nwrite");
	require(setrlimit(RLIMIT_FSIZE, &usual) == 0);
	assert_refused(outcome, 2, "p.yaml cannot be written");
	assert_string_equal(read_text("p.yaml"), old);
	assert_int_equal(count_drafts(), 0);
	run_script("-p p.yaml", "waypoint 2,0\nwrite");
	require(stat("p.yaml", &status) == 0);
	assert_int_equal(status.st_mode & 0777, 0640);
}

static void
a_plan_never_replaces_its_map_or_settings(void **state)
{
	(void)state;
	write_flat_plan("m.txt", 3, 1);
	write_text("s.yaml", "map: {file: m.txt}");
	assert_script_refused("-c s.yaml", "write m.txt", 2, "one of the inputs");
	assert_script_refused("-c s.yaml", "write s.yaml", 2, "one of the inputs");
	assert_script_refused("-c s.yaml", "write .", 2, "not an ordinary file");
	assert_string_equal(read_text("m.txt"), "...\n");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(branches_and_several_plans_come_back),
		TEST(legs_on_every_grid_come_back_fresh),
		TEST(roads_and_links_come_back),
		TEST(waits_and_speeds_come_back),
		TEST(edits_knowledge_and_stale_legs_come_back),
		TEST(units_come_back_in_mid_stride),
		TEST(a_plan_from_format_1_opens_whole),
		TEST(a_plan_moves_with_its_folder),
		TEST(a_plan_opened_through_a_link_finds_its_map),
		TEST(what_has_changed_is_named),
		TEST(a_place_that_the_map_needs_cannot_be_taken_away),
		TEST(a_failed_write_leaves_the_old_file),
		TEST(a_plan_never_replaces_its_map_or_settings),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
