/* Routes at any angle: what they cost, where they may go, and how they are saved. */
#include "base/line.h"
#include "cost/graph_parts.h"
#include "search/land.h"
#include "search/query.h"
#include "support/drive.h"

#define ANY "-s grid.neighbours=any "

static void
even_ground_is_crossed_in_one_line(void **state)
{
	json_t *route;

	(void)state;
	write_flat_plan("m.txt", 31, 12);
	route = best_route("-m m.txt " ANY "0,0 30,11");
	assert_near(number_at(route, "cost"), hypot(30, 11), 1e-6);
	assert_string_equal(text_at(route, "line"), "[[0.0,0.0],[30.0,11.0]]");
	assert_string_equal(text_at(route, "exact"), "false");
}
static void
a_line_is_taut_round_a_wall_and_does_not_squeeze_through(void **state)
{
	json_t *route;

	(void)state;
	write_plan("m.txt", "...#.../...#.../....#../......./.......");
	route = best_route("-m m.txt " ANY "0,0 6,0");
	assert_string_equal(text_at(route, "line"), "[[0.0,0.0],[3.5,2.5],[4.5,2.5],[6.0,0.0]]");
	assert_near(number_at(route, "length_m"), hypot(3.5, 2.5) + 1 + hypot(1.5, 2.5), 1e-6);
}
static void
a_line_is_refracted_where_the_friction_changes(void **state)
{
	double best = INFINITY;

	(void)state;
	write_text("m.txt", formatted("%s%s", repeated(formatted("%s\n", repeated("a", 60)), 20),
				      repeated(formatted("%s\n", repeated("b", 60)), 20)));
	for (int x = 0; x <= 590; x++)
		best = fmin(best, hypot(x / 10.0, 19.5) + 2 * hypot(59 - x / 10.0, 19.5));
	assert_near(cost_of("-m m.txt -s \"map.tiles={a: 0, b: 1}\" " ANY "0,0 59,39"), best, 1e-3);
}
static void
a_saved_line_comes_back_as_it_was(void **state)
{
	json_t *before, *after;

	(void)state;
	write_plan("m.txt", "...#.../...#.../....#../......./.......");
	before = run_script("-m m.txt " ANY,
			    "origin 0,0\nwaypoint 6,0\nwrite p.yaml\nprint plan\n");
	after = run_script("-p p.yaml", "print plan\nwall 2,1\nprint plan\n");
	assert_contains(read_text("p.yaml"), "0,0 line:3.5,2.5 line:4.5,2.5 line:6,0");
	assert_string_equal(text_at(after, "0.waypoints"), text_at(before, "0.waypoints"));
	assert_string_equal(text_at(after, "1.stale"), "true");
	run_script("-m m.txt " ANY,
		   "origin 0,0\nwaypoint 6,0\nwaypoint 1,4\nreorder\nwrite p.yaml\n");
	assert_string_equal(text_at(run_script("-p p.yaml", "print plan\n"), "0.stale"), "false");
}
static void
check_line(const struct land *land, const struct route *route)
{
	const struct graph *graph = land->graph;

	for (const struct route_point *at = route->points.at + 1;
	     at < route->points.at + route->points.count; at++) {
		const struct cell cell = route_point_cell(at), last = route_point_cell(at - 1);

		if (at->role == POINT_AT_NODE)
			continue;
		land_check(land,
			   graph_node_at(graph, cell) != NO_NODE && abs(cell.x - last.x) <= 1 &&
				   abs(cell.y - last.y) <= 1,
			   "it enters %d,%d", cell.x, cell.y);
		land_check(land,
			   !(at->ascent + at->descent > 1.001 * passability_steepest(graph->rules) *
								(at->distance - at[-1].distance)),
			   "it is too steep at %d,%d", cell.x, cell.y);
	}
}

static void
check_query(struct land *land, struct searcher *searcher)
{
	const struct network network = {.graph = land->graph};
	const struct query query = {
		.graph = land->graph, .from = land_any_node(land), .to = land_any_node(land)};
	const struct stop stops[2] = {{.name = NULL}};
	struct route *plain, *line, *again;
	struct node_path path = {0};

	if (query.from != NO_NODE && query.to != NO_NODE &&
	    query_find(searcher, &query, &path) == FOUND) {
		plain = route_price_as_given(network, &path, stops, 0);
		line = route_price(network, &path, stops, 0);
		again = route_reprice(network, line, 0);
		land_check(land, line->totals.cost <= plain->totals.cost * (1 + 1e-4) + 1e-4,
			   "it costs %g, and the grid's %g", line->totals.cost, plain->totals.cost);
		check_line(land, line);
		if (query.from < land->graph->first_road) {
			land_check(land, again != NULL, "from %u it cannot be followed",
				   query.from);
			assert_near(again->totals.cost, line->totals.cost, 1e-5);
		}
		route_free(plain);
		route_free(line);
		route_free(again);
	}
	node_path_release(&path);
}

static void
a_line_keeps_to_open_ground_and_is_never_dearer(void **state)
{
	struct searcher searcher;
	struct land land;

	(void)state;
	searcher_init(&searcher);
	for (uint32_t seed = 0; seed < trials(100); seed++) {
		land_begin(&land, seed);
		if (seed % 4 == 0)
			land_draw(&land, (struct sketch){.width = 40,
							 .height = 30,
							 .walls = seed % 3 * 0.15});
		else
			land_invent(&land, seed % (MODEL_RISK + 1), 50, 1 + (int)seed % 2);
		if (seed % 5 == 1)
			land_curve(&land);
		land_say(&land, "grid.neighbours: any");
		land_say_roads(&land, seed % 4 == 3 ? 3 : 0);
		land_say_links(&land, seed % 4 == 2 ? 3 : 0);
		land_load(&land);
		for (int i = 0; i < 8; i++)
			check_query(&land, &searcher);
		land_release(&land);
	}
	searcher_release(&searcher);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(even_ground_is_crossed_in_one_line),
		TEST(a_line_is_taut_round_a_wall_and_does_not_squeeze_through),
		TEST(a_line_is_refracted_where_the_friction_changes),
		TEST(a_saved_line_comes_back_as_it_was),
		TEST(a_line_keeps_to_open_ground_and_is_never_dearer),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
