/* Building, joining and demolishing roads, and the heights of bridges. */
#include <stdlib.h>

#include "search/land.h"

static const struct box bounds = {0, 0, 40, 40};

#define BUILD(roads, kind, joining, ...) \
	roads_build(roads, (struct way){.road_class = "road", .structure = (kind)}, \
		    (struct polyline){.at = (struct vec[]){__VA_ARGS__}, \
				      .count = COUNT_OF(((struct vec[]){__VA_ARGS__}))}, \
		    joining, bounds)
#define ROAD(roads, ...) BUILD(roads, STRUCTURE_NONE, JOIN_NEARBY, __VA_ARGS__)

static struct vec
end_of(const struct roads *roads, const struct road_edge *edge, int end)
{
	return roads->nodes.at[end == 0 ? edge->a : edge->b].at;
}

static double
total_length(const struct roads *roads)
{
	double sum = 0;

	EACH (edge, roads->edges)
		sum += edge->removed ? 0
				     : vec_distance(end_of(roads, edge, 0), end_of(roads, edge, 1));
	return sum;
}

static size_t
count_networks(const struct roads *roads)
{
	uint32_t *parents = memory_new(roads->nodes.count,
				       sizeof(*parents)); /* one more; 0 if unused */
	size_t count = 0;

	EACH (edge, roads->edges) {
		uint32_t ends[] = {edge->a, edge->b};

		for (int i = 0; i < 2 && !edge->removed; i++) {
			if (parents[ends[i]] == 0) {
				parents[ends[i]] = ends[i] + 1;
				count++;
			}
			while (parents[ends[i]] != ends[i] + 1)
				ends[i] = parents[ends[i]] - 1;
		}
		if (!edge->removed && ends[0] != ends[1]) {
			parents[ends[0]] = ends[1] + 1;
			count--;
		}
	}
	free(parents);
	return count;
}

/* Releases the roads. */
static void
check_roads(struct roads *roads, size_t networks, double length)
{
	assert_int_equal(count_networks(roads), networks);
	assert_near(total_length(roads), length, 1e-9);
	roads_release(roads);
}

static void
roads_join_where_they_cross_or_overlap(void **state)
{
	struct roads roads = {0};

	(void)state;
	ROAD(&roads, {0, 0}, {9, 9});
	ROAD(&roads, {0, 9}, {9, 0});
	check_roads(&roads, 1, 18 * M_SQRT2);

	ROAD(&roads, {1, 5}, {11, 5});
	ROAD(&roads, {15.3, 5}, {4.1, 5});
	check_roads(&roads, 1, 14.3);

	ROAD(&roads, {1, 5}, {11, 5});
	ROAD(&roads, {1, 6}, {11, 6});
	check_roads(&roads, 2, 20);
}

static void
a_drawn_road_that_ends_in_the_cell_of_another_joins_it(void **state)
{
	struct roads roads = {0};

	(void)state;
	ROAD(&roads, {1, 5.1}, {11, 5.1});
	ROAD(&roads, {4.5, 9.5}, {4.5, 5.5});
	check_roads(&roads, 1, 14.4);

	ROAD(&roads, {1, 5.1}, {11, 5.1});
	BUILD(&roads, STRUCTURE_NONE, JOIN_OVERLAPS, {4.5, 9.5}, {4.5, 5.5});
	check_roads(&roads, 2, 14);
}

static void
surveyed_ways_and_bridges_join_only_at_shared_points(void **state)
{
	struct roads roads = {0};

	(void)state;
	BUILD(&roads, STRUCTURE_NONE, JOIN_SHARED_POINTS, {1, 5}, {9, 5});
	BUILD(&roads, STRUCTURE_NONE, JOIN_SHARED_POINTS, {5, 1}, {5, 9});
	check_roads(&roads, 2, 16);

	BUILD(&roads, STRUCTURE_NONE, JOIN_SHARED_POINTS, {1, 5}, {5, 5}, {9, 5});
	BUILD(&roads, STRUCTURE_NONE, JOIN_SHARED_POINTS, {5, 1}, {5, 5}, {5, 9});
	check_roads(&roads, 1, 16);

	BUILD(&roads, STRUCTURE_BRIDGE, JOIN_OVERLAPS, {1, 5}, {9, 5});
	ROAD(&roads, {5, 1}, {5, 9});
	check_roads(&roads, 2, 16);
}

static void
a_road_laid_over_another_is_kept_if_it_offers_more(void **state)
{
	static const struct vec east[] = {{1, 5}, {4, 5}}, west[] = {{4, 5}, {1, 5}};
	static const struct {
		struct way way;
		const struct vec *line;
		double length;
	} seconds[] = {
		{{.road_class = "road", .one_way = true}, east, 3},
		{{.road_class = "road", .one_way = true}, west, 6},
		{{.road_class = "road"}, east, 6},
		{{.road_class = "footway", .one_way = true}, east, 6},
	};
	struct roads roads = {0};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(seconds); i++) {
		roads_build(&roads, seconds[0].way, (struct polyline){.at = east, .count = 2},
			    JOIN_NEARBY, bounds);
		roads_build(&roads, seconds[i].way,
			    (struct polyline){.at = seconds[i].line, .count = 2}, JOIN_NEARBY,
			    bounds);
		assert_near(total_length(&roads), seconds[i].length, 1e-9);
		assert_true(roads_demolish(&roads, (struct vec){2.5, 5}, 0));
		check_roads(&roads, 0, 0);
	}
}

static void
what_lies_off_the_map_is_left_out(void **state)
{
	struct roads roads = {0};

	(void)state;
	ROAD(&roads, {30.5, 5.5}, {60.5, 5.5}, {60.5, 9.5}, {30.5, 9.5});
	check_roads(&roads, 2, 18);
}

static void
demolition_runs_from_junction_to_junction(void **state)
{
	struct roads roads = {0};
	struct roads_mark mark;

	(void)state;
	ROAD(&roads, {1, 5}, {21, 5});
	ROAD(&roads, {6, 1}, {6, 9});
	ROAD(&roads, {13, 5}, {13, 9});
	mark = roads_mark(&roads);
	assert_false(roads_demolish(&roads, (struct vec){10, 8}, 0));
	assert_false(roads_demolish(&roads, (struct vec){10, 5}, 1));
	for (int x = 6; x < 13; x++) {
		assert_true(roads_demolish(&roads, (struct vec){x + 0.5, 5}, 0));
		assert_near(total_length(&roads), 32 - 7, 1e-9);
		roads_revert(&roads, mark);
	}
	/* With the side road gone, its junction is one no longer. */
	assert_true(roads_demolish(&roads, (struct vec){13, 8}, 0));
	assert_true(roads_demolish(&roads, (struct vec){10, 5}, 0));
	check_roads(&roads, 1, 13);
}

static void
demolishing_a_loop_spares_the_road_to_it(void **state)
{
	static const struct vec points[] = {{10.2, 5}, {14, 7}, {10, 5.2}};
	struct roads roads = {0};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(points); i++) {
		ROAD(&roads, {1, 5}, {14, 5}, {14, 9}, {10, 9}, {10, 5});
		assert_true(roads_demolish(&roads, points[i], 0));
		check_roads(&roads, 1, 9);

		ROAD(&roads, {10, 5}, {14, 5}, {14, 9}, {10, 9}, {10, 5});
		assert_true(roads_demolish(&roads, points[i], 0));
		check_roads(&roads, 0, 0);
	}
}

static void
check_pair(const struct roads *roads, const struct road_edge *one, const struct road_edge *other)
{
	const int shared = (one->a == other->a || one->a == other->b) +
			   (one->b == other->a || one->b == other->b);
	double ours, theirs;

	require(shared < 2);
	require(shared == 1 ||
		!segments_cross(end_of(roads, one, 0), end_of(roads, one, 1),
				end_of(roads, other, 0), end_of(roads, other, 1), &ours, &theirs));
}

static void
random_roads_meet_only_at_nodes(void **state)
{
	struct roads roads = {0};

	(void)state;
	for (uint32_t seed = 0; seed < trials(200); seed++) {
		uint32_t random = seed;

		for (int i = 0; i < 8; i++) {
			struct vec at[3];

			for (size_t j = 0; j < COUNT_OF(at); j++) {
				at[j].x = random_below(&random, 8) + 0.5;
				at[j].y = random_below(&random, 8) + 0.5;
			}
			ROAD(&roads, at[0], at[1], at[2]);
		}
		EACH (edge, roads.edges) {
			const struct vec span = vec_sub(end_of(&roads, edge, 0),
							end_of(&roads, edge, 1));
			const double longer = fmax(fabs(span.x), fabs(span.y));

			if (longer == 0 || longer > 1 + 1e-9)
				fail_at(__FILE__, __LINE__, "seed %u: an edge spans %g", seed,
					longer);
			for (const struct road_edge *other = roads.edges.at; other < edge; other++)
				if (!edge->removed && !other->removed)
					check_pair(&roads, edge, other);
		}
		roads_release(&roads);
	}
}

/* A gorge, with no data at its floor. */
static void
bridges_tunnels_and_gaps_run_evenly_between_their_ends(void **state)
{
	static const float profile[] = {100, 100, 40, NAN, NAN, 10, 200, 200};
	static const float at_grade[] = {100, 100, 40, 30, 20, 10, 200, 200};
	static const float spanned[] = {100, 100, 120, 140, 160, 180, 200, 200};
	struct raster raster;

	(void)state;
	raster_init(&raster, (struct box){0, 0, COUNT_OF(profile), 1}, 1);
	memcpy(raster_add_layer(&raster, LAYER_HEIGHT) +
		       lattice_node(&raster.lattice, (struct cell){0}),
	       profile, sizeof(profile));
	for (enum structure kind = STRUCTURE_NONE; kind <= STRUCTURE_TUNNEL; kind++) {
		struct roads roads = {0};

		ROAD(&roads, {0.5, 0.5}, {1.5, 0.5});
		BUILD(&roads, kind, JOIN_SHARED_POINTS, {3.5, 0.5}, {1.5, 0.5});
		BUILD(&roads, kind, JOIN_SHARED_POINTS, {3.5, 0.5}, {6.5, 0.5});
		ROAD(&roads, {6.5, 0.5}, {7.5, 0.5});
		roads_settle(&roads, &raster,
			     (struct georef[]){
				     georef_plain(COUNT_OF(profile), 1, (struct vec){10, 10})});
		EACH (node, roads.nodes) {
			const int x = (int)node->at.x;

			assert_near(node->height, (kind == STRUCTURE_NONE ? at_grade : spanned)[x],
				    1e-6);
			assert_int_equal(node->sealed, kind != STRUCTURE_NONE && x > 1 && x < 6);
		}
		check_roads(&roads, 1, 7);
	}
	raster_release(&raster);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(roads_join_where_they_cross_or_overlap),
		cmocka_unit_test(a_drawn_road_that_ends_in_the_cell_of_another_joins_it),
		cmocka_unit_test(surveyed_ways_and_bridges_join_only_at_shared_points),
		cmocka_unit_test(a_road_laid_over_another_is_kept_if_it_offers_more),
		cmocka_unit_test(what_lies_off_the_map_is_left_out),
		cmocka_unit_test(demolition_runs_from_junction_to_junction),
		cmocka_unit_test(demolishing_a_loop_spares_the_road_to_it),
		cmocka_unit_test(random_roads_meet_only_at_nodes),
		cmocka_unit_test(bridges_tunnels_and_gaps_run_evenly_between_their_ends),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
