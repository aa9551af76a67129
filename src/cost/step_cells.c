#include "cost/step_cells.h"

#include "base/line.h"
#include "cost/coarse.h"

static void
add_pair(struct step_cells *cells, struct cell one, struct cell other)
{
	if (cells->count == MOST_PAIRS)
		return;
	cells->pairs[cells->count][0] = one;
	cells->pairs[cells->count++][1] = other;
}

/* The cell that holds a position, or those that meet there. */
static void
add_position(struct step_cells *cells, struct vec at, int level)
{
	const struct box box = cells_touching(at);

	add_pair(cells, (struct cell){box.x0, box.y0, level},
		 (struct cell){box.x1 - 1, box.y1 - 1, level});
}

/* A line through the very corner of four cells squeezes between two of them. */
static void
add_corner(struct step_cells *cells, struct vec at, struct vec heading, int level)
{
	const struct box box = cells_touching(at);
	const int falling = heading.x * heading.y > 0;

	if (box_area(box) == 4 && fabs(heading.x) > LINE_SLACK && fabs(heading.y) > LINE_SLACK)
		add_pair(cells, (struct cell){box.x0, box.y0 + falling, level},
			 (struct cell){box.x0 + 1, box.y0 + 1 - falling, level});
}

/* A zone closes a bridge or a ferry, where a wall beneath does not. Neither closes a tunnel. */
static void
road_cells(const struct roads *roads, const struct road_edge *edge, bool for_walls,
	   struct step_cells *cells)
{
	const struct road_node *a = &roads->nodes.at[edge->a], *b = &roads->nodes.at[edge->b];
	const enum structure structure = roads->ways.at[edge->way].structure;
	const bool whole = structure == STRUCTURE_NONE ||
			   (!for_walls && structure != STRUCTURE_TUNNEL);
	const struct vec heading = vec_sub(b->at, a->at);
	struct line_piece piece;

	cells->count = 0;
	if (whole)
		add_corner(cells, a->at, heading, a->level);
	for (struct line_walk walk = line_walk(a->at, b->at); line_next(&walk, &piece);) {
		if (whole || (piece.from == 0 && !a->sealed) || (piece.to == 1 && !b->sealed))
			add_position(cells, piece.middle, a->level);
		if (whole)
			add_corner(cells, vec_between(a->at, b->at, piece.to), heading, a->level);
	}
}

static bool
meets_wall(const struct graph *graph, struct cell cell)
{
	const struct raster *raster = &graph->world->raster;
	const int size = graph->rules->mode->size;

	for (int i = 0; i < size * size; i++) {
		const struct cell under = {cell.x + i % size, cell.y + i / size, cell.level};
		const node_id node = lattice_holds(&raster->lattice, under)
					     ? lattice_node(&raster->lattice, under)
					     : 0;

		if (rules_meet_wall(graph->rules, raster, node))
			return true;
	}
	return false;
}

/* Walls and closed zones stop a road. Steep ground, water and gaps do not. */
static bool
stops_road(const struct graph *graph, struct cell cell, bool walls)
{
	const struct lattice *lattice = &graph->world->raster.lattice;

	if (!lattice_holds(lattice, cell))
		return false;
	if (walls && meets_wall(graph, cell))
		return true;
	return graph->grid.full && graph->rules->mode->size == 1
		       ? graph->passability.barriers[lattice_node(lattice, cell)] == BARRIER_ZONE
		       : closing_zone(graph_features(graph), cell) != NULL;
}

static bool
is_on_ground(const struct roads *roads, const struct road_edge *edge)
{
	return roads->ways.at[edge->way].structure == STRUCTURE_NONE;
}

static bool
any_pair_stops(const struct graph *graph, const struct road_edge *edge, bool walls)
{
	struct step_cells cells;

	road_cells(&graph->world->roads, edge, walls, &cells);
	for (int i = 0; i < cells.count; i++)
		if (stops_road(graph, cells.pairs[i][0], walls) &&
		    stops_road(graph, cells.pairs[i][1], walls))
			return true;
	return false;
}

bool
road_is_stopped(const struct graph *graph, const struct road_edge *edge)
{
	return any_pair_stops(graph, edge, true) ||
	       (!is_on_ground(&graph->world->roads, edge) && any_pair_stops(graph, edge, false));
}

/* Where one cell of a pair is shut for good, the other alone decides. */
static void
add_road(const struct graph *graph, const struct road_edge *edge, struct step_cells *cells)
{
	road_cells(&graph->world->roads, edge, false, cells);
	for (int i = 0; i < cells->count; i++)
		for (int side = 0; side < 2; side++)
			if (stops_road(graph, cells->pairs[i][side],
				       is_on_ground(&graph->world->roads, edge)))
				cells->pairs[i][side] = cells->pairs[i][1 - side];
}

/* The two cells that a diagonal passes between. */
static void
add_sides(const struct graph *graph, struct cell from, struct cell to, struct step_cells *cells)
{
	const enum corners corners = graph->rules->corners;
	const struct cell sides[] = {{from.x, to.y, to.level}, {to.x, from.y, to.level}};

	if (from.x == to.x || from.y == to.y || corners == CORNERS_ALWAYS)
		return;
	if (corners == CORNERS_ONE)
		add_pair(cells, sides[0], sides[1]);
	for (int i = 0; i < 2; i++)
		if (corners == CORNERS_NEVER || graph_node_at(graph, sides[1 - i]) == NO_NODE)
			add_pair(cells, sides[i], sides[i]);
}

void
move_cells(const struct graph *graph, struct cell from, struct cell to, struct step_cells *cells)
{
	cells->count = 0;
	add_pair(cells, to, to);
	add_sides(graph, from, to, cells);
}

/* The same closures cover all the cells of a coarse node, so any one of them will do. */
static struct cell
cell_of(const struct graph *graph, node_id node)
{
	int level;
	const struct vec at = graph_position(graph, node, &level);

	return cell_under(at, level);
}

static void
add_node(const struct graph *graph, node_id node, struct step_cells *cells)
{
	const struct cell cell = cell_of(graph, node);

	if (node < graph->first_road)
		add_pair(cells, cell, cell);
	else
		add_position(cells, graph->world->roads.nodes.at[node - graph->first_road].at,
			     cell.level);
}

static bool
is_underground(const struct graph *graph, node_id node)
{
	const struct roads *roads = &graph->world->roads;

	if (node < graph->first_road || !roads->nodes.at[node - graph->first_road].sealed)
		return false;
	EACH_ARC (arc, graph, node, BACKWARD)
		if (roads->ways.at[roads->edges.at[arc->source].way].structure == STRUCTURE_TUNNEL)
			return true;
	return false;
}

void
step_cells(const struct graph *graph, const struct step *step, struct step_cells *cells)
{
	const enum arc_kind kind = step->arc != NULL ? step->arc->kind : ARC_SPARE;
	node_id crossed[2];

	cells->count = 0;
	if (kind == ARC_ROAD) {
		add_road(graph, &graph->world->roads.edges.at[step->arc->source], cells);
		return;
	}
	if (!is_underground(graph, step->to))
		add_node(graph, kind == ARC_ACCESS ? step->price.ground : step->to, cells);
	if (step_crosses(graph, step, crossed)) {
		add_node(graph, crossed[0], cells);
		add_node(graph, crossed[1], cells);
	} else if (kind == ARC_CROSSING) {
		const struct coarse *coarse = graph->coarse;
		const size_t plain = coarse->crossings.count - coarse->diagonals.count;

		if (step->arc->source >= plain)
			add_sides(graph, coarse->diagonals.at[step->arc->source - plain].from,
				  coarse->diagonals.at[step->arc->source - plain].to, cells);
	} else if (step->kind == STEP_OPEN && graph->grid.full) {
		add_sides(graph, cell_of(graph, step->from), cell_of(graph, step->to), cells);
	}
}
