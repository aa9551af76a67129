/* A job that does not fit is refused, and the planner lives on. */
#include "cost/graph_parts.h"
#include "support/console.h"

static double spare = 1e12;

/* The linker puts this in place of memory_available(). */
double pretended_memory(void) __asm__("__wrap_memory_available");

double
pretended_memory(void)
{
	return spare;
}

static void
check_refused_for_memory(struct console *console, const char *line, const char *part)
{
	struct error err;

	assert_int_equal(planner_command(&console->planner, line, &err), -1);
	assert_int_equal(err.kind, ERROR_MEMORY);
	assert_contains(err.text, part);
	assert_false(console->planner.quitting);
}

static void
searches_and_grids_that_do_not_fit_are_refused(void **state)
{
	struct console *console;

	(void)state;
	spare = 1e12;
	console = console_open_floor(1000, 1000, "0,0", "search.method: dijkstra");
	spare = 9e6;
	check_refused_for_memory(console, "waypoint 900,900",
				 "this search needs 10 MB more memory, and 9 MB is left");
	check_refused_for_memory(console, "order you 900,900", "this search needs");
	check_refused_for_memory(console, "set grid.size 990", "map.window");
	assert_true(console->planner.network.graph->grid.full);
	command(console, "set grid.size 200");
	command(console, "waypoint 900,900");
	spare = 1e12;
	console_close(console);
}

static void
an_overlay_that_does_not_fit_says_so(void **state)
{
	struct console *console;

	(void)state;
	spare = 1e12;
	console = console_open_floor(1000, 1000, "0,0", "");
	press(console, "l");
	spare = 3e6;
	press(console, ":overlay cost<Enter>");
	assert_contains(message(console), "this overlay needs 5 MB");
	spare = 1e12;
	console_close(console);
}

static void
a_coarse_grid_is_advised_only_where_it_would_help(void **state)
{
	(void)state;
	write_flat_plan("flat.txt", 1000, 1000);
	spare = 18e6;
	assert_refused(fellway("route -m flat.txt 0,0 9,9"), 2,
		       "with map.window, or set range.radius\n");
	assert_refused(fellway("route -s \"map.generate={size: [3000, 3000]}\" 0,0 9,9"), 2,
		       "or a coarse grid: grid.size=");
	spare = 1e12;
}

static void
running_out_of_labels_is_not_taken_for_no_route(void **state)
{
	struct console *console;

	(void)state;
	spare = 1e12;
	console = console_open_floor(
		60, 60, "0,0",
		"zones: [{rectangle: ['30,0', '30,59'], block: true, until: '10:00'}]");
	spare = 2e4;
	check_refused_for_memory(console, "waypoint 59,59", "outgrew its memory");
	spare = 1e12;
	command(console, "waypoint 59,59");
	console_close(console);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(searches_and_grids_that_do_not_fit_are_refused),
		TEST(an_overlay_that_does_not_fit_says_so),
		TEST(a_coarse_grid_is_advised_only_where_it_would_help),
		TEST(running_out_of_labels_is_not_taken_for_no_route),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
