#include "search/straighten.h"

#include <stdlib.h>

#include "cost/graph_parts.h"

enum { MOST_ROUNDS = 24, SHIFTING_ROUNDS = 2, MOST_SHIFTS = 24 };

/* Costs that differ by this share are equal, and then the fewer corners the better. */
#define ROUNDING 1e-6

struct vertex {
	struct corner corner;
	double cost; /* of the way from the last */
	bool settled; /* neither it nor those beside it have changed since it was tried */
};

typedef ARRAY(struct vertex) vertex_array;

/* One run of steps over open ground. */
struct string {
	const struct graph *graph;
	int level;
	struct disc range; /* that its corners keep within */
	vertex_array line, next;
	ARRAY(struct vec) pegs; /* corners of blocked cells */
};

static double
cost_of(const struct string *string, struct vec from, struct vec to, double most)
{
	return chord_cost(string->graph, (struct chord){from, to, string->level}, most);
}

/* Each move is given a vertex, whose neighbours are the last in string->next and the one after. */
typedef bool move_function(struct string *string, struct vertex *vertex);

static bool
drop(struct string *string, struct vertex *vertex)
{
	const double cost = cost_of(string, ARRAY_LAST(string->next).corner.at, vertex[1].corner.at,
				    (vertex->cost + vertex[1].cost) * (1 + ROUNDING));

	if (isinf(cost))
		return false;
	vertex[1] = (struct vertex){{vertex[1].corner.at, true}, cost, false};
	return true;
}

/* The least and the most x of a triangle, between two heights. */
static struct vec
span_of(const struct vec triangle[3], double top, double bottom)
{
	struct vec span = {INFINITY, -INFINITY};

	for (int i = 0; i < 6; i++) {
		const struct vec a = triangle[i / 2], b = triangle[(i / 2 + 1) % 3];
		const double y = clamp(i % 2 == 0 ? a.y : b.y, top, bottom);
		const double x = a.y == b.y ? a.x : a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y);

		if ((y - a.y) * (y - b.y) <= 0)
			span = (struct vec){x < span.x ? x : span.x, x > span.y ? x : span.y};
	}
	return span;
}

static void
add_pegs(struct string *string, const struct vec triangle[3], double turn, int x, int y)
{
	for (int i = 0; i < 4; i++) {
		const struct vec peg = {x + (i & 1), y + (i >> 1)};
		bool inside = true;

		for (int side = 0; side < 3; side++)
			inside &=
				turn * vec_cross(vec_sub(triangle[(side + 1) % 3], triangle[side]),
						 vec_sub(peg, triangle[side])) >=
				0;
		if (inside)
			ARRAY_PUSH(string->pegs, peg);
	}
}

/* Only the first and the last blocked cell of each row can be on the hull. */
static void
find_pegs(struct string *string, const struct vec triangle[3], double turn)
{
	const struct graph *graph = string->graph;
	const double top = fmin(fmin(triangle[0].y, triangle[1].y), triangle[2].y),
		     bottom = fmax(fmax(triangle[0].y, triangle[1].y), triangle[2].y);

	string->pegs.count = 0;
	for (int y = int_floor(top); y < bottom; y++) {
		const struct vec span = span_of(triangle, y, y + 1);
		const int left = int_floor(span.x + 1e-9);
		const uint8_t *row = graph->passability.barriers +
				     lattice_node(&graph->grid.lattice,
						  (struct cell){left, y, string->level});
		int first = 0, last = int_floor(span.y - 1e-9) - left;

		while (first <= last && row[first] == BARRIER_NONE)
			first++;
		while (last > first && row[last] == BARRIER_NONE)
			last--;
		if (first <= last)
			add_pegs(string, triangle, turn, left + first, y);
		if (first < last)
			add_pegs(string, triangle, turn, left + last, y);
	}
}

/* One step of gift wrapping: the peg that lies furthest out, on the way from one to the end. */
static struct vec
next_peg(const struct string *string, struct vec from, struct vec end, double turn)
{
	struct vec best = end;

	EACH (peg, string->pegs) {
		const struct vec way = vec_sub(*peg, from), known = vec_sub(best, from);
		const double out = turn * vec_cross(way, known);

		if (out > 0 || (out == 0 && vec_distance(best, end) > 0 &&
				vec_dot(way, known) > vec_dot(known, known)))
			best = *peg;
	}
	return best;
}

static bool
pull_taut(struct string *string, struct vertex *vertex)
{
	const struct vec triangle[] = {ARRAY_LAST(string->next).corner.at, vertex->corner.at,
				       vertex[1].corner.at};
	const double turn = vec_cross(vec_sub(triangle[1], triangle[0]),
				      vec_sub(triangle[2], triangle[0]));
	const size_t kept = string->next.count;
	double left = (vertex->cost + vertex[1].cost) * (1 - ROUNDING);

	if (turn == 0)
		return false;
	find_pegs(string, triangle, turn);
	for (struct vec at = triangle[0]; string->pegs.count > 0;) {
		const struct vec peg = next_peg(string, at, triangle[2], turn);
		const double cost = vec_distance(peg, triangle[1]) > 0
					    ? cost_of(string, at, peg, left)
					    : INFINITY;

		if (isinf(cost))
			break;
		if (vec_distance(peg, triangle[2]) == 0) {
			vertex[1] = (struct vertex){{peg, true}, cost, false};
			return true;
		}
		ARRAY_PUSH(string->next, (struct vertex){{peg, true}, cost, false});
		left -= cost;
		at = peg;
	}
	string->next.count = kept;
	return false;
}

static bool
drop_or_pull(struct string *string, struct vertex *vertex)
{
	return drop(string, vertex) || pull_taut(string, vertex);
}

static bool
try_at(const struct string *string, struct vertex *vertex, struct vec at)
{
	const double most = (vertex->cost + vertex[1].cost) * (1 - 10 * ROUNDING);
	double before, after;

	if (disc_limits(string->range) &&
	    !disc_holds(string->range, string->graph->grid.georef, at))
		return false;
	before = cost_of(string, ARRAY_LAST(string->next).corner.at, at, most);
	after = isinf(before) ? before : cost_of(string, at, vertex[1].corner.at, most - before);
	if (isinf(after))
		return false;
	vertex[0] = (struct vertex){{at, true}, before, false};
	vertex[1] = (struct vertex){{vertex[1].corner.at, true}, after, false};
	return true;
}

/* Along the two axes, by strides that halve down to half a cell. */
static bool
shift(struct string *string, struct vertex *vertex)
{
	static const struct vec ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
	const double shorter =
		fmin(vec_distance(ARRAY_LAST(string->next).corner.at, vertex->corner.at),
		     vec_distance(vertex->corner.at, vertex[1].corner.at));
	int shifts = 0;

	for (int power = int_max(ilogb(shorter) - 3, -1); power >= -1; power--) {
		for (size_t way = 0; way < COUNT_OF(ways); way++) {
			const int before = shifts;

			while (shifts < MOST_SHIFTS &&
			       try_at(string, vertex,
				      vec_add(vertex->corner.at,
					      vec_scale(ways[way], ldexp(1, power)))))
				shifts++;
			way |= shifts > before; /* there is no need to try going back */
		}
	}
	if (shifts > 0)
		ARRAY_PUSH(string->next, *vertex);
	return shifts > 0;
}

/* After a change it may skip a vertex, so that chords grow by doubling, in n log n time. */
static bool
sweep(struct string *string, move_function *move, bool skips)
{
	const vertex_array line = string->line;
	bool changed = false, rests = false;

	string->next.count = 0;
	ARRAY_PUSH(string->next, *line.at);
	for (struct vertex *vertex = line.at + 1; vertex < line.at + line.count; vertex++) {
		const size_t before = string->next.count - 1;
		const bool tried = !rests && !vertex->settled && vertex + 1 < line.at + line.count;
		const bool moved = tried && move(string, vertex);

		vertex->settled |= tried;
		if (moved)
			string->next.at[before].settled = false;
		else
			ARRAY_PUSH(string->next, *vertex);
		changed |= moved;
		rests = moved && skips;
	}
	string->line = string->next;
	string->next = line;
	return changed;
}

static void
unsettle(struct string *string)
{
	EACH (vertex, string->line)
		vertex->settled = false;
}

static void
repeat(struct string *string, move_function *move)
{
	unsettle(string);
	for (int round = 0; round < MOST_ROUNDS && sweep(string, move, true); round++)
		continue;
}

static void
tighten(struct string *string)
{
	repeat(string, drop);
	repeat(string, drop_or_pull);
	for (int round = 0; round < SHIFTING_ROUNDS && !string->graph->uniform; round++) {
		unsettle(string);
		if (!sweep(string, shift, false))
			break;
		repeat(string, drop_or_pull);
	}
}

/* On even ground a straight run costs the same as its chord, so it starts as one. */
static void
add_step(struct string *string, const struct step *step, bool goes_on)
{
	const struct vec at = graph_position(string->graph, step->to, &string->level);
	struct vertex *last = &ARRAY_LAST(string->line);

	if (goes_on)
		*last = (struct vertex){{at, true}, last->cost + step_total(step), false};
	else
		ARRAY_PUSH(string->line, (struct vertex){{at, false}, step_total(step), false});
}

/* Takes the steps over open ground from one node on, as far as last. Returns where they end. */
static size_t
take_run(struct string *string, const node_id *nodes, size_t first, size_t last)
{
	const struct graph *graph = string->graph;
	struct step step;
	size_t at = first;

	string->line.count = 0;
	ARRAY_PUSH(string->line, (struct vertex){.corner.at = graph_position(graph, nodes[first],
									     &string->level)});
	for (; at < last; at++) {
		const bool goes_on = graph->uniform && at > first &&
				     nodes[at + 1] - nodes[at] == nodes[at] - nodes[at - 1];

		if (!goes_on &&
		    (!step_between(graph, nodes[at], nodes[at + 1], &step) || step.arc != NULL))
			break;
		step.to = nodes[at + 1];
		add_step(string, &step, goes_on);
	}
	return at;
}

static void
add_node(const struct graph *graph, struct node_path *out, node_id node)
{
	int level;

	ARRAY_PUSH(out->nodes, node);
	ARRAY_PUSH(out->corners, (struct corner){graph_position(graph, node, &level), false});
}

static void
add_leg(struct string *string, const node_id *nodes, size_t at, size_t last, struct node_path *out)
{
	const struct graph *graph = string->graph;

	string->range = (struct disc){graph_nominal_position(graph, nodes[at]),
				      graph->rules->range};
	while (at < last) {
		const size_t end = take_run(string, nodes, at, last);

		if (end == at) {
			add_node(graph, out, nodes[++at]);
			continue;
		}
		tighten(string);
		for (size_t i = 1; i < string->line.count; i++) {
			ARRAY_PUSH(out->nodes, lattice_node(&graph->grid.lattice,
							    cell_under(string->line.at[i].corner.at,
								       string->level)));
			ARRAY_PUSH(out->corners, string->line.at[i].corner);
		}
		at = end;
	}
}

void
straighten(const struct graph *graph, const struct node_path *path, struct node_path *out)
{
	struct string string = {.graph = graph};

	node_path_clear(out);
	add_node(graph, out, *path->nodes.at);
	for (size_t leg = 0, first = 0; leg == 0 || leg < path->arrivals.count; leg++) {
		const size_t last = path->arrivals.count > 0 ? path->arrivals.at[leg]
							     : path->nodes.count - 1;

		add_leg(&string, path->nodes.at, first, last, out);
		ARRAY_PUSH(out->arrivals, out->nodes.count - 1);
		first = last;
	}
	free(string.line.at);
	free(string.next.at);
	free(string.pegs.at);
}
