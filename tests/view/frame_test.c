/* Whole screens: legends, charts, panels and hints, down to the smallest sizes. */
#include <stdlib.h>

#include "support/console.h"

#define WORLD \
	"map: {generate: {seed: 2, size: [100, 60]}}\nmode: amphibious\ncost: {model: " \
	"risk}\nstart: '5,30'\nknowledge: {known: [{centre: '5,30', radius: 20km}]}\n"

/* The screen, less the map. */
static const char *
surround(const struct console *console)
{
	struct arena arena = {0};
	char *rest = arena_text(&arena, screen_text(console));
	const char *text = "", *row;

	for (int y = 0; (row = text_take_line(&rest)) != NULL; y++)
		text = formatted(
			"%s%s\n", text,
			y >= console->map.y && y < console->map.y + console->map.height ? "" : row);
	arena_free(&arena);
	return text;
}

static void
every_overlay_changes_the_map_and_is_named(void **state)
{
	struct console *console = console_open(WORLD);
	const char *plain, *round;
	const char *names[OVERLAY_COUNT + 1];

	(void)state;
	overlay_list(console->planner.session.document.settings, names);
	command(console, "goto 90,30");
	plain = map_text(console);
	round = surround(console);
	for (enum overlay overlay = OVERLAY_COST; names[overlay] != NULL; overlay++) {
		if (overlay == OVERLAY_BLOCKED)
			command(console, "wall 40,0 50,9");
		if (overlay == OVERLAY_FRICTION)
			continue;
		command(console, "overlay %s", names[overlay]);
		assert_string_not_equal(map_text(console), plain);
		if (count_of(surround(console), names[overlay]) <= count_of(round, names[overlay]))
			fail_at(__FILE__, __LINE__, "%s has no legend in: %s", names[overlay],
				surround(console));
	}
	console_close(console);
}

static void
a_comparison_reads_without_colour(void **state)
{
	struct console *console =
		console_open_floor(31, 21, "0,10",
				   "zones:\n- {rectangle: ['10,3', '20,18'], block: true}\n"
				   "- {rectangle: ['10,0', '20,2'], channel: cold, offset: 0.2}\n- "
				   "{rectangle: ['10,19', '20,20'], channel: humans, offset: 0.2}");
	const char *screen;

	(void)state;
	press(console, "g30,10<Enter>c");
	screen = screen_text(console);
	assert_contains(screen, "CCC");
	assert_contains(screen, "PPP");
	assert_true(strstr(screen, "CCC") < strstr(screen, "PPP"));
	assert_contains(screen, "cold");
	assert_contains(screen, ">1");
	press(console, "j");
	assert_contains(screen_text(console), ">2");
	console_close(console);
}

static void
the_screen_says_why_there_is_no_preview(void **state)
{
	struct console *console = console_open_floor(60, 20, "2,2", "range: {radius: 2km}");

	(void)state;
	command(console, "goto 50,2");
	assert_contains(screen_text(console), "range");
	assert_contains(map_text(console), "'");
	assert_lacks(map_text(console), "*");
	console_close(console);
}

static void
a_stale_leg_is_marked_until_it_is_replanned(void **state)
{
	struct console *console = console_open_floor(60, 20, "2,2", "");

	(void)state;
	command(console, "waypoint 50,2");
	assert_false(text_contains(screen_text(console), "stale"));
	command(console, "wall 20,2");
	assert_true(text_contains(screen_text(console), "stale"));
	press(console, "r");
	assert_false(text_contains(screen_text(console), "stale"));
	console_close(console);
}

/* Half of a wide character would push the rest of its row out of line. */
static void
assert_rows_are_full(const struct console *console)
{
	struct arena arena = {0};
	char *rest = arena_text(&arena, screen_text(console));

	for (int y = 0; y < console->canvas.height; y++)
		assert_int_equal(text_width(text_take_line(&rest)), console->canvas.width);
	arena_free(&arena);
}

static void
every_screen_fits_every_size_and_shows_the_way_out(void **state)
{
	static const int sizes[][2] = {{1, 1},	 {2, 3},  {9, 4},    {20, 6}, {40, 10},
				       {300, 5}, {5, 90}, {240, 70}, {80, 24}};
	static const char *const keys[] = {"", "p", "b", "s", "e", "W", "c", "D", "??", "t", "q"};
	struct console *console =
		console_open(WORLD "journey: {day_night: true}\nplaces: {山の小屋: '60,20'}");

	(void)state;
	command(console, "waypoint 山の小屋");
	for (size_t i = 0; i < COUNT_OF(keys); i++) {
		command(console, "goto 90,30");
		press(console, keys[i]);
		if (i > 0 && strcmp(screen_title(console), "ROUTE") == 0)
			fail_at(__FILE__, __LINE__, "%s opens no screen: %s", keys[i],
				message(console));
		for (size_t size = 0; size < COUNT_OF(sizes); size++) {
			console_resize(console, sizes[size][0], sizes[size][1],
				       (enum depth)(size % 3));
			console->canvas.has_blocks = size % 2 == 0;
			assert_rows_are_full(console);
		}
		assert_true(text_contains(screen_text(console), " q ") ||
			    text_contains(screen_text(console), " Esc "));
		press(console, "<Esc>");
	}
	console_close(console);
}

static void
a_name_keeps_its_accents_and_its_width(void **state)
{
	struct canvas canvas = {.unicode = true};
	struct text text = {0};

	(void)state;
	canvas_reset(&canvas, 6, 2);
	assert_int_equal(pane_print(pane_whole(&canvas), 0, 0, ROLE_PLAIN, "e\314\201山x"), 4);
	pane_print(pane_whole(&canvas), 3, 1, ROLE_PLAIN, "山川");
	canvas_text(&canvas, &text);
	assert_string_equal(text.at, "e\314\201山x\n   山\n");
	canvas_release(&canvas);
	text_free(&text);
}

static void
the_profile_follows_the_cursor_and_is_left_out_on_level_ground(void **state)
{
	struct console *console = console_open(
		"map: {generate: {size: [200, 120]}}\nmode: amphibious\nstart: "
		"'9,60'\ncost: {model: distance}");

	(void)state;
	console_resize(console, 120, 40, DEPTH_MONO);
	assert_lacks(screen_text(console), "gradient");
	command(console, "destination 190,60");
	assert_contains(screen_text(console), "gradient");
	command(console, "goto 109,60");
	assert_in_range(strtol(row_from(console, "* ") + 1, NULL, 10), 25, 26);
	command(console, "goto 49,60");
	assert_int_equal(strtol(row_from(console, "* ") + 1, NULL, 10), 10);
	console_close(console);
	console = console_open_floor(200, 120, "9,60", "sample: ['190,60']");
	console_resize(console, 120, 40, DEPTH_MONO);
	assert_lacks(screen_text(console), "gradient");
	console_close(console);
}

static void
isochrones_are_labelled_in_round_times(void **state)
{
	struct console *console = console_open_floor(200, 100, "100,50", "");

	(void)state;
	console_resize(console, 99, 40, DEPTH_MONO);
	command(console, "overlay isochrones");
	assert_string_equal(row_from(console, "isochrones"), "isochrones from start every 15min");
	assert_contains(map_text(console), " 1h ");
	assert_contains(map_text(console), " 1:30 ");
	console_close(console);
}

static void
a_sweep_starts_from_zero_and_shows_the_night(void **state)
{
	struct console *console = console_open(WORLD "journey: {day_night: true}");

	(void)state;
	command(console, "sweep 90,30");
	assert_contains(screen_text(console), "     0 |");
	assert_contains(screen_text(console), "night ====");
	assert_lacks(screen_text(console), "storm");
	console_close(console);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(every_overlay_changes_the_map_and_is_named),
		TEST(a_comparison_reads_without_colour),
		TEST(the_screen_says_why_there_is_no_preview),
		TEST(a_stale_leg_is_marked_until_it_is_replanned),
		TEST(every_screen_fits_every_size_and_shows_the_way_out),
		TEST(a_name_keeps_its_accents_and_its_width),
		TEST(the_profile_follows_the_cursor_and_is_left_out_on_level_ground),
		TEST(isochrones_are_labelled_in_round_times),
		TEST(a_sweep_starts_from_zero_and_shows_the_night),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
