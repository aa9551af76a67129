/* attempt.h - a request on its way to an answer: the steps that the files of this folder share. */
#ifndef PLAN_ATTEMPT_H
#define PLAN_ATTEMPT_H

#include "plan/route_request.h"
#include "search/alternatives.h"
#include "search/timed.h"

/* Zero all but the first four. */
struct attempt {
	struct network network;
	struct searcher *searcher;
	const struct route_request *request;
	struct route_result *result;
	ARRAY(struct query) queries;
	ARRAY(struct timed_leg) legs;
	struct timed_search *timed; /* under a clock */
	struct choices choices;
	bool exact;
};

/* In this order. The stops may be put in another between the first two. */
int attempt_settle_stops(struct attempt *attempt, struct error *err);
int attempt_lay_legs(struct attempt *attempt, double earliest, struct error *err);
int attempt_find_best(struct attempt *attempt, struct error *err);
/* Drops the routes that are over the budget, and fails if that leaves none. */
int attempt_price(const struct attempt *attempt, struct error *err);
void attempt_release(struct attempt *attempt);

/* Says why its answer may not be the best. */
void attempt_concede(struct attempt *attempt, const char *why);
/* Moves the stops that are stranded on scraps of road, and lays the legs again. 1 if any moved. */
int attempt_rescue_stops(struct attempt *attempt, struct error *err);
struct timed_request attempt_timed_request(const struct attempt *attempt, double depart);

/* The search between two settled stops. A no-route error if the second is out of range. */
int route_leg_between(struct network network, const struct route_request *request,
		      const struct stop *from, const struct stop *to, struct timed_leg *leg,
		      struct error *err);

/* In reorder.c. */
/* Fills order with the best order of settled stops; *exact if none is better. */
int route_order(struct network network, struct searcher *searcher,
		const struct route_request *request, size_t *order, bool *exact, struct error *err);

#endif
