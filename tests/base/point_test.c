/* Points as people write and paste them. */
#include "base/point.h"
#include "support/support.h"

static void
every_form_is_read(void **state)
{
	static const struct {
		const char *text;
		enum point_form form;
		int level;
		struct vec at;
	} known[] = {
		{"120,45", POINT_CELL, 0, {120, 45}},
		{" 3 , 4@12 ", POINT_CELL, 12, {3, 4}},
		{"XY:389000.5,-3798000@1", POINT_MAP, 1, {389000.5, -3798000}},
		{"geo:42,1", POINT_GEO, 0, {1, 42}},
		{"42.507, \u22121.521", POINT_GEO, 0, {-1.521, 42.507}},
		{"42°30'36\"N 1°31'12\"E", POINT_GEO, 0, {1.52, 42.51}},
		{"42° 30′ 36″ S, 1° 31′ 12″ W", POINT_GEO, 0, {-1.52, -42.51}},
		{"N42 30.6 E001 31.2", POINT_GEO, 0, {1.52, 42.51}},
		{"1.5e 42.5n", POINT_GEO, 0, {1.5, 42.5}},
		{"1E 42N", POINT_GEO, 0, {1, 42}},
		{"geo:0°30'S 0°15'W", POINT_GEO, 0, {-0.25, -0.5}},
		{"ford", POINT_NAME, 0, {0, 0}},
		{"N1", POINT_NAME, 0, {0, 0}},
		{"3 bridges", POINT_NAME, 0, {0, 0}},
		{"hut@2", POINT_NAME, 0, {0, 0}},
	};
	struct point point;
	struct error err;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(known); i++) {
		assert_ok(point_parse(known[i].text, &point, &err), err);
		assert_int_equal(point.form, known[i].form);
		assert_int_equal(point.level, known[i].level);
		assert_near(point.at.x, known[i].at.x, 1e-12);
		assert_near(point.at.y, known[i].at.y, 1e-12);
		assert_ptr_equal(point.text, known[i].text);
	}
}

static void
broken_coordinates_are_not_taken_for_names(void **state)
{
	static const char *const refused[] = {
		"",	   "1,",      ",2",   "1,2,3",		 "1,2@",       "1,2@-1", "xy:5",
		"geo:a,b", "1e999,2", "3,4x", "geo:42°61'N 1°E", "42°N, 43°N",
	};
	struct point point;
	struct error err;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(refused); i++) {
		if (point_parse(refused[i], &point, &err) == 0)
			fail_at(__FILE__, __LINE__, "\"%s\" was taken", refused[i]);
		assert_contains(err.text, "COLUMN,ROW");
	}
}

static void
a_line_is_cut_into_whole_points(void **state)
{
	static const char *const points[] = {
		"1,2", "42.5, 1.5", "ford", "42°30'N 1°31'E", "old mill", "N 42 30 E 1 31", "3,4@1",
	};
	char line[] = " 1,2\t42.5, 1.5 ford 42°30'N 1°31'E \"old mill\" N 42 30 E 1 31 3,4@1 ";
	char *cursor = line;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(points); i++)
		assert_string_equal(point_take(&cursor), points[i]);
	assert_null(point_take(&cursor));
}

static void
positions_are_read_as_they_are_copied(void **state)
{
	static const char *const forms[] = {
		"42.506 1.521",		 "42.506\t1.521",
		"geo:42.506,1.521;u=35", "geo:42.506,1.521,1020;crs=WGS84",
		"geo:42.506,1.521?z=14", "geo:0,0?q=42.506,1.521(The hut)",
		"geo:42.506,1.521?q=hut"};
	struct point point;
	struct error err;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(forms); i++) {
		assert_ok(point_parse(forms[i], &point, &err), err);
		assert_int_equal(point.form, POINT_GEO);
		assert_near(point.at.y, 42.506, 0);
		assert_near(point.at.x, 1.521, 0);
	}
	assert_int_equal(point_parse("geo:42.506,1.521;crs=moon", &point, &err), -1);
	assert_int_equal(point_parse("geo:42,506,1,521", &point, &err), -1);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_form_is_read),
		cmocka_unit_test(broken_coordinates_are_not_taken_for_names),
		cmocka_unit_test(a_line_is_cut_into_whole_points),
		cmocka_unit_test(positions_are_read_as_they_are_copied),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
