/* closure_labels.h - keeping apart, on a coarse grid, the cells that different timed closures
 * cover. */
#ifndef COST_CLOSURE_LABELS_H
#define COST_CLOSURE_LABELS_H

#include "cost/passability.h"

struct diagonal {
	struct cell from, to;
};

/* Zero all but features and next. */
struct closure_labels {
	const struct features *features;
	node_id next; /* the first label that is no block's */
	struct hash labels; /* by a label and a zone: what a cell with both is labelled */
	ARRAY(struct diagonal) diagonals;
};

/* Relabels the cells of a row, so that two agree only if the same closures cover them. */
void closure_labels_apply(struct closure_labels *closures, struct cell first, int count,
			  node_id *labels);
/*
 * Moves each diagonal of some rows that brushes a closure, with both ends outside it, from the
 * moves to diagonals.
 */
void closure_labels_take_diagonals(struct closure_labels *closures, struct passability *passability,
				   struct box rows, int level);
void closure_labels_release(struct closure_labels *closures);

#endif
