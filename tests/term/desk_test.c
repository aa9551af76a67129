/* What the terminal's thread makes of keys while the planner is busy. */
#include "support/console.h"
#include "term/desk.h"
#include "view/map.h"

static void
type(struct desk *desk, const char *keys)
{
	for (; *keys != '\0'; keys++)
		desk_put(desk,
			 (struct input){INPUT_KEY, .key = *keys == '\n'	    ? PRESS_ENTER
							  : *keys == '\x1b' ? PRESS_ESCAPE
									    : (key_code)*keys});
}

static void
the_cursor_is_foreseen_where_the_planner_then_puts_it(void **state)
{
	struct console *console = console_open_floor(30, 15, "5,5", "");
	struct desk desk = {0};
	struct forecast forecast;
	struct canvas frozen = {0};
	struct text text = {0};

	(void)state;
	desk_init(&desk);
	desk_note(&desk, &console->planner, "set");
	type(&desk, "3lF:set view.arrow_spacing 4\njj");
	forecast = desk_forecast(&desk, &console->planner.viewport, true);
	assert_string_equal(cell_label(forecast.cursor).text, "8,7");
	assert_string_equal(forecast.typed.text, "3F:set view.arrow_spacing 4");
	/* After this key, the rest may be a name. */
	type(&desk, "/hill");
	assert_string_equal(
		cell_label(desk_forecast(&desk, &console->planner.viewport, true).cursor).text,
		"8,7");

	canvas_copy(&frozen, &console->canvas);
	map_cursor_move(&frozen,
			viewport_spot(&console->planner.viewport, (struct cell){20, 2, 0}));
	map_cursor_move(&frozen, viewport_spot(&console->planner.viewport, forecast.cursor));
	canvas_text(&frozen, &text);
	require(strstr(text.at, "[+]") != NULL && strchr(strchr(text.at, '[') + 1, '[') == NULL);
	assert_contains(text.at, "@");
	press(console, "3lF:set view.arrow_spacing 4<Enter>jj");
	require(cell_equal(console->planner.cursor, forecast.cursor) &&
		cell_equal(console->canvas.cursor.at, frozen.cursor.at));
	text_free(&text);
	canvas_release(&frozen);
	desk_release(&desk);
	console_close(console);
}

static void
escape_calls_off_the_work_and_what_was_typed_behind_it(void **state)
{
	struct console *console = console_open_floor(30, 15, "5,5", "");
	const struct viewport *viewport = &console->planner.viewport;
	struct desk desk = {0};

	(void)state;
	desk_init(&desk);
	desk_note(&desk, &console->planner, "set");
	type(&desk, ":wa\x1b");
	desk_forecast(&desk, viewport, true);
	type(&desk, "]]\x1bk");
	desk_forecast(&desk, viewport, false);
	require(!desk.progress.cancelled);
	desk_forecast(&desk, viewport, true);
	require(desk.progress.cancelled);
	assert_int_equal(desk_take(&desk).key, 'k');
	require(!desk.progress.cancelled);
	desk_release(&desk);
	console_close(console);
}

static void
a_change_that_is_called_off_is_taken_back(void **state)
{
	static const char *const lines[] = {"coarser", "set grid.shape hex", "wall 6,0 6,14",
					    "set map.cell_size 5m", "order you 20,5"};
	struct console *console = console_open_floor(30, 15, "5,5", "");
	struct progress progress = {.cancelled = true};
	const uint64_t revision = console->planner.session.document.revision;
	struct error err;

	(void)state;
	session_watch(&console->planner.session, &progress);
	for (size_t i = 0; i < COUNT_OF(lines); i++) {
		require(planner_command(&console->planner, lines[i], &err) < 0);
		assert_int_equal(err.kind, ERROR_CANCELLED);
		require(console->planner.session.document.revision == revision &&
			!console->planner.broken);
	}
	progress.cancelled = false;
	command(console, "waypoint 9,5");
	assert_near(plan_cost(console), 400, 1e-6);
	console_close(console);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(the_cursor_is_foreseen_where_the_planner_then_puts_it),
		TEST(escape_calls_off_the_work_and_what_was_typed_behind_it),
		TEST(a_change_that_is_called_off_is_taken_back),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
