/* term_layers.h - keeping a world's layers for cost.terms in step with its settings and its edits.
 */
#ifndef MAPS_TERM_LAYERS_H
#define MAPS_TERM_LAYERS_H

#include "maps/term_formula.h"

/* Zeroed, there are none. The values themselves belong to the world's raster. */
struct term_layers {
	const struct settings *settings;
	struct formula_inputs inputs[LIMIT_TERMS]; /* of those that follow edits */
	size_t changes_seen; /* of the world's */
	bool rewound; /* its changes have been forgotten, so any cell may differ */
};

/* Makes the layers of some settings, but for those that it has. On failure nothing has changed. */
int term_layers_make(struct term_layers *layers, struct world *world,
		     const struct settings *settings, struct progress *progress, struct error *err);
/* Catches up with the world's edits, and lists what else that touches among its changes. */
int term_layers_follow(struct term_layers *layers, struct world *world, struct error *err);
void term_layers_release(struct term_layers *layers);

#endif
