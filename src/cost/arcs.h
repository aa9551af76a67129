/* arcs.h - the steps that are not between neighbouring blocks. */
#ifndef COST_ARCS_H
#define COST_ARCS_H

#include "cost/graph.h"

/* Builds them afresh, from lesser components, roads, stairs and links. */
void arcs_build(struct graph *graph);
/* Whether a change to these cells of a full grid could alter any arc. */
bool arcs_stand_on(const struct graph *graph, struct box cells, int level);
void arcs_release(struct arcs *arcs);

#endif
