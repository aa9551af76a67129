#include "search/outlook.h"

#include <stdlib.h>

#include "cost/burden.h"

enum { SLOTS = 1 << 15 };

void
outlooks_init(struct outlooks *outlooks, const struct clock *clock)
{
	*outlooks = (struct outlooks){.clock = clock,
				      .slots = memory_new(SLOTS, sizeof(struct outlook *))};
}

void
outlooks_release(struct outlooks *outlooks)
{
	for (size_t i = 0; i < SLOTS; i++) {
		if (outlooks->slots[i] != NULL)
			free(outlooks->slots[i]->exits.at);
		free(outlooks->slots[i]);
	}
	free(outlooks->slots);
	free(outlooks->steps.at);
}

static void
survey(struct outlooks *outlooks, struct outlook *outlook, node_id node)
{
	const struct clock *clock = outlooks->clock;
	const struct graph *graph = clock->graph;
	size_t groups;
	struct wait_cost second;

	steps_from(graph, node, &outlooks->steps);
	groups = (outlooks->steps.count + LANE_COUNT - 1) / LANE_COUNT;
	if (groups > outlook->exits.capacity) {
		outlook->exits.at = memory_resize(outlook->exits.at, groups, sizeof(struct exits));
		outlook->exits.capacity = groups;
	}
	outlook->node = node;
	outlook->exits.count = groups;
	for (size_t i = 0; i < outlooks->steps.count; i++) {
		const struct step *step = &outlooks->steps.at[i];
		struct exits *exits = &outlook->exits.at[i / LANE_COUNT];

		if (i % LANE_COUNT == 0)
			*exits = (struct exits){0};
		exits->to[i % LANE_COUNT] = step->to;
		exits->cost[i % LANE_COUNT] = step->cost +
					      step->flat * burden_without_risk(graph, step->ground);
		exits->flat[i % LANE_COUNT] = step->flat;
		fan_add(&exits->fan, clock, step);
	}
	outlook->berth = clock_berth(clock, node);
	outlook->wait_rate = INFINITY;
	if (!outlook->berth.fan.zoned && !clock->weather.storm.enabled &&
	    !(clock->day_night && clock->risky) &&
	    clock_wait(clock, &outlook->berth, 0, 1, &second))
		outlook->wait_rate = (float)second.total;
}

const struct outlook *
outlook_from(struct outlooks *outlooks, node_id node)
{
	struct outlook **slot = &outlooks->slots[node % SLOTS];

	if (*slot == NULL) {
		*slot = memory_new(1, sizeof(**slot));
		(*slot)->node = NO_NODE;
	}
	if ((*slot)->node != node)
		survey(outlooks, *slot, node);
	return *slot;
}
