/* What the map must show, however it is laid out and coloured. */
#include "support/console.h"

#define ARROWS "^7>JvL<F"

static size_t
count_arrows(const struct console *console)
{
	size_t count = 0;

	for (const char *arrow = ARROWS; *arrow != '\0'; arrow++)
		count += count_of(map_text(console), formatted("%c", *arrow));
	return count;
}

static void
arrows_point_the_way_in_all_eight_directions(void **state)
{
	static const char *const ends[] = {"50,5",  "95,5", "95,50", "95,95",
					   "50,95", "5,95", "5,50",  "5,5"};
	struct console *console = console_open_floor(101, 101, "50,50", "");

	(void)state;
	console_resize(console, 120, 50, DEPTH_MONO);
	for (size_t i = 0; i < COUNT_OF(ends); i++) {
		command(console, "destination %s", ends[i]);
		assert_true(count_arrows(console) >= 3);
		assert_int_equal(count_of(map_text(console), formatted("%c", ARROWS[i])),
				 count_arrows(console));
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
	       glyph_at(console, cell)->character == '+';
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

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(arrows_point_the_way_in_all_eight_directions),
		TEST(arrows_keep_their_spacing_at_any_zoom),
		TEST(arrows_are_sparser_over_unknown_ground),
		TEST(a_thin_wall_survives_zooming_out),
		TEST(the_cursor_never_hides_the_traveller),
		TEST(a_preview_and_a_path_are_unbroken),
		TEST(a_route_stands_out_at_every_depth_within_its_colours),
		TEST(a_small_plan_is_drawn_as_it_was_written),
		TEST(each_level_shows_its_own_walls),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
