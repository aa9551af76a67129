/* arcs.h - the steps that are not between neighbouring blocks. */
#ifndef COST_ARCS_H
#define COST_ARCS_H

#include "cost/graph.h"

/* Builds them afresh, from lesser patches, roads, stairs and links. */
void arcs_build(struct graph *graph);
void arcs_release(struct arcs *arcs);

#endif
