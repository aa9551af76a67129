/* However a world came by its edits, it answers as one loaded afresh with them would. */
#include "search/field.h"
#include "search/land.h"
#include "world/pyramid.h"

static void
check_same_costs(struct land *land, const struct graph *fresh)
{
	struct field *fields[] = {field_new(), field_new()};
	const node_id source = land_any_node(land);
	const struct field_setup setup = {.direction = land_below(land, 2)};

	assert_int_equal(land->graph->count, fresh->count);
	for (int i = 0; i < 2; i++) {
		field_start(fields[i], i == 0 ? land->graph : fresh, setup);
		if (source != NO_NODE)
			field_add_source(fields[i], source);
		field_run(fields[i], NO_NODE, INFINITY, NULL);
	}
	for (node_id node = 0; node < fresh->count; node++) {
		assert_int_equal(graph_moves(land->graph, node), graph_moves(fresh, node));
		land_check(land, field_cost(fields[0], node) == field_cost(fields[1], node),
			   "%.9g and %.9g", field_cost(fields[0], node),
			   field_cost(fields[1], node));
	}
	field_free(fields[0]);
	field_free(fields[1]);
}

static void
check_same_pyramid(const struct pyramid *kept, const struct world *world)
{
	struct pyramid fresh;
	struct error err;

	assert_ok(pyramid_init(&fresh, world, NULL, &err), err);
	for (size_t i = 0; i < fresh.tiers.count; i++)
		assert_memory_equal(kept->tiers.at[i].samples, fresh.tiers.at[i].samples,
				    sizeof(struct sample) * fresh.tiers.at[i].width *
					    fresh.tiers.at[i].height * world->source->levels);
	pyramid_release(&fresh);
}

static void
check_against_a_fresh_load(struct land *land, const struct pyramid *pyramid)
{
	const struct world_request request = {land->world->raster.lattice.box, .threads = 1};
	struct world *world;
	struct graph *graph;
	struct error err;

	assert_ok(world_load(land->source, &land->settings, request, &world, &err), err);
	assert_ok(features_locate(&world->features, land->source, &land->settings, &err), err);
	world_set_edits(world, land->world->edits);
	assert_ok(graph_new(world, &land->rules, GRAPH_STRATEGIC, NULL, &graph, &err), err);
	check_same_costs(land, graph);
	check_same_pyramid(pyramid, world);
	graph_free(graph);
	world_free(world);
}

static void
edits_undos_and_redos_leave_no_trace_of_their_order(void **state)
{
	enum { STEPS = 24 };
	const struct edit *history[STEPS + 1] = {NULL};
	struct pyramid pyramid;
	struct error err;
	struct land land;

	(void)state;
	for (uint32_t seed = 0; seed < trials(70); seed++) {
		land_begin(&land, seed);
		land_invent(&land, seed % (MODEL_RISK + 1), 30, 1 + (int)seed % 2);
		land_say_stencil(&land);
		land_say_roads(&land, 2);
		land_say_links(&land, 2);
		land_say(&land, "knowledge.known: [{centre: \"4,4\", radius: 5cells}]");
		land_say(&land,
			 "zones: [{circle: {centre: \"8,6\", radius: 2cells}, block: true}]");
		if (seed % 5 < 2)
			land_say_coarse(&land, seed % 5);
		if (seed % 5 == 2)
			land_say(&land, "map.window: [\"2,1\", \"20,22\"]");
		land_load(&land);
		assert_ok(pyramid_init(&pyramid, land.world, NULL, &err), err);
		for (int step = 1; step <= STEPS; step++) {
			const struct cell a = land_any_cell(&land);
			struct cell b = land_any_cell(&land);

			b.level = a.level;
			if (land_chance(&land, 0.3))
				world_set_edits(land.world, history[land_below(&land, step)]);
			else
				land_edit(&land, land_below(&land, EDIT_REVEAL + 1), a, b);
			history[step] = land.world->edits;
			if (land_chance(&land, 0.6))
				continue;
			land_refresh(&land);
			pyramid_refresh(&pyramid);
			check_against_a_fresh_load(&land, &pyramid);
		}
		pyramid_release(&pyramid);
		land_release(&land);
	}
}

static double
knowledge_at(const struct land *land, int x, int y)
{
	return raster_value(&land->world->raster, LAYER_KNOWLEDGE, land_node(land, x, y));
}

static void
a_reveal_fades_to_its_edge_and_forgets_nothing(void **state)
{
	struct land land;

	(void)state;
	land_flat(&land, (struct sketch){.width = 30, .height = 9},
		  "knowledge.known: [{centre: \"0,0\", radius: 10m}]");
	assert_near(knowledge_at(&land, 0, 0), 1, 0);
	assert_near(knowledge_at(&land, 3, 4), pow(0.5, 0.15), 1e-6);
	assert_near(knowledge_at(&land, 10, 0), 0, 0);
	land_edit(&land, EDIT_REVEAL, (struct cell){10, 0, 0}, (struct cell){19, 0, 0});
	assert_near(knowledge_at(&land, 10, 0), 1, 0);
	assert_near(knowledge_at(&land, 1, 0), pow(0.9, 0.15), 1e-6);
	world_set_edits(land.world, NULL);
	assert_near(knowledge_at(&land, 10, 0), 0, 0);
	land_release(&land);
}

static void
no_floor_is_laid_where_there_is_no_data(void **state)
{
	struct land land;

	(void)state;
	land_flat(&land, (struct sketch){.width = 3, .height = 1, .voids = 1}, "");
	land_edit(&land, EDIT_FLOOR, (struct cell){0, 0, 0}, (struct cell){2, 0, 0});
	land_refresh(&land);
	assert_int_equal(land_node(&land, 1, 0), NO_NODE);
	land_release(&land);
}

static void
an_edit_that_means_nothing_is_refused(void **state)
{
	static const struct {
		enum edit_kind kind;
		struct cell cells[2];
		const char *reason;
	} refused[] = {
		{EDIT_WALL, {{0, 0, 0}, {2, 2, 1}}, "0,0 and 2,2@1 are on different levels"},
		{EDIT_ROAD, {{1, 1, 0}, {1, 1, 0}}, "needs somewhere else to go"},
		{EDIT_REVEAL, {{1, 1, 0}, {1, 1, 0}}, "all of this map is known"},
		{EDIT_DEMOLISH, {{4, 6, 0}, {4, 6, 0}}, "no road passes 4,6"},
		{EDIT_DEMOLISH, {{4, 0, 1}, {4, 0, 1}}, "no road passes 4,0@1"},
	};
	struct edit edit = {.kind = EDIT_DEMOLISH, .cells = {&(struct cell){4, 0, 0}, 1}};
	struct error err;
	struct land land;

	(void)state;
	land_flat(&land, (struct sketch){.width = 9, .height = 9, .levels = 2},
		  "roads.lines: [[\"0,0\", \"8,0\"]]");
	assert_ok(world_check_edit(land.world, &edit, &err), err);
	assert_int_equal(land.world->roads.removals.count, 0);
	for (size_t i = 0; i < COUNT_OF(refused); i++) {
		edit = (struct edit){.kind = refused[i].kind, .cells = {refused[i].cells, 2}};
		assert_int_equal(world_check_edit(land.world, &edit, &err), -1);
		assert_contains(err.text, refused[i].reason);
	}
	land_release(&land);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(edits_undos_and_redos_leave_no_trace_of_their_order),
		cmocka_unit_test(a_reveal_fades_to_its_edge_and_forgets_nothing),
		cmocka_unit_test(no_floor_is_laid_where_there_is_no_data),
		cmocka_unit_test(an_edit_that_means_nothing_is_refused),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
