/* stop.h - the places that a route must pass, and whether it can. */
#ifndef PLAN_STOP_H
#define PLAN_STOP_H

#include "cost/graph.h"

struct stop {
	struct cell cell;
	const char *name; /* as the user knows it; NULL for just the cell */
	struct vec offset; /* of the very point, from the cell's centre */
	double moved; /* metres that it was snapped */
	node_id node;
	struct vec back; /* from the very point to where the user put it */
	struct stay stay; /* its own; zeroed, journey.stays says */
};

typedef ARRAY(struct stop) stop_array;

/*
 * Finds the stop's node. It moves to a road under roads.only, from a shore to
 * the water for a ship, and with snap from anywhere blocked. Otherwise a
 * blocked stop is a no-route error that says why.
 */
int stop_settle(const struct graph *graph, struct stop *stop, bool snap, struct error *err);

enum stop_order { STOPS_IN_ORDER, STOPS_IN_ANY_ORDER };

/*
 * For a mode that keeps to roads: moves each settled stop that is on a scrap of road, from which it
 * cannot reach the others or be reached, to the nearest road that can. A stop that is alone must
 * reach the main roads. Returns whether any moved.
 */
bool stops_join_roads(const struct graph *graph, struct stop *stops, size_t count,
		      enum stop_order order);
/* Settles each as a place of its own, such as a source of a field. */
int stops_settle_apart(const struct graph *graph, struct stop *stops, size_t count, bool snap,
		       struct error *err);
/* Adds to how far it has been moved, if that is into another cell. */
void stop_move(const struct graph *graph, struct stop *stop, node_id node, struct vec to);

static inline struct vec
stop_position(const struct stop *stop)
{
	return vec_add(cell_centre(stop->cell), stop->offset);
}

/* Where the user put it, however it has been moved since. */
static inline struct vec
stop_origin(const struct stop *stop)
{
	return vec_add(stop_position(stop), stop->back);
}

/* The nearest cell that can be entered, within reach cells. False if none. */
bool nearest_open_cell(const struct graph *graph, struct cell cell, int reach, struct cell *open);

/* Adds why a cell cannot be entered, as "a wall" or "too steep (52 deg)". */
void explain_barrier(const struct graph *graph, struct cell cell, struct text *why);

struct label stop_label(const struct stop *stop);

/* The first of a list that is for it, or NULL. */
const struct appointment *stop_appointment(const appointment_array *list, const struct stop *stop);
/* When it must be reached; untimed for any time. */
struct time_window stop_window(const struct world *world, const struct stop *stop);
struct stay stop_stay(const struct world *world, const struct stop *stop);

/* Metres from where it was put, if that is too far to count as there; or else 0. */
double stop_astray(const struct stop *stop, const struct georef *georef);

#endif
