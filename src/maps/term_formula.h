/* term_formula.h - a formula of cost.terms, worked out over the cells of a world. */
#ifndef MAPS_TERM_FORMULA_H
#define MAPS_TERM_FORMULA_H

#include "world/world.h"

/* The rasters that it names, laid out as the world's own. */
struct formula_inputs {
	float *layers[LIMIT_TERM_LAYERS];
};

/* Checks the formula first. Release the inputs even if this fails. */
int formula_inputs_read(struct formula_inputs *inputs, const struct term_settings *term,
			struct world *world, struct progress *progress, struct error *err);
void formula_inputs_release(struct formula_inputs *inputs);

/* Whether it names anything that an edit can change. */
bool formula_follows_edits(const struct term_settings *term);

struct formula_job {
	const struct term_settings *term;
	const struct formula_inputs *inputs;
	const struct world *world;
	float *values;
	struct box cells;
	int level;
	struct progress *progress;
};

/* Refuses a value that is negative or not finite. */
int formula_evaluate(const struct formula_job *job, struct error *err);

#endif
