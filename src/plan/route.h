/* route.h - a way across the map, priced, and free of the graph that gave it. */
#ifndef PLAN_ROUTE_H
#define PLAN_ROUTE_H

#include "plan/network.h"
#include "plan/stop.h"
#include "search/node_path.h"

/* Bits. */
enum hazard { HAZARD_STEEP = 1, HAZARD_ALPINE = 2, HAZARD_FORD = 4, HAZARD_FERRY = 8 };

/* What a step is on, as directions and warnings tell it. */
struct footing {
	const char *word; /* such as path or track; NULL off ways */
	float slope; /* degrees: of a road, or else of the ground */
	uint8_t hazards, grade;
	bool sealed; /* it ends inside a tunnel, on a bridge or aboard a ferry */
};

/* What a point is to the line that it is on. */
enum point_role {
	POINT_AT_NODE,
	POINT_ON_CHORD, /* where that leaves a cell */
	POINT_AT_CORNER, /* a chord's end */
};

/* A point of a route, with the step that led to it and any wait there. */
struct route_point {
	struct vec at; /* in map cells */
	int level;
	enum step_kind kind;
	enum point_role role; /* but at a node, it is just_inside() the cell that it leaves */
	const char *name; /* of the road or link, or NULL */
	double distance; /* metres from the start */
	double arrive, leave; /* seconds after midnight on the day of departure */
	float stay; /* the seconds between those that are a rest or a night, and no wait */
	float height, knowledge, speed;
	float ascent, descent; /* metres */
	struct footing footing;
	bool blocked; /* the route crosses blocked ground here */
	float terms[TERM_COUNT];
};

struct totals {
	double cost, terms[TERM_COUNT];
	double length, ascent, descent, unknown, blocked, off_path; /* metres */
	double duration, waited, stayed; /* seconds; the first includes the others */
	double steepest; /* degrees */
};

struct route {
	LIST(struct route_point) points;
	LIST(size_t) arrivals; /* the index of each leg's last point */
	struct totals totals;
	bool exact;
	bool cellwise; /* it was found at full resolution */
	bool timed;
	bool closed; /* it enters a zone while that is closed */
	char label[24]; /* what sets it apart from its alternatives */
};

/*
 * stops holds one more than there are legs. On a coarse grid each leg ends exactly in its stop's
 * cell. It stays at those that have a stay, but for the first and the last. Free the result with
 * route_free().
 */
struct route *route_price(struct network network, const struct node_path *given,
			  const struct stop *stops, double depart);
/* The same, but along the path as it is, even where routes take any angle. */
struct route *route_price_as_given(struct network network, const struct node_path *given,
				   const struct stop *stops, double depart);
/* Accepts NULL. */
void route_free(struct route *route);
/* A copy that borrows nothing, and lives as long as the arena. */
struct route *route_keep(struct arena *arena, const struct route *route);

/* The index of a leg's first point. */
static inline size_t
route_leg_start(const struct route *route, size_t leg)
{
	return leg > 0 ? route->arrivals.at[leg - 1] : 0;
}

/* Seconds on the way, with the waits but not the stays. */
static inline double
totals_travelling(const struct totals *totals)
{
	return totals->duration - totals->stayed;
}

/* Lengthens the time that is spent at a point. */
static inline void
route_point_stay(struct route_point *point, struct stay stay)
{
	const double leave = stay_end(stay, point->leave);

	point->stay += (float)(leave - point->leave);
	point->leave = leave;
}

/* What is left of that time; so little as rounding leaves is none. */
static inline double
route_point_wait(const struct route_point *point)
{
	const double wait = point->leave - point->arrive - point->stay;

	return wait > 1e-6 * point->stay ? wait : 0;
}

/* From leaving one point to leaving another; from the first, with any wait there. */
struct totals route_totals_between(const struct route *route, size_t first, size_t last);
struct totals route_totals(const struct route *route);
struct totals route_leg_totals(const struct route *route, size_t leg);
void totals_add(struct totals *sum, const struct totals *more);
double route_point_cost(const struct route_point *point);

static inline struct cell
route_point_cell(const struct route_point *point)
{
	return cell_under(point->at, point->level);
}

/* A cell of a route, and the point that it is, or leads to. */
struct passing {
	struct cell cell;
	const struct route_point *point;
};

typedef ARRAY(struct passing) passing_array;

/* Overwrites cells. At full resolution each touches the last, but over a link. */
void route_cells(const struct route *route, passing_array *cells);

/* Whether its line begins, turns or ends at a point. */
bool route_turns_at(const struct route *route, size_t index);

static inline struct vec
route_point_corner(const struct route_point *point)
{
	return point->role == POINT_AT_CORNER ? chord_corner(point->at) : point->at;
}

struct box route_bounds(const struct route *route);

/* Where a traveller on the route is at some time. */
struct vec route_position(const struct route *route, double time, int *level);

/* Names what sets each of several routes apart. They are sorted by cost. */
void routes_label(struct route *const *routes, size_t count, const struct georef *georef);

/* Prices one leg again as things are now. NULL if it can no longer be taken. */
struct route *route_reprice(struct network network, const struct route *route, double depart);

/* Puts a route together a step at a time. Zero all but network. */
struct route_builder {
	struct network network;
	ARRAY(struct route_point) points;
	bool closed;
};

/* Adds the point that a step leads to; or with no step, the first. It leaves as it arrives. */
void route_builder_add(struct route_builder *builder, struct route_point point,
		       const struct step *step, float speed);
/* Takes the builder's points. arrivals is copied. */
struct route *route_builder_finish(struct route_builder *builder, const size_t *arrivals,
				   size_t count);

#endif
