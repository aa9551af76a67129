/* budget.h - what a route spends of a movement budget, and where its turns end. */
#ifndef PLAN_BUDGET_H
#define PLAN_BUDGET_H

#include "plan/route.h"
#include "plan/stop.h"

/* Steps are summed in single precision, so this much over is still within it. */
static inline double
budget_limit(struct budget budget)
{
	return budget.most * (1 + 1e-6);
}

static inline struct budget
budget_none(void)
{
	return (struct budget){.most = INFINITY};
}

/* Whether it can refuse a leg. */
static inline bool
budget_binds(struct budget budget)
{
	return !isinf(budget.most) && !budget.in_turns;
}

struct label budget_label(struct budget budget, double amount);

typedef ARRAY(size_t) turn_array;

/*
 * Overwrites ends with the index of the point at which each turn ends; with no budget, none. What
 * is left of one turn is lost, and a step that is dearer than a whole turn takes one.
 */
void route_turns(const struct route *route, struct budget budget, turn_array *ends);
size_t route_turn_count(const struct route *route, struct budget budget);

/* A no-route error if some leg is over the budget. stops has one more than there are legs. */
int route_check_budget(const struct route *route, const struct stop *stops, struct budget budget,
		       struct error *err);

#endif
