/* stop.h - the places that a route must pass, and whether it can. */
#ifndef PLAN_STOP_H
#define PLAN_STOP_H

#include "cost/graph.h"

struct stop {
	struct cell cell;
	const char *name; /* as the user knows it; NULL for just the cell */
	double moved; /* metres that it was snapped */
	node_id node;
};

/*
 * Finds the stop's node. It moves to a road under roads.only, from a shore to
 * the water for a ship, and with snap from anywhere blocked. Otherwise a
 * blocked stop is a no-route error that says why.
 */
int stop_settle(const struct graph *graph, struct stop *stop, bool snap, struct error *err);

/* The nearest cell that can be entered, within reach cells. False if none. */
bool nearest_open_cell(const struct graph *graph, struct cell cell, int reach, struct cell *open);

/* The zone that closes a cell for good, or NULL. */
const struct zone *closing_zone(const struct world *world, struct cell cell);
/* Adds why a cell cannot be entered, as "a wall" or "too steep (52 deg)". */
void explain_barrier(const struct graph *graph, struct cell cell, struct text *why);

struct label stop_label(const struct stop *stop);

#endif
