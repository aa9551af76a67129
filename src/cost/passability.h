/* passability.h - which cells can be entered, and which steps between them taken. */
#ifndef COST_PASSABILITY_H
#define COST_PASSABILITY_H

#include "cost/rules.h"
#include "grid/grid.h"

/* Why a cell cannot be entered. */
enum barrier {
	BARRIER_VOID,
	BARRIER_SURFACE, /* that the mode does not enter */
	BARRIER_STEEP,
	BARRIER_ZONE,
	BARRIER_NARROW, /* some other cell under a wide unit has one */
	BARRIER_NONE = 0xff,
};

/* Its arrays are laid out as the raster is. */
struct passability {
	const struct rules *rules;
	const struct world *world;
	const struct raster *raster;
	struct grid grid; /* at full resolution */
	bool breach; /* steps are allowed through every barrier but the void */
	uint8_t *barriers; /* enum barrier */
	uint8_t *moves; /* a bit for each direction; a step allowed one way is both */
};

void passability_init(struct passability *passability, const struct rules *rules,
		      const struct world *world, const struct raster *raster, bool breach);
void passability_release(struct passability *passability);

/* Hears each row's slopes, which are dear to work out again. Any thread. */
typedef void slope_listener(void *context, struct cell first, int count, const float *slopes,
			    int thread);

struct survey {
	struct box cells;
	int level;
	slope_listener *listener; /* or NULL */
	bool wants_slopes; /* or else the listener may be given zeros */
	void *context;
};

/* Works out the barriers of some cells, and the moves of those and the next. */
void passability_survey(struct passability *passability, struct survey survey);

/* Once a whole level has been surveyed: leaves only what all the cells under the mode allow. */
void passability_erode(struct passability *passability, int level);

struct leaping {
	const uint8_t *moves;
	uint8_t *leaps;
	const float *heights;
	float steepest; /* if infinite, heights is not read */
};

/*
 * Finds the knight's moves of blocks in a row: those that cross no cell, and
 * take no step, that moves forbids, and are not too steep themselves.
 */
void passability_leaps(const struct grid *grid, struct leaping leaping, node_id first, int count);

/* The most that a step may rise or fall for each metre; infinite for any. */
float passability_steepest(const struct rules *rules);

/* The directions out of a cell that lead to open ground, but over an obstacle. */
unsigned passability_cut_moves(const struct passability *passability, node_id node);

#endif
