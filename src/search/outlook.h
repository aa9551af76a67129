/* outlook.h - the steps out of a node, kept ready to be taken at any time. */
#ifndef SEARCH_OUTLOOK_H
#define SEARCH_OUTLOOK_H

#include "cost/clock.h"

/* Up to eight steps. Each costs cost + flat * the burden of its risks. */
struct exits {
	struct fan fan;
	node_id to[LANE_COUNT];
	lanes cost, flat;
};

struct outlook {
	node_id node;
	ARRAY(struct exits) exits;
	struct berth berth;
	/* What a second's wait here costs, if that never changes; else infinite. */
	float wait_rate;
};

/* A cache of fixed size: a node's outlook may be pushed out by another's. */
struct outlooks {
	const struct clock *clock;
	struct outlook **slots;
	step_array steps;
};

void outlooks_init(struct outlooks *outlooks, const struct clock *clock);
void outlooks_release(struct outlooks *outlooks);
/* Valid until the next call. */
const struct outlook *outlook_from(struct outlooks *outlooks, node_id node);

#endif
