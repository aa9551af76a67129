/* closure_labels.h - keeping apart, on a coarse grid, the cells of different timed closures. */
#ifndef COST_CLOSURE_LABELS_H
#define COST_CLOSURE_LABELS_H

#include "cost/passability.h"

struct diagonal {
	struct cell from, to;
};

/* Zero all but features. */
struct closure_labels {
	const struct features *features;
	struct hash sets; /* numbers each set of closures, by a smaller set and one more zone */
	ARRAY(struct diagonal) diagonals;
};

/* Puts the number of each cell's set of closures, 0 for none, in the top half of its label. */
void closure_labels_apply(struct closure_labels *closures, struct cell first, int count,
			  uint64_t *labels);
/*
 * Moves each diagonal of some rows that brushes a closure, with both ends outside it, from the
 * moves to diagonals.
 */
void closure_labels_take_diagonals(struct closure_labels *closures, struct passability *passability,
				   struct box rows, int level);
void closure_labels_release(struct closure_labels *closures);

#endif
