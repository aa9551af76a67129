/* A coarse or hex grid tells the truth about the map beneath it. */
#include <stdlib.h>

#include "cost/coarse.h"
#include "search/reference.h"

/* The same land twice: cell by cell, and on a coarse grid. */
struct pair {
	struct land fine, coarse;
};

static void
load_pair(struct pair *pair, uint32_t seed, enum grid_shape shape)
{
	static const char *const corners[] = {"never", "one", "always"};

	for (int i = 0; i < 2; i++) {
		struct land *land = i == 0 ? &pair->fine : &pair->coarse;

		land_begin(land, seed);
		if (seed % 4 == 0)
			land_invent(land, MODEL_HIKING, 48, 2);
		else
			land_draw(land, (struct sketch){.width = 47,
							.height = 34,
							.walls = land_between(land, 0.3, 0.6)});
		if (shape == GRID_SQUARE)
			land_say_stencil(land);
		else
			land_say(land, "grid.corners: %s", corners[seed % 3]);
		if (seed % 5 == 0) {
			land_say_links(land, 4);
			land_say_roads(land, 2);
		}
		if (seed % 7 == 0)
			land_say(land, "map.window: [\"1,3\", \"44,30\"]");
		if (land == &pair->coarse)
			land_say_coarse(land, shape);
		land_load(land);
	}
}

static void
check_reach(struct pair *pair, struct reference *fine, struct reference *coarse)
{
	const struct lattice *cells = &pair->fine.world->raster.lattice;
	const node_id source = land_any_node(&pair->fine);
	const node_id component = graph_node_at(pair->coarse.graph, lattice_cell(cells, source));

	require(component != NO_NODE);
	reference_flood(fine, (struct flood){.sources = &source, .count = 1});
	reference_flood(coarse, (struct flood){.sources = &component, .count = 1});
	for (node_id node = 0; node < cells->count; node++) {
		const struct cell cell = lattice_cell(cells, node);
		const node_id own = graph_node_at(pair->coarse.graph, cell);

		assert_int_equal(own == NO_NODE, graph_node_at(pair->fine.graph, cell) == NO_NODE);
		if (own != NO_NODE)
			land_check(&pair->coarse,
				   !isinf(coarse->costs[own]) == !isinf(fine->costs[node]), "at %s",
				   cell_label(cell).text);
	}
}

static void
check_truth(enum grid_shape shape)
{
	struct reference fine, coarse;
	struct pair pair;

	for (uint32_t seed = 0; seed < trials(70); seed++) {
		load_pair(&pair, seed, shape);
		reference_init(&fine, &pair.fine);
		reference_init(&coarse, &pair.coarse);
		for (int i = 0; i < 8 && land_any_node(&pair.fine) != NO_NODE; i++)
			check_reach(&pair, &fine, &coarse);
		reference_release(&fine);
		reference_release(&coarse);
		land_release(&pair.fine);
		land_release(&pair.coarse);
	}
}

static void
squares_cross_no_wall_and_miss_no_gap(void **state)
{
	(void)state;
	check_truth(GRID_SQUARE);
}

static void
hexes_cross_no_wall_and_miss_no_gap(void **state)
{
	(void)state;
	check_truth(GRID_HEX);
}

static void
check_means(const struct land *land)
{
	const struct raster *raster = &land->world->raster;
	const struct graph *graph = land->graph;
	double *sums = memory_new(graph->count, sizeof(*sums));
	double *counts = memory_new(graph->count, sizeof(*counts));

	for (node_id cell = 0; cell < raster->lattice.count; cell++) {
		const node_id node = graph_node_at(graph, lattice_cell(&raster->lattice, cell));

		if (node != NO_NODE) {
			sums[node] += raster->layers[LAYER_FRICTION][cell];
			counts[node]++;
		}
	}
	for (node_id node = 0; node < graph->first_road; node++) {
		int level;
		const struct vec at = graph_position(graph, node, &level);

		if (counts[node] == 0)
			continue;
		assert_near(graph_layer(graph, LAYER_FRICTION, node), sums[node] / counts[node],
			    1e-5);
		assert_int_equal(graph_node_at(graph, cell_under(at, level)), node);
		assert_true(counts[node] <= counts[graph_home(graph, node)]);
	}
	free(sums);
	free(counts);
}

static void
a_node_lies_on_its_own_cells_and_has_their_mean(void **state)
{
	struct land land;

	(void)state;
	for (uint32_t seed = 0; seed < trials(20); seed++) {
		land_begin(&land, seed);
		land_invent(&land, MODEL_FRICTION, 48, 2);
		land_say_coarse(&land, seed % 2 == 0 ? GRID_HEX : GRID_SQUARE);
		land_load(&land);
		check_means(&land);
		land_release(&land);
	}
}

static void
a_map_read_in_strips_gives_the_same_grid(void **state)
{
	struct world_request request = {.in_strips = true, .threads = 2};
	struct world *world;
	struct graph *graph;
	struct error err;
	struct land land;

	(void)state;
	/* So wide that a strip is 128 rows. */
	land_flat(&land, (struct sketch){.width = 16400, .height = 140, .walls = 0.01},
		  "grid.size: 800");
	request.extent = land.world->raster.lattice.box;
	assert_ok(world_load(land.source, &land.settings, request, &world, &err), err);
	assert_false(world_is_resident(world));
	assert_ok(graph_new(world, &land.rules, GRAPH_STRATEGIC, NULL, &graph, &err), err);
	assert_int_equal(graph->count, land.graph->count);
	assert_int_equal(graph->arcs.all.count, land.graph->arcs.all.count);
	assert_memory_equal(graph->moves, land.graph->moves, graph->grid.lattice.count);
	for (struct cell cell = {0, 126, 0}; cell.y < 131; cell.y++)
		for (cell.x = 0; cell.x < 16400; cell.x++)
			assert_int_equal(graph_node_at(graph, cell),
					 graph_node_at(land.graph, cell));
	graph_free(graph);
	assert_int_equal(graph_new(world, &land.rules, GRAPH_TACTICAL, NULL, &graph, &err), -1);
	assert_contains(err.text, "map.window");
	world_free(world);
	land_release(&land);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(squares_cross_no_wall_and_miss_no_gap),
		cmocka_unit_test(hexes_cross_no_wall_and_miss_no_gap),
		cmocka_unit_test(a_node_lies_on_its_own_cells_and_has_their_mean),
		cmocka_unit_test(a_map_read_in_strips_gives_the_same_grid),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
