/* UTM's zones and MGRS's squares, against published positions. */
#include "base/point.h"
#include "base/random.h"
#include "support/support.h"

static void
zones_have_their_edges_and_exceptions(void **state)
{
	static const struct {
		double latitude, longitude;
		const char *zone;
	} cases[] = {{42.5, 1.5, "31T"},   {42, -1e-9, "30T"},	{40, 0, "31T"},
		     {39.999, 6, "32S"},   {0, -180, "1N"},	{-1e-9, 179.999, "60M"},
		     {10, 180, "1P"},	   {-80, 0, "31C"},	{83.99, 100, "47X"},
		     {60.39, 5.32, "32V"}, {56, 3, "32V"},	{60, 2.999, "31V"},
		     {55.999, 5, "31U"},   {64, 5, "31W"},	{78, 8.999, "31X"},
		     {78, 9, "33X"},	   {78.2, 15.6, "33X"}, {72, 21, "35X"},
		     {80, 33, "37X"},	   {80, 42, "38X"},	{71.999, 9, "32W"},
		     {78, -0.1, "30X"}};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const struct utm_zone zone =
			utm_zone_at((struct vec){cases[i].longitude, cases[i].latitude});

		assert_string_equal(label_format("%d%c", zone.number, zone.band).text,
				    cases[i].zone);
	}
	assert_int_equal(utm_zone_at((struct vec){0, 84}).number, 0);
	assert_int_equal(utm_zone_at((struct vec){0, -80.001}).number, 0);
}

static void
references_are_read_as_people_write_them(void **state)
{
	static const char *const cases[][2] = {{"31T 378500 4707000", "31T 378500 4707000"},
					       {"31 t 378500mE 4707000mN", "31T 378500 4707000"},
					       {"31T 378500E, 4707000N", "31T 378500 4707000"},
					       {"31TCH785070", "31T 378550 4707050"},
					       {"31t ch 78 07", "31T 378500 4707500"},
					       {"4QFJ12346789", "4Q 612345 2367895"},
					       {"18SUJ23480647", "18S 323485 4306475"},
					       {"56HLH34905228", "56H 334905 6252285"},
					       {"33XWG14008300", "33X 514005 8683005"}};
	static const char *const names[] = {"31T",
					    "31TCH",
					    "31TCH785",
					    "31TJH7807",
					    "61T 378500 4707000",
					    "31I 378500 4707000",
					    "31T 12 13",
					    "31TCW7807",
					    "7 Dials",
					    "31TCH 785 0700"};
	struct point point;
	struct error err;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		assert_ok(point_parse(cases[i][0], &point, &err), err);
		assert_int_equal(point.form, POINT_UTM);
		assert_string_equal(utm_label((struct utm){point.zone, point.at}).text,
				    cases[i][1]);
	}
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		assert_ok(point_parse(names[i], &point, &err), err);
		assert_int_equal(point.form, POINT_NAME);
	}
}

static void
a_square_reads_back_in_every_zone_and_band(void **state)
{
	uint32_t seed = 1;

	(void)state;
	for (int i = 0; i < 5000; i++) {
		const double latitude = -80 + random_below(&seed, 16400) / 100.0;
		const struct utm utm = {
			utm_zone_at((struct vec){random_below(&seed, 360), latitude}),
			{170000.5 + random_below(&seed, 660000),
			 floor(latitude * 111100 + 1e7 * (latitude < 0)) + 0.5}};
		struct utm read;

		require(utm_parse(mgrs_label(utm).text, &read));
		assert_near(read.at.x, utm.at.x, 1e-12);
		assert_near(read.at.y, utm.at.y, 1e-12);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(zones_have_their_edges_and_exceptions),
		TEST(references_are_read_as_people_write_them),
		TEST(a_square_reads_back_in_every_zone_and_band),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
