/* What a long run of commands leaves is what a fresh start would, though each does little work. */
#include "base/random.h"
#include "cost/graph_parts.h"
#include "cost/risk.h"
#include "support/console.h"

static const char *
any_command(uint32_t *seed)
{
	static const char *const effects[] = {"cold 0.4",	   "cold -0.3",
					      "heat 0.9",	   "block",
					      "block 08:00 09:00", "humans 0.5 08:00 09:00"};
	const char *at = formatted("%d,%d", 4 + random_below(seed, 40), 4 + random_below(seed, 24));

	switch (random_below(seed, 9)) {
	case 0:
		return formatted("override %s %s", at,
				 random_below(seed, 2) == 0 ? "cold 0.7" : "thirst 0.2");
	case 1:
		return formatted("waypoint %s", at);
	case 2:
		return formatted("road %s %d,30", at, random_below(seed, 48));
	case 3:
		return random_below(seed, 2) == 0 ? "undo" : formatted("unzone %s", at);
	default:
		return formatted("circle %s %dcells %s", at, 1 + random_below(seed, 3),
				 effects[random_below(seed, COUNT_OF(effects))]);
	}
}

static void
check_same_graph(const struct graph *kept, const struct graph *fresh)
{
	assert_int_equal(kept->count, fresh->count);
	assert_int_equal(kept->arcs.count, fresh->arcs.count);
	for (node_id node = 0; node < fresh->grid.lattice.count; node++) {
		assert_int_equal(graph_moves(kept, node), graph_moves(fresh, node));
		for (int i = 0; i < CHANNEL_COUNT; i++)
			require(fabsf(graph_risk(kept, i, node) - graph_risk(fresh, i, node)) <
				1e-5);
	}
	for (node_id node = 0; fresh->penalty != NULL && node < fresh->first_road; node++)
		if (graph_moves(fresh, node) != 0 || graph_has_arcs(fresh, node))
			require(fabsf(kept->penalty[node] - fresh->penalty[node]) < 1e-4);
}

static void
check_against_a_fresh_start(struct console *console)
{
	struct console *fresh;
	const struct network kept = console->planner.network;

	command(console, "write! p.yaml");
	fresh = console_open_plan("p.yaml");
	check_same_graph(kept.graph, fresh->planner.network.graph);
	assert_int_equal(kept.clock == NULL, fresh->planner.network.clock == NULL);
	if (kept.clock != NULL && fresh->planner.network.clock != NULL) {
		assert_int_equal(kept.clock->zones.count,
				 fresh->planner.network.clock->zones.count);
		assert_int_equal(kept.clock->closures.count,
				 fresh->planner.network.clock->closures.count);
	}
	EACH (waypoint, planner_plan(&console->planner)->waypoints)
		assert_int_equal(
			waypoint->stale,
			planner_plan(&fresh->planner)
				->waypoints
				.at[waypoint - planner_plan(&console->planner)->waypoints.at]
				.stale);
	console_close(fresh);
}

static void
zones_added_one_by_one_are_as_if_read_together(void **state)
{
	static const char *const grids[] = {"", "grid: {size: 20}",
					    "grid: {shape: hex, hex_radius: 2cells}",
					    "grid: {neighbours: 16}"};

	(void)state;
	for (uint32_t seed = 0; seed < 12; seed++) {
		struct console *console =
			seed % 3 == 0
				? console_open(formatted("map: {generate: {seed: 3, size: [48, "
							 "32]}}\ncost: {model: risk}\n%s",
							 grids[seed % 4]))
				: console_open_floor(48, 32, "0,0", grids[seed % 4]);
		uint32_t random = seed;
		struct error refused;

		for (int i = 1; i <= 40; i++) {
			planner_command(&console->planner, any_command(&random), &refused);
			if (i % 8 == 0)
				check_against_a_fresh_start(console);
		}
		console_close(console);
	}
}

static void
a_new_zone_keeps_the_graph_and_shares_the_earlier_zones(void **state)
{
	struct console *console = console_open_floor(40, 40, "0,0", "");
	const struct session *session = &console->planner.session;
	size_t moves = 0;
	uint64_t identity;

	(void)state;
	command(console, "circle 5,5 2cells cold 0.2");
	identity = console->planner.network.graph->identity;
	for (int i = 0; i < 200; i++) {
		const struct zone_settings *before = session->document.settings->zones.at;

		command(console, "circle %d,%d 1cells cold 0.1", i % 40, i / 40);
		moves += session->document.settings->zones.at != before;
	}
	assert_int_equal(console->planner.network.graph->identity, identity);
	assert_in_range(moves, 1, 8);
	console_close(console);
}

static void
what_is_added_after_an_undo_does_not_disturb_what_was_there(void **state)
{
	struct console *console = console_open_floor(20, 20, "0,0", "");
	const struct settings *undone;

	(void)state;
	command(console, "circle 5,5 1cells cold 0.1");
	command(console, "circle 9,9 1cells cold 0.2");
	undone = console->planner.session.document.settings;
	command(console, "undo");
	command(console, "circle 9,9 1cells heat 0.3");
	assert_near(undone->zones.at[1].offset, 0.2, 0);
	assert_near(console->planner.session.document.settings->zones.at[1].offset, 0.3, 0);
	console_close(console);
}

static void
an_override_in_a_long_list_can_be_changed_and_reset(void **state)
{
	struct console *console = console_open_floor(20, 20, "0,0", "");
	const struct graph *graph;

	(void)state;
	for (int i = 0; i < 150; i++)
		command(console, "override %d,%d heat 0.5", i % 20, i / 20);
	command(console, "override 3,3 heat 0.25");
	command(console, "override 3,3 cold 0.75");
	command(console, "override 3,3 heat reset");
	graph = console->planner.network.graph;
	assert_near(graph_risk(graph, CHANNEL_HEAT, graph_node_at(graph, (struct cell){3, 3, 0})),
		    0, 0);
	assert_near(graph_risk(graph, CHANNEL_COLD, graph_node_at(graph, (struct cell){3, 3, 0})),
		    0.75, 0);
	assert_int_equal(console->planner.session.document.settings->risk.overrides.count, 150);
	console_close(console);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(zones_added_one_by_one_are_as_if_read_together),
		TEST(a_new_zone_keeps_the_graph_and_shares_the_earlier_zones),
		TEST(what_is_added_after_an_undo_does_not_disturb_what_was_there),
		TEST(an_override_in_a_long_list_can_be_changed_and_reset),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
