/* risk.h - the five risks of each block, before the clock changes them. */
#ifndef COST_RISK_H
#define COST_RISK_H

#include "cost/graph.h"

/* Fills a graph's risks and towns, from terrain, layers, overrides and zones. */
void risk_assess(struct graph *graph);
/* Does so again for some blocks, in the channels that the graph already has. */
void risk_reassess(struct graph *graph, struct box blocks, int level);
/* A bit for each channel in which some block may have a risk. */
unsigned risk_channels(const struct graph *graph);
void risk_release(struct graph *graph);

bool graph_has_risk(const struct graph *graph);
float graph_risk(const struct graph *graph, enum channel channel, node_id block);

/* What a speed, in metres a second, multiplies each risk by. */
struct speed_factors {
	float of_channel[CHANNEL_COUNT];
};

struct speed_factors speed_factors_at(const struct rules *rules, double speed);

/* The first stage of the modifier chain; cost/clock.h has the rest. */
INLINE lanes
risk_at_speed(lanes risk, const struct speed_factors *factors, enum channel channel)
{
	return lanes_min(risk * factors->of_channel[channel], lanes_of(1));
}

/* The penalty for a channel's risk. */
INLINE lanes
risk_penalty(const struct rules *rules, enum channel channel, lanes risk)
{
	return rules->sensitivity[channel] * risk;
}

#endif
