/* access.h - who may take a way or a link, in which direction, and how fast. */
#ifndef COST_ACCESS_H
#define COST_ACCESS_H

#include "cost/rules.h"

/* What one way is to one mode. */
struct way_rules {
	struct profile profile;
	bool open[2]; /* along its edges, and against them */
	bool ford;
	uint8_t grade; /* 1 to 6 for T1 to T6; 0 for none */
	const char *word; /* what directions call it */
};

struct way_rules way_rules_of(const struct rules *rules, const struct way *way);
/* Whether a barrier on a way stops the mode. */
bool rules_stop_at(const struct rules *rules, const struct road_node *node);
bool rules_take_link(const struct rules *rules, const struct link *link);

#endif
