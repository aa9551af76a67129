/* Planning by keys: the cursor, the prompt, undoing, rebinding and leaving. */
#include "planner/command.h"
#include "support/console.h"

#define assert_prompt(console, text) \
	assert_string_equal(text_string(&(console)->planner.prompt.line), text)

static void
the_cursor_moves_by_screen_cells_and_stays_on_the_map(void **state)
{
	struct console *console = console_open_floor(400, 200, "200,100", "");
	const struct planner *planner = &console->planner;
	const struct cell start = viewport_spot(&planner->viewport, planner->cursor);

	(void)state;
	press(console, "3l<Right>jj<Up>");
	assert_int_equal(viewport_spot(&planner->viewport, planner->cursor).x, start.x + 4);
	assert_int_equal(viewport_spot(&planner->viewport, planner->cursor).y, start.y + 1);
	press(console, "999h999k");
	assert_true(cell_equal(planner->cursor, (struct cell){0, 0, 0}));
	press(console, "@");
	assert_true(cell_equal(planner->cursor, (struct cell){200, 100, 0}));
	console_close(console);
}

static void
a_tree_is_built_and_pruned_by_keys(void **state)
{
	struct console *console = console_open_floor(30, 9, "0,0", "places: {inn: '9,0'}");

	(void)state;
	press(console, "g4,0<Enter>");
	assert_near(console->planner.preview.route->totals.cost, 400, 1e-6);
	press(console, "w/in<Enter><Enter>");
	assert_string_equal(plan_outline(console), "start(0,0) a(4,0)<start inn(9,0)<a");
	assert_true(document_plan(&console->planner.session.document)->finished);
	press(console, "ga<Enter>ag4,3<Enter>wNwell<Enter>");
	assert_string_equal(plan_outline(console),
			    "start(0,0) a(4,0)<start inn(9,0)<a well(4,3)<a");
	press(console, "g4,5<Enter>M");
	assert_near(plan_cost(console), 900 + 500, 1e-6);
	press(console, "ga<Enter>x");
	assert_true(console->planner.message_is_error);
	press(console, "ginn<Enter>x");
	assert_string_equal(plan_outline(console), "start(0,0) a(4,0)<start well(4,5)<a");
	press(console, "3u<C-r>");
	assert_string_equal(plan_outline(console),
			    "start(0,0) a(4,0)<start inn(9,0)<a well(4,3)<a");
	console_close(console);
}

static const char *
saved_form(struct console *console)
{
	struct text text = {0};
	struct error err;
	const char *form;

	assert_ok(session_format(&console->planner.session, NULL, &text, &err), err);
	form = formatted("%s", text.at);
	text_free(&text);
	return form;
}

static void
every_change_is_undone_and_redone(void **state)
{
	static const char *const changes[] = {"origin 1,1",
					      "waypoint 20,1",
					      "waypoint 5,1",
					      "reorder",
					      "anchor start",
					      "name a far",
					      "move far 21,2",
					      "wall 10,0 10,6",
					      "replan",
					      "floor 10,3",
					      "water 2,8",
					      "road 0,7 29,7",
					      "demolish 3,7",
					      "scout 9,4",
					      "knowledge",
					      "zone rectangle 1,5 3,6 cold 0.5",
					      "unzone 2,5",
					      "override 4,4 heat 1",
					      "set grid.neighbours 4",
					      "set map.cell_size 50m",
					      "coarser",
					      "finer",
					      "mode ghost",
					      "unit u 3,3",
					      "order u 9,3",
					      "step 2",
					      "guard u",
					      "patrol u 1,1",
					      "wander u",
					      "dismiss u",
					      "travel 3,1",
					      "delete far",
					      "plan b",
					      "hide main",
					      "show main",
					      "drop main",
					      "waypoint 2,2",
					      "clear"};
	struct console *console = console_open_floor(
		30, 9, "0,0", "knowledge: {known: [{centre: '0,0', radius: 300m}]}");
	const char *forms[COUNT_OF(changes) + 1] = {saved_form(console)};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(changes); i++) {
		command(console, "%s", changes[i]);
		forms[i + 1] = saved_form(console);
		assert_string_not_equal(forms[i + 1], forms[i]);
	}
	for (size_t i = COUNT_OF(changes); i-- > 0;) {
		press(console, "u");
		assert_string_equal(saved_form(console), forms[i]);
	}
	assert_false(session_is_unsaved(&console->planner.session));
	for (size_t i = 1; i <= COUNT_OF(changes); i++) {
		press(console, "<C-r>");
		assert_string_equal(saved_form(console), forms[i]);
	}
	console_close(console);
}

static void
anchoring_off_a_waypoint_keeps_the_anchor(void **state)
{
	struct console *console = console_open_floor(30, 9, "0,0", "");

	(void)state;
	press(console, "g4,0<Enter>wg9,0<Enter>aw");
	assert_string_equal(plan_outline(console), "start(0,0) a(4,0)<start b(9,0)<a");
	console_close(console);
}

static void
a_failed_command_changes_nothing(void **state)
{
	static const char *const faults[] = {
		"set map.file absent.txt", "set mode flying",	 "set grid.neighbours 5",
		"wall 1,1 2,2 3,3",	   "waypoint 99,0",	 "anchor nowhere",
		"set keys.z nothing",	   "zone rectangle 1,1", "wayponit 1,1"};
	struct console *console = console_open_floor(30, 9, "0,0", "");
	const char *before = saved_form(console);

	(void)state;
	for (size_t i = 0; i < COUNT_OF(faults); i++) {
		press(console, formatted(":%s<Enter>", faults[i]));
		assert_true(console->planner.message_is_error);
		assert_string_equal(saved_form(console), before);
	}
	assert_contains(screen_text(console), "the nearest is waypoint");
	console_close(console);
}

static void
building_takes_its_corners_from_marks(void **state)
{
	struct console *console = console_open_floor(30, 9, "0,0", "");

	(void)state;
	press(console, "bg5,0<Enter> g5,7<Enter>w<Esc>g10,0<Enter>");
	assert_near(console->planner.preview.route->totals.cost, 100 * (10 + 8 * M_SQRT2), 1e-6);
	press(console, "bg5,8<Enter>Zblock<Enter><Esc>g10,0<Enter>");
	assert_null(console->planner.preview.route);
	press(console, "B");
	assert_contains(message(console), "BLOCKED");
	console_close(console);
}

static void
a_walk_on_the_clock_is_one_step_to_undo(void **state)
{
	struct console *console = console_open_floor(30, 9, "0,0", "");
	const struct document *document = &console->planner.session.document;

	(void)state;
	press(console, "pg9,0<Enter><Enter>");
	for (int tick = 0; tick < 100 && console->planner.playing; tick++)
		ring(console, ALARM_PLAY);
	assert_int_equal(document->units.at->cell.x, 9);
	assert_near(document->elapsed, 900 / (5 / 3.6), 0.15);
	press(console, "u");
	assert_int_equal(document->units.at->cell.x, 0);
	console_close(console);
}

static void
the_prompt_completes_what_fits(void **state)
{
	static const char *const cases[][2] = {
		{"wayp", "waypoint "},
		{"set grid.nei", "set grid.neighbours "},
		{"set grid.shape h", "set grid.shape hex "},
		{"goto Lo", "goto \"Low inn\" "},
		{"mode gh", "mode ghost "},
		{"import flo", "import floor.txt "},
		{"print u", "print units "},
		{"re", "re"},
	};
	struct console *console = console_open_floor(9, 9, "0,0", "places: {Low inn: '3,3'}");

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		press(console, formatted("<Esc>:%s<Tab>", cases[i][0]));
		assert_prompt(console, cases[i][1]);
	}
	assert_contains(screen_text(console), "reorder  replan");
	console_close(console);
}

static void
the_prompt_is_edited_and_recalled(void **state)
{
	struct console *console = console_open_floor(9, 9, "0,0", "");

	(void)state;
	press(console, ":goto 1,1<Enter>:goto 2,2<Enter>:<Up><Up><Up>");
	assert_prompt(console, "goto 1,1");
	press(console, "<Down><C-w>café<Left><Backspace><End>s");
	assert_prompt(console, "goto caés");
	press(console, "<C-u>");
	assert_prompt(console, "");
	press(console, "quit<Esc>");
	assert_false(console->planner.prompt.open || console->planner.quitting);
	console_close(console);
}

static void
keys_can_be_rebound_but_not_to_write_files(void **state)
{
	struct console *console =
		console_open_floor(9, 9, "0,0", "keys: {F5: waypoint, w: none, y: 'goto 3,0'}");

	(void)state;
	press(console, "yw");
	assert_string_equal(plan_outline(console), "start(0,0)");
	press(console, "<F5>");
	assert_string_equal(plan_outline(console), "start(0,0) a(3,0)<start");
	assert_contains(screen_text(console), "F5 waypoint");
	console_close(console);
	write_text("s.yaml", "map: {file: floor.txt}\nkeys: {j: 'write! .profile'}");
	assert_script_refused("-c s.yaml", "", 2, "s.yaml:2");
	write_text("s.yaml", "map: {file: floor.txt}\nkeys: {j: 'prompt write! .profile'}");
	assert_script_refused("-c s.yaml", "", 2, "s.yaml:2");
}

static void
quitting_asks_only_about_unsaved_work(void **state)
{
	struct console *console = console_open_floor(9, 9, "0,0", "sample: ['5,5']");
	struct planner *planner = &console->planner;

	(void)state;
	press(console, "q");
	assert_true(planner->quitting);
	planner->quitting = false;
	write_text("old.yaml", "precious");
	press(console, ":waypoint 3,0<Enter>q");
	assert_string_equal(screen_title(console), "QUIT");
	press(console, "sold.yaml<Enter>");
	assert_false(planner->quitting);
	assert_string_equal(read_text("old.yaml"), "precious");
	press(console, "qsnew.yaml<Enter>");
	assert_true(planner->quitting);
	assert_contains(read_text("new.yaml"), "3,0");
	console_close(console);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(the_cursor_moves_by_screen_cells_and_stays_on_the_map),
		TEST(a_tree_is_built_and_pruned_by_keys),
		TEST(every_change_is_undone_and_redone),
		TEST(anchoring_off_a_waypoint_keeps_the_anchor),
		TEST(a_failed_command_changes_nothing),
		TEST(building_takes_its_corners_from_marks),
		TEST(a_walk_on_the_clock_is_one_step_to_undo),
		TEST(the_prompt_completes_what_fits),
		TEST(the_prompt_is_edited_and_recalled),
		TEST(keys_can_be_rebound_but_not_to_write_files),
		TEST(quitting_asks_only_about_unsaved_work),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
