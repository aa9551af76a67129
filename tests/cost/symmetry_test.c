/* Pairs of worlds that must cost the same: mirrored, and closed for good or for a long while. */
#include <stdlib.h>

#include "search/reference.h"
#include "search/timed.h"

enum { QUERIES = 6 };

static struct searcher searcher;

static struct cell
mirrored(const struct land *land, struct cell cell, bool flip)
{
	return (struct cell){flip ? land->drawn.georef.width - 1 - cell.x : cell.x, cell.y, 0};
}

static void
mirror(struct land *land, void *cells, size_t size)
{
	for (struct cell at = {0}; cells != NULL && at.y < land->drawn.georef.height; at.y++) {
		for (at.x = 0; at.x < land->drawn.georef.width / 2; at.x++) {
			char *a = (char *)cells + size * land_index(land, at),
			     *b = (char *)cells + size * land_index(land, mirrored(land, at, true)),
			     kept[sizeof(float)];

			memcpy(kept, a, size);
			memcpy(a, b, size);
			memcpy(b, kept, size);
		}
	}
}

static void
load_with_roads(struct land *land, uint32_t seed, bool flip)
{
	land_begin(land, seed);
	land_invent(land, seed % (MODEL_RISK + 1), 24, 1);
	land_say_stencil(land);
	land_say(land, "roads.lines:");
	for (int point = 0; point < 9; point++)
		land_say(land, "%s  - \"%s\"", point % 3 == 0 ? "- points:\n" : "",
			 cell_label(mirrored(land, land_any_cell(land), flip)).text);
	for (int layer = 0; layer < LAYER_COUNT && flip; layer++)
		mirror(land, land->layers[layer], sizeof(float));
	mirror(land, flip ? land->surface : NULL, 1);
	land_load(land);
}

/* With the clock, if it has one. Infinite for no way. */
static double
cost_between(const struct land *land, struct cell from, struct cell to)
{
	const struct timed_leg leg = {{land->graph, graph_node_at(land->graph, from),
				       .to = graph_node_at(land->graph, to)},
				      .arrival = {NAN, NAN, false}};
	const struct timed_request request = {&leg, 1, .depart = land->settings.journey.depart};
	struct timed_result result = {.cost = INFINITY};
	struct node_path path = {0};
	struct clock clock;
	struct error err;

	if (leg.query.from == NO_NODE || leg.query.to == NO_NODE)
		return INFINITY;
	assert_ok(clock_init(&clock, land->graph, &err), err);
	if (clock.varies) {
		struct timed_search *timed = timed_search_new(&clock, NULL, &searcher,
							      request.depart);

		if (timed_search_find(timed, &request, &path, &result) != FOUND)
			result.cost = INFINITY;
		timed_search_free(timed);
	} else if (query_find(&searcher, &leg.query, &path) == FOUND) {
		result.cost = node_path_measure(land->graph, &path).cost;
	}
	clock_release(&clock);
	node_path_release(&path);
	return result.cost;
}

static void
check_alike(struct land *one, struct land *other, bool flip)
{
	for (int i = 0; i < QUERIES; i++) {
		const struct cell from = land_any_cell(one), to = land_any_cell(one);
		const double expected = cost_between(one, from, to),
			     same = cost_between(other, mirrored(one, from, flip),
						 mirrored(one, to, flip));

		land_check(other, costs_agree(same, expected), "%s to %s costs %.9g, not %.9g",
			   cell_label(from).text, cell_label(to).text, same, expected);
	}
	land_release(one);
	land_release(other);
}

static void
mirroring_a_map_with_roads_changes_no_cost(void **state)
{
	struct land land, image;

	(void)state;
	for (uint32_t seed = 0; seed < trials(90); seed++) {
		load_with_roads(&land, seed, false);
		load_with_roads(&image, seed, true);
		check_alike(&land, &image, true);
	}
}

static void
load_with_closures(struct land *land, uint32_t seed, const char *window)
{
	land_begin(land, seed);
	land_draw(land, (struct sketch){.width = 16,
					.height = 13,
					.sides = {100, 100},
					.roughness = 0.1,
					.walls = seed % 2 * 0.1});
	land_say(land, "cost.model: %s\nzones:", seed % 5 < 3 ? "swiss" : "distance");
	for (int i = 0; i < 3; i++) {
		const struct cell a = land_any_cell(land), b = land_any_cell(land);

		if (i == 0)
			land_say(land, "- polygon: [\"%d,%d\", \"%d,%d\", \"%d,%d\"]", a.x, a.y,
				 b.x, b.y + 1, a.x + 1, a.y - 20);
		else
			land_say(land, "- rectangle: [\"%d,%d\", \"%d,%d\"]", a.x, a.y,
				 i == 1 ? a.x : b.x, i == 1 ? b.y : a.y);
		land_say(land, "  block: true\n%s", window);
	}
	if (seed % 4 < 2)
		land_say_stencil(land);
	else
		land_say_coarse(land, seed % 4 == 2 ? GRID_HEX : GRID_SQUARE);
	if (seed % 3 == 0)
		land_say_roads(land, 2);
	land_load(land);
}

/* A coarse grid's nodes depend on what is closed for good, and so its costs do too. */
static void
check_connected_alike(struct land *one, struct land *other)
{
	for (int i = 0; i < QUERIES; i++) {
		const struct cell from = land_any_cell(one), to = land_any_cell(one);

		land_check(other,
			   isinf(cost_between(one, from, to)) ==
				   isinf(cost_between(other, from, to)),
			   "from %s to %s", cell_label(from).text, cell_label(to).text);
	}
	land_release(one);
	land_release(other);
}

static void
a_timed_closure_is_exactly_as_tight_as_a_fixed_one(void **state)
{
	struct land fixed, timed;

	(void)state;
	for (uint32_t seed = 0; seed < trials(120); seed++) {
		load_with_closures(&fixed, seed, "");
		load_with_closures(&timed, seed, "  from: \"01:00\"\n  until: \"23:00\"");
		if (fixed.graph->grid.full)
			check_alike(&fixed, &timed, false);
		else
			check_connected_alike(&fixed, &timed);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(mirroring_a_map_with_roads_changes_no_cost),
		cmocka_unit_test(a_timed_closure_is_exactly_as_tight_as_a_fixed_one),
	};
	int failures;

	searcher_init(&searcher);
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	searcher_release(&searcher);
	return failures;
}
