/* Every way of answering a query, against a plain Dijkstra. */
#include "search/query.h"
#include "search/reference.h"

enum { MODELS = MODEL_RISK + 1, GOALS = 5 };

static struct searcher searcher;

static bool
has_buoys(const struct query *query, struct node_path *buoys)
{
	regions_follow(searcher.regions, query->graph);
	return regions_lay_buoys(searcher.regions, query->from, query->to, buoys,
				 &searcher.expanded);
}

static void
check_answer(const struct reference *reference, const struct query *query)
{
	const struct land *land = reference->land;
	const double best = reference->costs[query->to];

	struct node_path path = {0};
	const enum finding finding = query_find(&searcher, query, &path);
	struct hash seen = {0};
	double cost;

	land_check(land, finding == (isinf(best) ? NOT_FOUND : FOUND),
		   "method %d from %u to %u, which costs %g", query->method, query->from, query->to,
		   best);
	if (finding == FOUND) {
		cost = reference_price(reference, &path);
		assert_int_equal(path.nodes.at[0], query->from);
		assert_int_equal(ARRAY_LAST(path.nodes), query->to);
		land_check(land, costs_agree(cost, best),
			   "method %d%s from %u to %u costs %.9g, not %.9g", query->method,
			   searcher.landmarks != NULL ? " with landmarks" : "", query->from,
			   query->to, cost, best);
		land_check(land, costs_agree(node_path_measure(land->graph, &path).cost, cost),
			   "measured at %.9g, not %.9g", node_path_measure(land->graph, &path).cost,
			   cost);
		EACH (node, path.nodes)
			land_check(land, (*hash_at(&seen, *node))++ == 0, "%u comes twice", *node);
	}
	if (query->method == METHOD_REGIONS && !disc_limits(query->range))
		land_check(land, has_buoys(query, &path) == !isinf(best), "buoys from %u to %u",
			   query->from, query->to);
	hash_free(&seen);
	node_path_release(&path);
}

static void
check_from(struct land *land, struct reference *reference, double radius)
{
	struct query query = {.graph = land->graph, .from = land_any_node(land)};

	query.range = (struct disc){graph_nominal_position(land->graph, query.from), radius};
	reference_flood(reference, (struct flood){&query.from, 1, FORWARD, query.range});
	for (int i = 0; i <= GOALS; i++) {
		query.to = i < GOALS ? land_any_node(land) : query.from;
		/* A planner refuses a goal beyond the range before it asks. */
		if (radius > 0 && !disc_holds(query.range, land->world->georef,
					      graph_nominal_position(land->graph, query.to)))
			continue;
		for (query.method = METHOD_AUTO; query.method <= METHOD_REGIONS; query.method++)
			check_answer(reference, &query);
	}
}

static void
check_queries(struct land *land)
{
	const double width = land->world->georef->width * georef_cell_size(land->world->georef);
	struct landmarks *landmarks;
	struct subgoals *subgoals = NULL;
	struct reference reference;

	if (land_any_node(land) == NO_NODE)
		return;
	reference_init(&reference, land);
	landmarks = landmarks_new(land->graph, land_any_node(land), 8, 1 + (int)land->seed % 2,
				  NULL);
	if (land->graph->uniform)
		subgoals = subgoals_new(land->graph, land_any_node(land), INFINITY, NULL);
	for (int i = 0; i < 4; i++) {
		searcher.subgoals = i % 2 == 0 ? NULL : subgoals;
		searcher.landmarks = i % 2 == 0 ? NULL : landmarks;
		check_from(land, &reference, i < 2 ? 0 : width * land_between(land, 0.3, 0.8));
	}
	searcher.landmarks = NULL;
	searcher.subgoals = NULL;
	subgoals_free(subgoals);
	landmarks_free(landmarks);
	reference_release(&reference);
}

static void
check_land(struct land *land)
{
	land_load(land);
	check_queries(land);
	land_release(land);
}

static void
every_method_is_right_on_weighted_ground(void **state)
{
	struct land land;

	(void)state;
	for (uint32_t seed = 0; seed < trials(56); seed++) {
		land_begin(&land, seed);
		land_invent(&land, seed % MODELS, 54, 1);
		land_say_stencil(&land);
		check_land(&land);
	}
}

static void
every_method_is_right_with_free_steps_and_huge_ratios(void **state)
{
	struct land land;

	(void)state;
	for (uint32_t seed = 0; seed < trials(18); seed++) {
		land_begin(&land, seed);
		land_draw(&land, (struct sketch){.width = 50,
						 .height = 40,
						 .walls = 0.2,
						 .decades = seed % 2 == 0 ? 9 : 1,
						 .free = seed % 6 * 0.2});
		land_say(&land, "cost.model: friction");
		land_say_stencil(&land);
		check_land(&land);
	}
}

static void
every_method_is_right_with_cheap_links_and_roads(void **state)
{
	struct land land;

	(void)state;
	for (uint32_t seed = 0; seed < trials(56); seed++) {
		land_begin(&land, seed);
		land_invent(&land, seed % MODELS, 39, 1 + (int)seed % 2);
		land_say_stencil(&land);
		land_say_roads(&land, (int)seed % 3 * 2);
		land_say_links(&land, (int)seed % 4 * 3);
		check_land(&land);
	}
}

static void
every_method_is_right_on_hexes_and_coarse_squares(void **state)
{
	struct land land;

	(void)state;
	for (uint32_t seed = 0; seed < trials(42); seed++) {
		land_begin(&land, seed);
		land_invent(&land, seed % MODELS, 66, 1);
		land_say_coarse(&land, seed % 2 == 0 ? GRID_HEX : GRID_SQUARE);
		land_say_stencil(&land);
		land_say_roads(&land, (int)seed % 3);
		check_land(&land);
	}
}

static void
every_method_is_right_on_curved_ground(void **state)
{
	struct land land;

	(void)state;
	for (uint32_t seed = 0; seed < trials(28); seed++) {
		land_begin(&land, seed);
		land_invent(&land, seed % MODELS, 54, 1);
		land_curve(&land);
		land_say_stencil(&land);
		if (seed % 4 < 2)
			land_say_coarse(&land, seed % 4);
		check_land(&land);
	}
}

/* Sides round the length of a word of bits, and from open floor to barely connected. */
static void
jump_points_miss_no_turning(void **state)
{
	static const int sides[] = {1, 2, 7, 59, 60, 61, 63, 64, 65, 129};
	struct land land;

	(void)state;
	for (uint32_t seed = 0; seed < trials(100); seed++) {
		land_begin(&land, seed);
		land_draw(&land, (struct sketch){.width = sides[seed % COUNT_OF(sides)],
						 .height = sides[seed / 10 % COUNT_OF(sides)],
						 .levels = 1 + (seed % 7 == 0),
						 .walls = pow(land_between(&land, 0, 0.75), 3)});
		land_load(&land);
		land_check(&land, land.graph->uniform, "%s", "jump points would not be used");
		check_queries(&land);
		land_release(&land);
	}
}

static void
edit_at_random(struct land *land, int kinds)
{
	const struct edit *newest = land->world->edits;
	const struct cell a = land_any_cell(land);
	const enum edit_kind kind = land_below(land, kinds);
	struct cell b = land_any_cell(land);

	b.level = a.level;
	if (kind <= EDIT_WATER && land_chance(land, 0.5))
		b.x = a.x;
	else if (kind <= EDIT_WATER)
		b.y = int_max(0, a.y - land_below(land, 2));
	if (newest != NULL && land_chance(land, 0.25))
		world_set_edits(land->world, newest->earlier);
	else
		land_edit(land, kind, a, b);
}

/* The searcher's regions and rows of bits outlive each edit, and must follow it. */
static void
every_method_follows_edits_and_undos(void **state)
{
	struct land land;

	(void)state;
	for (uint32_t seed = 0; seed < trials(18); seed++) {
		const bool uniform = seed % 2 == 0;

		land_begin(&land, seed);
		if (uniform) {
			land_draw(&land, (struct sketch){.width = 70, .height = 36, .walls = 0.1});
		} else {
			land_invent(&land, seed % MODELS, 48, 1 + (seed % 5 == 0));
			land_say_stencil(&land);
		}
		land_load(&land);
		for (int round = 0; round < 6; round++) {
			check_queries(&land);
			for (int left = 1 + land_below(&land, 4); left > 0; left--)
				edit_at_random(&land, seed % 3 == 0 ? EDIT_REVEAL + 1 : EDIT_ROAD);
			land_refresh(&land);
		}
		land_release(&land);
	}
}

static void
regions_see_a_closed_pond_without_flooding_the_sea(void **state)
{
	struct node_path path = {0};
	struct query query;
	struct land land;

	(void)state;
	land_flat(&land, (struct sketch){.width = 320, .height = 320}, "");
	land_edit(&land, EDIT_WALL, (struct cell){290, 290, 0}, (struct cell){310, 310, 0});
	land_edit(&land, EDIT_FLOOR, (struct cell){291, 291, 0}, (struct cell){309, 309, 0});
	land_refresh(&land);
	query = (struct query){land.graph, land_node(&land, 1, 1),
			       .to = land_node(&land, 300, 300)};
	searcher.expanded = 0;
	assert_false(has_buoys(&query, &path));
	assert_in_range(searcher.expanded, 1, 20);

	land_edit(&land, EDIT_FLOOR, (struct cell){290, 300, 0}, (struct cell){290, 300, 0});
	land_refresh(&land);
	assert_true(has_buoys(&query, &path));
	assert_in_range(path.nodes.count, 4, 7);
	node_path_release(&path);
	land_release(&land);
}

static void
free_ground_is_crossed_by_the_shortest_way(void **state)
{
	struct node_path path = {0};
	struct query query;
	struct land land;

	(void)state;
	land_flat(&land, (struct sketch){.width = 40, .height = 30, .decades = 1, .free = 1},
		  "cost.model: friction");
	query = (struct query){land.graph, land_node(&land, 3, 20), .to = land_node(&land, 35, 8)};
	for (query.method = METHOD_AUTO; query.method <= METHOD_REGIONS; query.method++) {
		assert_int_equal(query_find(&searcher, &query, &path), FOUND);
		assert_near(node_path_measure(land.graph, &path).length, 20 + 12 * M_SQRT2, 1e-6);
	}
	node_path_release(&path);
	land_release(&land);
}

static void
a_cancelled_query_says_so(void **state)
{
	struct progress progress = {.cancelled = true};
	struct node_path path = {0};
	struct query query;
	struct land land;

	(void)state;
	land_flat(&land, (struct sketch){.width = 60, .height = 60, .decades = 1}, "");
	query = (struct query){land.graph, land_node(&land, 0, 0), .to = land_node(&land, 59, 59)};
	searcher.progress = &progress;
	for (query.method = METHOD_AUTO; query.method <= METHOD_REGIONS; query.method++)
		assert_int_equal(query_find(&searcher, &query, &path), CANCELLED);
	searcher.progress = NULL;
	node_path_release(&path);
	land_release(&land);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_method_is_right_on_weighted_ground),
		cmocka_unit_test(every_method_is_right_with_free_steps_and_huge_ratios),
		cmocka_unit_test(every_method_is_right_with_cheap_links_and_roads),
		cmocka_unit_test(every_method_is_right_on_hexes_and_coarse_squares),
		cmocka_unit_test(every_method_is_right_on_curved_ground),
		cmocka_unit_test(jump_points_miss_no_turning),
		cmocka_unit_test(every_method_follows_edits_and_undos),
		cmocka_unit_test(regions_see_a_closed_pond_without_flooding_the_sea),
		cmocka_unit_test(free_ground_is_crossed_by_the_shortest_way),
		cmocka_unit_test(a_cancelled_query_says_so),
	};
	int failures;

	searcher_init(&searcher);
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	searcher_release(&searcher);
	return failures;
}
