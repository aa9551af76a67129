/* Finding written points on a map of tenths of a degree that spans the antimeridian. */
#include "search/land.h"

static bool
unchanged(const struct projection *projection, struct vec *at)
{
	(void)projection;
	return isfinite(at->x + at->y);
}

static struct land land;

static int
open_map(void **state)
{
	static const struct projection degrees = {unchanged, unchanged, .name = "WGS 84"};
	static const double transform[] = {175, 0.1, 0, -15, 0, -0.1};

	(void)state;
	land_begin(&land, 1);
	land_draw(&land, (struct sketch){.width = 100, .height = 50, .levels = 2});
	memcpy(land.drawn.georef.transform, transform, sizeof(transform));
	land.drawn.georef.projection = &degrees;
	land_say(&land, "places: {Ford: \"7,8@1\", alias: ford, abroad: \"500,1\"}");
	land_load(&land);
	return 0;
}

static int
close_map(void **state)
{
	(void)state;
	land_release(&land);
	return 0;
}

/* The cell's label, or else the message. */
static const char *
locate(const char *text)
{
	struct point point;
	struct error err;
	struct cell cell;

	if (point_parse(text, &point, &err) < 0 ||
	    locate_cell((struct gazetteer){land.source, &land.settings}, point, &cell, &err) < 0)
		return arena_text(&land.arena, err.text);
	return arena_text(&land.arena, cell_label(cell).text);
}

static void
each_form_finds_its_cell(void **state)
{
	(void)state;
	assert_string_equal(locate("99,49@1"), "99,49@1");
	assert_string_equal(locate("FORD"), "7,8@1");
	assert_string_equal(locate("xy:175.25,-15.15"), "2,1");
	assert_string_equal(locate("geo:-16.05,179.95"), "49,10");
	assert_string_equal(locate("geo:-16.05,-179.95"), "50,10");
	assert_int_equal(land.world->features.places.count, 1);
}

static void
the_very_edges_belong_to_the_map(void **state)
{
	(void)state;
	assert_string_equal(locate("xy:175,-15"), "0,0");
	assert_string_equal(locate("xy:185,-20"), "99,49");
	assert_string_equal(locate("geo:-20,-175"), "99,49");
}

static void
a_point_off_the_map_is_told_where_the_map_is(void **state)
{
	(void)state;
	assert_contains(locate("100,0"), "from 0,0 to 99,49");
	assert_contains(locate("-1,0"), "off the map");
	assert_contains(locate("1,1@2"), "top level is 1");
	assert_contains(locate("xy:1e300,0"), "x 175 to 185 and y -20 to -15 (WGS 84)");
	assert_contains(locate("geo:10,10"), "latitude -20.0000 to -15.0000");
	assert_contains(locate("geo:178,-17"), "look swapped, so try geo:-17,178");
	assert_contains(locate("frod"), "the nearest name is Ford");
	assert_contains(locate("alias"), "needs coordinates");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_form_finds_its_cell),
		cmocka_unit_test(the_very_edges_belong_to_the_map),
		cmocka_unit_test(a_point_off_the_map_is_told_where_the_map_is),
	};

	return cmocka_run_group_tests(tests, open_map, close_map);
}
