/* unit.h - travellers that walk exact paths, cell by cell, under orders. */
#ifndef PLAN_UNIT_H
#define PLAN_UNIT_H

#include "plan/graph_cache.h"
#include "plan/route_request.h"

enum unit_state { UNIT_IDLE, UNIT_MOVING, UNIT_GUARDING, UNIT_STUCK };

extern const char *const unit_state_names[];

struct footstep {
	struct cell cell;
	enum step_kind kind;
	float wait, seconds; /* standing first, and then on the move */
	bool sealed; /* it ends off the ground, where no other way can be taken */
};

/* A cell that was stood on, and the one before it. */
struct footprint {
	const struct footprint *earlier;
	struct cell cell;
};

/* All that it points to is fixed and lives in an arena, so a copy is a snapshot. */
struct unit {
	const char *name;
	const char *mode; /* NULL for the settings' own */
	struct cell cell;
	enum unit_state state;
	struct cell goal;
	LIST(struct footstep) path; /* what is left of it */
	LIST(struct cell)
	buoys; /* beyond the path, on a voyage planned by regions */
	const struct footprint *trail;
	uint64_t checked; /* the version of the graph that the path was last good for */
	double spare; /* seconds towards its next step */
	bool sealed; /* as its last step left it */
	bool flocks; /* it shares its goal with many, and so one field to there */

	enum duty duty;
	LIST(struct cell) beat;
	size_t next_post;
	uint32_t seed;
};

/* What units need in order to find their way. */
struct guidance {
	struct graph_cache *graphs;
	struct searcher *searcher;
	struct arena *arena;
	double now;
};

struct unit unit_place(struct arena *arena, const char *name, const char *mode, struct cell cell);

/* Drops what it was doing and sets off. With no way through, it is stuck. */
int unit_order(struct unit *unit, struct guidance guidance, struct cell goal, struct error *err);
/* The same for several, of which all that have one mode share a flow field. */
int units_order(struct unit *units, size_t count, struct guidance guidance, struct cell goal,
		struct error *err);
/* Sets off along a route that was found at full resolution. */
void unit_follow(struct unit *unit, struct arena *arena, const struct graph *graph,
		 const struct route *route);
void unit_halt(struct unit *unit, enum unit_state state);

/*
 * Readies its next step: replans if an edit or a closure has cut its path, refines its next
 * stretch, or takes up its duty. It can then step if it is moving.
 */
int unit_prepare(struct unit *unit, struct guidance guidance, struct error *err);
/* The same for several, a mode at a time, so that those that flock need only one field. */
int units_prepare(struct unit *units, size_t count, struct guidance guidance, struct error *err);
void unit_step(struct unit *unit, struct arena *arena);

typedef ARRAY(struct cell) cell_array;

/* Overwrites cells with every one that it has stood on, oldest first. */
void unit_trail(const struct unit *unit, cell_array *cells);
void unit_stand(struct unit *unit, struct arena *arena, struct cell cell);

/* The name of its own mode, or else of the settings'. */
static inline const char *
unit_mode(const struct unit *unit, const struct settings *settings)
{
	return unit->mode != NULL ? unit->mode : settings->mode;
}

#endif
