#include "cost/tally.h"

#include <stdlib.h>

#include "cost/footing.h"

void
nearest_point_offer(struct nearest_point *nearest, int x0, int x1, int y)
{
	const struct vec at = {clamp(nearest->centre.x, x0 + 0.01, x1 - 0.01),
			       clamp(nearest->centre.y, y + 0.01, y + 0.99)};
	const struct vec away = vec_sub(at, nearest->centre);

	if (vec_dot(away, away) < nearest->square)
		*nearest = (struct nearest_point){nearest->centre, at, vec_dot(away, away)};
}

void
tally_row_init(struct tally_row *row, const struct graph *graph)
{
	const size_t width = (size_t)(graph->grid.extent.x1 - graph->grid.extent.x0);

	*row = (struct tally_row){.graph = graph,
				  .slopes = memory_new(width + LANE_COUNT, sizeof(float)),
				  .speeds = memory_new(width, sizeof(float)),
				  .afloat = memory_new(width, sizeof(float)),
				  .frictions = memory_new(width, sizeof(float))};
}

void
tally_row_release(struct tally_row *row)
{
	free(row->slopes);
	free(row->speeds);
	free(row->afloat);
	free(row->frictions);
}

void
tally_row_read(struct tally_row *row, const struct raster *raster, struct cell first)
{
	const struct rules *rules = row->graph->rules;
	const node_id node = lattice_node(&raster->lattice, first);
	const int width = row->graph->grid.extent.x1 - first.x;
	/* Every strip must give the same values, whether or not it has any relief of its own. */
	float *speeds = rules->model == MODEL_SWISS ? row->speeds : NULL;
	float *afloat = rules->enters[SURFACE_WATER] && !rules_float(rules) ? row->afloat : NULL;

	row->first = first;
	for (int layer = 0; layer < LAYER_COUNT; layer++)
		row->values[layer] = raster->layers[layer] != NULL ? raster->layers[layer] + node
								   : NULL;
	if (rules->weights[WEIGHT_SLOPE] > 0 || speeds != NULL) {
		raster_slopes(raster, row->graph->world->georef, first, width, row->slopes);
		row->values[LAYER_SLOPE] = row->slopes;
	}
	footing_find(rules, raster, (struct footing_row){node, width, row->slopes, speeds, afloat});
	for (int x = 0; speeds != NULL && x < width; x++)
		speeds[x] = 1 / (1 + speeds[x]);
	row->values[SUM_SPEED] = speeds;
	row->values[SUM_AFLOAT] = afloat;
	for (int x = 0; rules->has_tiles && x < width; x++)
		row->frictions[x] = rules_friction(rules, raster, node + (node_id)x);
	if (rules->has_tiles)
		row->values[LAYER_FRICTION] = row->frictions;
	row->sums = 0;
	for (int sum = 0; sum < SUM_COUNT; sum++)
		if (row->values[sum] != NULL)
			row->summed[row->sums++] = sum;
}

void
tally_add_run(struct tally *tally, const struct tally_row *row, int x0, int x1)
{
	tally->cells += x1 - x0;
	for (const int *which = row->summed; which < row->summed + row->sums; which++) {
		float sum = 0;

		for (int x = x0; x < x1; x++)
			sum += row->values[*which][x];
		tally->sums[*which] += sum;
	}
	nearest_point_offer(&tally->site, row->first.x + x0, row->first.x + x1, row->first.y);
}

void
tally_merge(struct tally *whole, const struct tally *part)
{
	whole->cells += part->cells;
	for (int i = 0; i < SUM_COUNT; i++)
		whole->sums[i] += part->sums[i];
	if (part->site.square < whole->site.square)
		whole->site = part->site;
}

float
tally_mean(const struct tally *tally, int sum)
{
	return (float)(sum == SUM_SPEED ? tally->cells / tally->sums[sum] - 1
					: tally->sums[sum] / tally->cells);
}
