/* Undo and redo, against a list of whole copies. */
#include "base/random.h"
#include "plan/history.h"
#include "support/support.h"

enum { STEPS = 300 };

static void
change_at_random(struct document *document, uint32_t *seed)
{
	struct plan *plan = &document->plans.at[random_below(seed, (int)document->plans.count)];
	const struct cell cell = {random_below(seed, 99), random_below(seed, 99), 0};

	switch (random_below(seed, 8)) {
	case 0:
		ARRAY_PUSH(document->plans, plan_begin("other", cell));
		break;
	case 1:
		ARRAY_PUSH(document->units, (struct unit){.cell = cell});
		break;
	case 2:
		plan->waypoints.at[random_below(seed, (int)plan->waypoints.count)].cell = cell;
		break;
	case 3:
		ARRAY_DROP(plan->waypoints, plan->waypoints.count / 2);
		break;
	case 4:
		if (document->plans.count > 1) {
			plan_release(document->plans.at);
			ARRAY_DROP(document->plans, 1);
		}
		break;
	default:
		ARRAY_PUSH(plan->waypoints, (struct waypoint){.cell = cell});
	}
}

static void
check_same(const struct document *a, const struct document *b)
{
	assert_int_equal(a->units.count, b->units.count);
	for (size_t i = 0; i < a->units.count; i++)
		require(cell_equal(a->units.at[i].cell, b->units.at[i].cell));
	assert_int_equal(a->plans.count, b->plans.count);
	for (size_t p = 0; p < a->plans.count; p++) {
		assert_int_equal(a->plans.at[p].waypoints.count, b->plans.at[p].waypoints.count);
		for (size_t i = 0; i < a->plans.at[p].waypoints.count; i++)
			require(cell_equal(a->plans.at[p].waypoints.at[i].cell,
					   b->plans.at[p].waypoints.at[i].cell));
	}
}

static void
every_state_comes_back_whole(void **state)
{
	struct document copies[STEPS + 1] = {0}, document = {0};
	struct history history = {0};
	uint32_t seed = 1;
	int now = 0, last = 0;

	(void)state;
	ARRAY_PUSH(document.plans, plan_begin("main", (struct cell){0}));
	copies[0] = document_copy(&document);
	for (int step = 0; step < STEPS; step++) {
		const int choice = random_below(&seed, 10), times = 1 + random_below(&seed, 4);

		for (int i = 0; choice < 2 && i < times; i++)
			now -= history_undo(&history, &document) != NULL;
		for (int i = 0; choice == 2 && i < times; i++)
			now += history_redo(&history, &document) != NULL;
		if (choice > 2) {
			history_record(&history, document_copy(&document), "change");
			change_at_random(&document, &seed);
			if (choice == 3 && now > 0)
				history_merge(&history);
			else
				now++;
			last = now;
			document_release(&copies[now]);
			copies[now] = document_copy(&document);
		}
		assert_in_range(now, 0, last);
		check_same(&document, &copies[now]);
	}
	for (int i = 0; i <= STEPS; i++)
		document_release(&copies[i]);
	document_release(&document);
	history_release(&history);
}

static void
a_step_costs_what_it_changed(void **state)
{
	struct document document = {0};
	struct history history = {0};

	(void)state;
	ARRAY_PUSH(document.plans, plan_begin("main", (struct cell){0}));
	for (int i = 0; i < 1000; i++) {
		history_record(&history, document_copy(&document), "waypoint");
		ARRAY_PUSH(document.plans.at->waypoints, (struct waypoint){.cell = {i, i, 0}});
	}
	assert_int_equal(history.bytes, 999 * (sizeof(struct snapshot) + sizeof(struct plan)));
	document_release(&document);
	history_release(&history);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_state_comes_back_whole),
		cmocka_unit_test(a_step_costs_what_it_changed),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
