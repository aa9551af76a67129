/* segment.c - the price of a straight stretch, over the cells that it crosses. */
#include "base/line.h"
#include "cost/graph_parts.h"
#include "cost/step.h"

/* Of the map's cells that a piece lies in: the one, or the two that it runs between. */
static struct box
cells_under(const struct raster *raster, const struct line_piece *piece)
{
	return box_overlap(cells_touching(piece->middle), raster->lattice.box);
}

static float
mean_friction(const struct graph *graph, struct box cells, int level)
{
	const struct raster *raster = &graph->world->raster;
	float sum = 0;

	for (int y = cells.y0; y < cells.y1; y++)
		for (int x = cells.x0; x < cells.x1; x++)
			sum += rules_friction(
				graph->rules, raster,
				lattice_node(&raster->lattice, (struct cell){x, y, level}));
	return sum / (float)fmax(1, box_area(cells));
}

/* Between two cells, it takes the worse. */
static void
take_penalty(const struct graph *graph, struct box cells, int level, struct step *step)
{
	step->price.penalty = -1;
	for (int y = cells.y0; y < cells.y1; y++) {
		for (int x = cells.x0; x < cells.x1; x++) {
			const node_id ground = graph_ground_at(graph, (struct cell){x, y, level});
			/* A breach's own penalty for blocked ground is not a road's. */
			const float penalty = step->spared != 0 || graph->passability.breach ||
							      graph->penalty == NULL
						      ? terms_at(graph, ground,
								 TERMS_ALL & ~step->spared, 0, NULL)
						      : graph->penalty[ground];

			if (penalty > step->price.penalty) {
				step->price.penalty = penalty;
				step->price.ground = ground;
			}
		}
	}
}

struct step
step_over(const struct graph *graph, const struct profile *profile, struct segment segment)
{
	/* A bridge is in the weather and dangers round it; a tunnel is out of everything. */
	static const unsigned spared[] = {[STRUCTURE_BRIDGE] = TERMS_TERRAIN,
					  [STRUCTURE_TUNNEL] = TERMS_ALL,
					  [STRUCTURE_FERRY] = TERMS_ALL};
	const struct raster *raster = &graph->world->raster;
	struct step step = {
		.kind = STEP_ROAD,
		.length = (float)georef_distance(graph->world->georef, segment.from, segment.to),
		.rise = segment.rise,
		.spared = spared[segment.structure],
	};
	struct line_piece piece;
	struct box last = {0};
	float friction = 0;

	for (struct line_walk walk = line_walk(segment.from, segment.to);
	     line_next(&walk, &piece);) {
		last = cells_under(raster, &piece);
		if (graph->friction != NULL)
			friction += (float)(piece.to - piece.from) *
				    mean_friction(graph, last, segment.level);
	}
	step_price(graph, &graph->rules->formula, profile,
		   segment.structure == STRUCTURE_NONE ? friction : graph->bridge_friction, &step);
	take_penalty(graph, last, segment.level, &step);
	if (step.spared == TERMS_ALL)
		step.price.flat = 0;
	return step;
}
