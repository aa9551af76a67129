/* site_routes.h - a network of routes between sites, and how much each cell is used by them. */
#ifndef PLAN_SITE_ROUTES_H
#define PLAN_SITE_ROUTES_H

#include "plan/matrix.h"

struct site_route {
	size_t from, to;
	struct measure measure;
	struct polygon line; /* where it begins, turns and ends */
};

/* Set the first four, and zero the rest. */
struct site_routes {
	enum { SITES_ALL, SITES_TREE, SITES_NEAREST } joins;
	size_t nearest; /* how many each site is joined to */
	bool wants_lines, wants_density;

	double *costs; /* of every pair, at from * count + to; infinite for no route */
	ARRAY(struct site_route) routes; /* by from, then to */
	uint32_t *density; /* by the nodes of the world's lattice */
};

/* Reads which are joined: all, tree or nearest:K. */
int site_routes_parse(struct site_routes *sites, const char *word, struct error *err);

/* The stops are as for matrix_new(), and progress may be NULL. */
int site_routes_find(struct site_routes *sites, struct network network,
		     const struct route_request *request, struct progress *progress,
		     struct error *err);
void site_routes_release(struct site_routes *sites);

#endif
