/* Input past a limit is refused by name, within a little memory and time. */
#include <sys/resource.h>
#include <unistd.h>

#include "support/drive.h"

/* Sanitizers map terabytes, and so cannot live under a cap on address space. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

/* For this process, and so for each Fellway that it runs. */
static void
apply_caps(void)
{
#ifdef SANITIZED
	const rlim_t seconds = 60;
#else
	const rlim_t seconds = 10, bytes = 1 << 30;

	require(setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes}) == 0);
#endif
	require(setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds}) == 0);
}

static void
assert_settings_refused(const char *yaml, int limit)
{
	apply_caps();
	write_flat_plan("m.txt", 3, 1);
	write_text("s.yaml", yaml);
	assert_refused(fellway("info -c s.yaml"), 2, formatted("%d", limit));
}

static void
yaml_is_limited_in_size_and_depth(void **state)
{
	(void)state;
	assert_settings_refused(repeated("[", 100000), LIMIT_YAML_DEPTH);
	assert_settings_refused(repeated("- ", 100000), LIMIT_YAML_DEPTH);
	require(truncate("s.yaml", LIMIT_YAML_BYTES + 1) == 0);
	assert_refused(fellway("info -c s.yaml"), 2, "over the limit");
	assert_refused(fellway("info -c /dev/zero"), 2, "over the limit");
}

static void
aliases_count_as_what_they_stand_for(void **state)
{
	const char *wide = "a0: &a0 [x]\n", *deep = wide;

	(void)state;
	for (int i = 1; i < 12; i++)
		wide = formatted("%sa%d: &a%d [%s]\n", wide, i, i,
				 repeated(formatted("*a%d,", i - 1), 9));
	assert_settings_refused(wide, LIMIT_YAML_VALUES);
	for (int i = 1; i <= LIMIT_YAML_DEPTH; i++)
		deep = formatted("%sa%d: &a%d [*a%d]\n", deep, i, i, i - 1);
	assert_settings_refused(deep, LIMIT_YAML_DEPTH);
}

static void
lists_are_limited(void **state)
{
	(void)state;
	assert_settings_refused(formatted("map: {file: m.txt}\nzones: [%s]",
					  repeated("{block: true},", LIMIT_LIST + 1)),
				LIMIT_LIST);
	assert_settings_refused(
		formatted("map: {levels: [%s]}", repeated("m.txt,", LIMIT_LEVELS + 1)),
		LIMIT_LEVELS);
}

static void
points_and_options_are_limited(void **state)
{
	(void)state;
	apply_caps();
	write_flat_plan("m.txt", 3, 1);
	assert_refused(fellway("route -m m.txt %s", repeated("0,0 ", LIMIT_WAYPOINTS + 1)), 2,
		       formatted("%d", LIMIT_WAYPOINTS));
	assert_refused(fellway("route -m m.txt --reorder %s", repeated("0,0 ", LIMIT_REORDER + 1)),
		       2, formatted("%d", LIMIT_REORDER));
	assert_refused(fellway("route -m m.txt -n %d 0,0 1,0", LIMIT_ALTERNATIVES + 1), 2,
		       formatted("1 to %d", LIMIT_ALTERNATIVES));
	assert_refused(fellway("info m.txt -j %d", LIMIT_THREADS + 1), 2,
		       formatted("1 to %d", LIMIT_THREADS));
}

static void
lines_and_names_are_limited(void **state)
{
	struct outcome batch;

	(void)state;
	apply_caps();
	write_flat_plan("m.txt", 3, 1);
	batch = run_fellway("batch -m m.txt -",
			    formatted("%s\n0,0 2,0\n", repeated("x", LIMIT_LINE + 1)));
	assert_contains(batch.out, formatted("limit of %d", LIMIT_LINE));
	assert_near(number_at(parse_json_lines(batch.out), "1.cost"), 2, 1e-6);
	assert_refused(fellway("run -m m.txt /dev/zero"), 2, formatted("limit of %d", LIMIT_LINE));
	assert_script_refused("-m m.txt",
			      formatted("waypoint 2,0 %s", repeated("x", LIMIT_NAME + 1)), 2,
			      formatted("%d", LIMIT_NAME));
}

static void
a_plan_file_cannot_claim_endless_steps(void **state)
{
	(void)state;
	apply_caps();
	write_flat_plan("m.txt", 3, 1);
	write_text("p.yaml",
		   "format: 1\nsettings: {map: {file: m.txt}}\nplans: [{name: p, waypoints: "
		   "[{name: s, at: '0,0'}]}]\nunits: [{name: you, trail: '0,0 E999999999999'}]");
	assert_refused(fellway("info -p p.yaml"), 2, formatted("%d", LIMIT_SAVED_STEPS));
}

static void
a_ragged_text_map_cannot_claim_a_vast_area(void **state)
{
	(void)state;
	apply_caps();
	write_text("m.txt", formatted("%s%s", repeated(".", 100000), repeated("\n.", 100000)));
	assert_refused(fellway("info m.txt"), 2, "too large");
}

static void
a_vast_raster_is_refused_with_ways_to_use_it(void **state)
{
	static const int sizes[][2] = {{18000, 18000},
				       {12837, 43345},
				       {LIMIT_MAP_SIDE, LIMIT_MAP_SIDE},
				       {LIMIT_MAP_SIDE + 1, 1}};

	(void)state;
#if !defined(GDAL_LIBRARY) || defined(SANITIZED)
	skip();
#endif
	apply_caps();
	for (size_t i = 0; i < COUNT_OF(sizes); i++) {
		write_text("m.vrt",
			   formatted("<VRTDataset rasterXSize='%d' rasterYSize='%d'><VRTRasterBand "
				     "dataType='Float32'/></VRTDataset>",
				     sizes[i][0], sizes[i][1]));
		assert_refused(fellway("route -m m.vrt 0,0 9,0"), 2,
			       sizes[i][1] > 1 ? "map.window" : "the limit is");
		if (sizes[i][1] > 1)
			assert_near(length_of("-m m.vrt -s range.radius=20m 0,0 9,0"), 9, 1e-6);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(yaml_is_limited_in_size_and_depth),
		TEST(aliases_count_as_what_they_stand_for),
		TEST(lists_are_limited),
		TEST(points_and_options_are_limited),
		TEST(lines_and_names_are_limited),
		TEST(a_plan_file_cannot_claim_endless_steps),
		TEST(a_ragged_text_map_cannot_claim_a_vast_area),
		TEST(a_vast_raster_is_refused_with_ways_to_use_it),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
