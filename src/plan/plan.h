/* plan.h - a tree of waypoints, and the frozen legs between them. */
#ifndef PLAN_PLAN_H
#define PLAN_PLAN_H

#include "plan/route_request.h"

enum { NO_WAYPOINT = -1 };

/* Names and legs never change, and belong to an arena that outlives the plan. */
struct waypoint {
	const char *name;
	struct cell cell;
	int parent; /* always an earlier index; NO_WAYPOINT for the root */
	const struct route *leg; /* from the parent */
	bool stale; /* the leg would not cost the same now */
	struct vec offset; /* of where the user put it, from the cell's centre */
	struct stay stay; /* as a stop's */
};

struct plan {
	const char *name;
	bool hidden;
	bool sample; /* it is as the settings laid it, with its anchor at its root */
	bool finished; /* the anchor is the destination, so nothing is previewed */
	int anchor; /* where the next leg starts */
	ARRAY(struct waypoint) waypoints; /* oldest first */
};

struct plan plan_begin(const char *name, struct cell start);
struct plan plan_copy(const struct plan *plan);
void plan_release(struct plan *plan);

int plan_find(const struct plan *plan, const char *name);
int plan_find_at(const struct plan *plan, struct cell cell);
bool plan_is_leaf(const struct plan *plan, int waypoint);
bool plan_is_stale(const struct plan *plan);
/* Of every branch together. */
struct totals plan_totals(const struct plan *plan);
struct stop waypoint_stop(const struct waypoint *waypoint);
/* Remembers where the user put the stop that it stands for, and its stay. */
void waypoint_pin(struct waypoint *waypoint, const struct stop *stop);
/* Its name; but a start that has been given none goes by the place that it is at. */
const char *waypoint_title(const struct waypoint *waypoint, const struct world *world);

/* The end of the branch in hand: on from the anchor, always to the newest child. */
int plan_tip(const struct plan *plan);

typedef ARRAY(int) waypoint_array;

/* Overwrites line with the waypoints from the root to this one. */
void plan_line(const struct plan *plan, int waypoint, waypoint_array *line);

/* Appends the same as stops, under their titles. */
void plan_stops(const struct plan *plan, int waypoint, const struct world *world,
		stop_array *stops);

/* Refuses a name that is taken, or that could not be typed back as a name. */
int plan_check_name(const struct plan *plan, const char *name, struct error *err);
int name_check(const char *name, struct error *err);
/* The first of a, b, ... z, aa, ... that is free. */
struct label plan_next_name(const struct plan *plan);

/* Adds a waypoint at the leg's end, as the anchor's child and the new anchor. */
void plan_extend(struct plan *plan, const char *name, const struct route *leg);
/* Refuses the root, and any waypoint with children. */
int plan_delete(struct plan *plan, int waypoint, struct error *err);

/* When this waypoint's leg ends; and when one from it would leave, after any stay. */
double plan_arrival(const struct plan *plan, int waypoint, const struct graph *graph);
double plan_departure(const struct plan *plan, int waypoint, const struct graph *graph);
/* None at the root. */
struct stay waypoint_stay(const struct waypoint *waypoint, const struct graph *graph);

/* A waypoint as it was last reviewed, and when its leg left and its stay ended then. */
struct verdict {
	struct waypoint waypoint;
	double depart, end;
	struct box bounds; /* holds every cell on which the leg's price may depend */
	uint64_t graph; /* its identity */
	size_t changes_seen;
};

typedef ARRAY(struct verdict) verdict_array;

/*
 * Prices legs again to see which are stale; if partial, only those on the map in hand. verdicts
 * starts empty, and spares later calls the legs to which nothing has happened.
 */
void plan_review(struct plan *plan, struct network network, bool partial, verdict_array *verdicts);

/* Gives stale legs their present figures, in arena. Refuses one that is now blocked. */
int plan_reprice(struct plan *plan, struct network network, struct arena *arena, struct error *err);

/*
 * Finds new legs for all that are stale, and for any that then become so, in
 * arena. On failure some may have been replaced, so work on a copy.
 */
int plan_replan(struct plan *plan, struct network network, struct searcher *searcher,
		struct arena *arena, struct error *err);

/*
 * Gives the legs of a plan that was just read their detail: all of it if they
 * are still as they were, and otherwise a likely outline.
 */
void plan_restore(struct plan *plan, struct network network, struct arena *arena);

/* The legs from the root to a waypoint, as one route with its stays; NULL if there are none. */
struct route *plan_route(const struct plan *plan, int waypoint, const struct graph *graph);

/* One leg of a longer route, as a route of its own, without the stay at its end. */
const struct route *route_leg(struct arena *arena, const struct route *route, size_t leg);

#endif
