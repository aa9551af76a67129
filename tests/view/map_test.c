/* What the map must show, however it is laid out and coloured. */
#include <stdlib.h>

#include "base/random.h"
#include "scene/looks.h"
#include "support/console.h"

#define ARROWS "^>v<"

static size_t
count_arrows(const struct console *console)
{
	size_t count = 0;

	for (const char *arrow = ARROWS; *arrow != '\0'; arrow++)
		count += count_of(map_text(console), formatted("%c", *arrow));
	return count;
}

/* The route's characters that can be reached from a column and row, which are rubbed out. */
static int
rub_out_route(struct console *console, int x, int y)
{
	struct glyph *glyph =
		&console->canvas.glyphs[(console->map.y + y) * console->canvas.width + x];
	int count = 1;

	if (!box_holds((struct box){0, 0, console->map.width, console->map.height}, x, y) ||
	    glyph->character == 0 || glyph->character > 0x7f ||
	    strchr("-|/\\@a" ARROWS, (int)glyph->character) == NULL)
		return 0;
	glyph->character = ' ';
	for (int i = 0; i < 9; i++)
		count += rub_out_route(console, x + i % 3 - 1, y + i / 3 - 1);
	return count;
}

static void
a_route_is_unbroken_and_points_the_way_in_any_direction(void **state)
{
	struct console *console = console_open_floor(101, 101, "50,50", "grid: {neighbours: 16}");

	(void)state;
	console_resize(console, 120, 54, DEPTH_MONO);
	for (int turn = 0; turn < 32; turn++) {
		const struct vec way = {45 * cos(turn * M_PI / 16), 45 * sin(turn * M_PI / 16)};
		const struct cell end = {50 + (int)way.x, 50 + (int)way.y, 0};
		const struct cell start = viewport_spot(&console->planner.viewport,
							(struct cell){50, 50, 0});

		command(console, "destination %s", cell_label(end).text);
		command(console, "goto 2,2");
		assert_true(count_arrows(console) >= 3);
		assert_lacks(map_text(console), way.x > 0 ? "<" : ">");
		assert_lacks(map_text(console), way.y > 0 ? "^" : "v");
		assert_int_equal(glyph_at(console, end)->character, 'a');
		assert_true(rub_out_route(console, start.x, start.y) > 10);
		assert_int_equal(glyph_at(console, end)->character, ' ');
		press(console, "u");
	}
	console_close(console);
}

/* The widest gap between the arrows of a route that runs east. */
static long
widest_gap(const struct console *console)
{
	const char *arrow = strchr(map_text(console), '>');
	long widest = 0;

	require(arrow != NULL);
	for (const char *next; (next = strchr(arrow + 1, '>')) != NULL; arrow = next)
		widest = next - arrow > widest ? next - arrow : widest;
	return widest;
}

static void
arrows_keep_their_spacing_at_any_zoom(void **state)
{
	struct console *console = console_open_floor(400, 100, "5,50", "");

	(void)state;
	command(console, "destination 395,50");
	command(console, "goto 200,30");
	assert_in_range(widest_gap(console), 2, 6);
	press(console, "+");
	assert_in_range(widest_gap(console), 2, 6);
	command(console, "set view.arrow_spacing 10");
	assert_in_range(widest_gap(console), 9, 11);
	command(console, "set view.arrows unicode");
	assert_contains(map_text(console), "→");
	console_close(console);
}

static void
arrows_are_sparser_over_unknown_ground(void **state)
{
	struct console *console = console_open_floor(
		400, 100, "5,50", "knowledge: {known: [{centre: '5,50', radius: 200m}]}");
	size_t unknown;

	(void)state;
	command(console, "destination 395,50");
	unknown = count_arrows(console);
	press(console, "Fr");
	assert_in_range(unknown, 1, count_arrows(console) - 1);
	console_close(console);
}

/* All wall, or partly. */
static bool
shows_wall(const struct console *console, struct cell cell)
{
	return glyph_at(console, cell)->character == '#' ||
	       glyph_at(console, cell)->character == '%';
}

static void
a_thin_wall_survives_zooming_out(void **state)
{
	struct console *console = console_open_floor(1000, 500, "5,5", "");

	(void)state;
	command(console, "wall 501,0 501,499");
	command(console, "wall 0,333 999,333");
	for (int at = 50; at < 500; at += 50) {
		assert_true(shows_wall(console, (struct cell){501, at, 0}));
		assert_true(shows_wall(console, (struct cell){2 * at, 333, 0}));
	}
	assert_int_equal(glyph_at(console, (struct cell){250, 150, 0})->character, '.');
	console_close(console);
}

static void
the_cursor_never_hides_the_traveller(void **state)
{
	static const char *const moves[] = {"", "l", "l", "hhh", "h", "@+", "@-", "@p", "<Esc>b"};
	struct console *console = console_open_floor(400, 200, "200,100",
						     "places: {home: '200,100'}");

	(void)state;
	for (enum depth depth = DEPTH_MONO; depth <= DEPTH_FULL; depth++) {
		console_resize(console, 80, 24, depth);
		for (size_t i = 0; i < COUNT_OF(moves); i++) {
			press(console, moves[i]);
			assert_int_equal(glyph_at(console, (struct cell){200, 100, 0})->character,
					 '@');
		}
		press(console, "<Esc>");
	}
	console_close(console);
}

static void
a_preview_and_a_path_are_unbroken(void **state)
{
	struct console *console = console_open_floor(50, 9, "2,4", "");

	(void)state;
	console_resize(console, 140, 24, DEPTH_MONO);
	command(console, "goto 45,4");
	for (int x = 6; x < 42; x++)
		assert_int_equal(glyph_at(console, (struct cell){x, 4, 0})->character, '*');
	press(console, "p<Enter> ");
	for (int x = 6; x < 42; x++)
		assert_int_equal(glyph_at(console, (struct cell){x, 4, 0})->character, '-');
	console_close(console);
}

static void
a_route_stands_out_at_every_depth_within_its_colours(void **state)
{
	static const int colours[] = {[DEPTH_MONO] = 0, [DEPTH_EIGHT] = 8, [DEPTH_FULL] = 256};
	struct console *console = console_open("map: {generate: {size: [200, 120]}}\nmode: "
					       "amphibious\nstart: '9,60'\nsample: ['190,60']");

	(void)state;
	for (enum depth depth = DEPTH_MONO; depth <= DEPTH_FULL; depth++) {
		size_t loud = 0;

		console_resize(console, 80, 24, depth);
		for (const struct glyph *glyph = console->canvas.glyphs;
		     glyph < console->canvas.glyphs + 80 * 24; glyph++) {
			assert_true(glyph->style.ink >= COLOUR_DEFAULT &&
				    glyph->style.ink < colours[depth]);
			assert_true(glyph->style.paper >= COLOUR_DEFAULT &&
				    glyph->style.paper < colours[depth]);
			loud += glyph->character == '>' &&
				(glyph->style.emphasis & (BOLD | REVERSE)) != 0;
		}
		assert_true(loud > 3);
	}
	console_close(console);
}

/* A character for each cell of a box, with slashes between the rows. */
static const char *
picture_of(const struct console *console, struct box cells)
{
	const char *text = "";

	for (int y = cells.y0; y < cells.y1; y++)
		for (int x = cells.x0; x < cells.x1; x++)
			text = formatted(
				"%s%s%c", text, x == cells.x0 && y > cells.y0 ? "/" : "",
				(char)glyph_at(console, (struct cell){x, y, 0})->character);
	return text;
}

static void
a_small_plan_is_drawn_as_it_was_written(void **state)
{
	static const char rows[] = "##########/#....~~..#/#.=====..#/#....#...#/##########";
	struct console *console;

	(void)state;
	write_plan("m.txt", formatted("%s/........../..........", rows));
	console = console_open("map: {file: m.txt}\nstart: '5,6'");
	assert_string_equal(picture_of(console, (struct box){0, 0, 10, 5}), rows);
	console_close(console);
}

static void
each_level_shows_its_own_walls(void **state)
{
	struct console *console;

	(void)state;
	write_plan("0.txt", "<......#/......../........");
	write_plan("1.txt", ">......./......../.......#");
	console = console_open("map: {levels: [0.txt, 1.txt]}\nstart: '1,2'");
	assert_int_equal(glyph_at(console, (struct cell){7, 0, 0})->character, '#');
	assert_int_equal(glyph_at(console, (struct cell){0, 0, 0})->character, '&');
	command(console, "level-up");
	assert_int_equal(glyph_at(console, (struct cell){7, 0, 1})->character, '.');
	assert_int_equal(glyph_at(console, (struct cell){7, 2, 1})->character, '#');
	console_close(console);
}

/* What the route covers: its characters, in their places, and spaces for the rest. */
static const char *
route_alone(const struct console *console)
{
	struct text text = {0};
	const char *copy;

	for (int i = 0; i < console->map.height * console->canvas.width; i++) {
		const struct glyph *glyph =
			&console->canvas.glyphs[console->map.y * console->canvas.width + i];
		const int16_t red = palette_ink(&console->canvas, plate_colour(LINE_ROUTE, 0));

		text_add_character(&text, glyph->style.paper == red || (glyph->style.ink == red &&
									glyph->character > 0x7f)
						  ? glyph->character
						  : ' ');
	}
	copy = formatted("%s", text.at);
	text_free(&text);
	return copy;
}

static void
names_never_cover_a_route(void **state)
{
	uint32_t seed = 14;

	(void)state;
	for (int round = 0; round < 12; round++) {
		const char *places = "", *shown[2];

		for (int i = 0; i < 40; i++)
			places = formatted("%sPlace%c%c: '%d,%d', ", places, 'a' + i % 20,
					   'a' + i / 20, random_below(&seed, 200),
					   random_below(&seed, 100));
		for (int named = 0; named < 2; named++) {
			struct console *console = console_open_floor(
				200, 100, "3,3", formatted("places: {%s}", named ? places : ""));

			console->canvas.has_blocks = round % 2 == 0;
			console_resize(console, 90, 40, DEPTH_FULL);
			command(console, "waypoint 190,%d", 8 * round);
			command(console, "destination %d,95", 15 * round);
			shown[named] = route_alone(console);
			assert_true(count_of(map_text(console), "Place") >= 15 * (size_t)named);
			console_close(console);
		}
		assert_true(count_of(shown[0], ">") > 3);
		assert_string_equal(shown[1], shown[0]);
	}
}

static void
a_route_on_another_floor_stays_off_this_one(void **state)
{
	struct console *console;

	(void)state;
	write_plan("0.txt", "<.........../............/............");
	write_plan("1.txt", ">.........../............/............");
	console = console_open("map: {levels: [0.txt, 1.txt]}\nstart: '0,2'");
	command(console, "destination 11,0@1");
	command(console, "goto 5,2@1");
	assert_contains(map_text(console), "--");
	press(console, ">");
	assert_lacks(map_text(console), "-");
	assert_contains(map_text(console), "|");
	press(console, "C");
	assert_lacks(map_text(console), "|");
	console_close(console);
}

static void
each_kind_of_tile_looks_different_and_is_in_the_legend(void **state)
{
	struct console *console;

	(void)state;
	write_plan("m.txt", "..TT,,~~##../............/............");
	console = console_open("map: {file: m.txt, tiles: {T: 2, ',': 0.5}}\nstart: '11,2'");
	console->canvas.has_blocks = true;
	console_resize(console, 120, 30, DEPTH_FULL);
	for (int a = 0; a < 10; a += 2)
		for (int b = 0; b < a; b += 2)
			assert_int_not_equal(
				glyph_at(console, (struct cell){a, 0, 0})->style.paper,
				glyph_at(console, (struct cell){b, 0, 0})->style.paper);
	assert_contains(screen_text(console), "costs +2");
	assert_contains(screen_text(console), "costs +0.5");
	assert_contains(screen_text(console), "wall");
	assert_lacks(screen_text(console), "road");
	console_close(console);
}

static void
the_hours_are_marked_where_they_fall(void **state)
{
	struct console *console = console_open_floor(140, 20, "0,10", "");
	const char *map;

	(void)state;
	command(console, "destination 139,10");
	map = map_text(console);
	/* At 5 km/h, an hour is 50 cells. */
	for (int hour = 1; hour <= 2; hour++) {
		const char *label = strstr(map, formatted("%dh", hour));

		require(label != NULL);
		assert_true(labs((label - map) % 81 - viewport_spot(&console->planner.viewport,
								    (struct cell){50 * hour, 10, 0})
							      .x) <= 2);
	}
	assert_lacks(map, "3h");
	console_close(console);
}

static void
one_key_switches_between_braille_and_ascii(void **state)
{
	struct console *console = console_open("map: {generate: {size: [200, 120]}}\nmode: "
					       "amphibious\nstart: '9,60'\nsample: ['190,60']");

	(void)state;
	console->canvas.has_blocks = true;
	console_resize(console, 120, 40, DEPTH_FULL);
	assert_contains(map_text(console), "▀");
	assert_contains(map_text(console), "\xe2\xa0");
	press(console, "A");
	assert_int_equal(strlen(screen_text(console)), 121 * 40);
	console_close(console);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(a_route_is_unbroken_and_points_the_way_in_any_direction),
		TEST(arrows_keep_their_spacing_at_any_zoom),
		TEST(arrows_are_sparser_over_unknown_ground),
		TEST(a_thin_wall_survives_zooming_out),
		TEST(the_cursor_never_hides_the_traveller),
		TEST(a_preview_and_a_path_are_unbroken),
		TEST(a_route_stands_out_at_every_depth_within_its_colours),
		TEST(a_small_plan_is_drawn_as_it_was_written),
		TEST(each_level_shows_its_own_walls),
		TEST(names_never_cover_a_route),
		TEST(a_route_on_another_floor_stays_off_this_one),
		TEST(each_kind_of_tile_looks_different_and_is_in_the_legend),
		TEST(the_hours_are_marked_where_they_fall),
		TEST(one_key_switches_between_braille_and_ascii),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
