/* arcs.h - the steps that are not between neighbouring blocks. */
#ifndef COST_ARCS_H
#define COST_ARCS_H

#include "cost/graph_parts.h"

/* Builds them afresh, from lesser components, roads, stairs and links. */
void arcs_build(struct graph *graph);
/* Redoes those of a full grid that lie near some changes, whose cells it has caught up with. */
void arcs_mend(struct graph *graph, const struct change *changes, size_t count);
void arcs_release(struct arcs *arcs);

/* For arcs.c. An arc's number is one more than its index. */
uint32_t arcs_add(struct graph *graph, enum arc_kind kind, uint32_t source, node_id from,
		  node_id to);
void arcs_remove(struct graph *graph, uint32_t number);
/* Removes every arc into a node or out of it. */
void arcs_detach(struct graph *graph, node_id node);

#endif
