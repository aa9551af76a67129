#include "cost/footing.h"

#define DOUBLING_SLOPE 5.0F /* degrees beyond STEEP_GROUND at which the time has doubled */

static bool
has_relief(const struct raster *raster)
{
	return raster->layers[LAYER_HEIGHT] != NULL && raster->highest > raster->lowest;
}

bool
footing_slows(const struct rules *rules, const struct raster *raster)
{
	return rules->model == MODEL_SWISS &&
	       (has_relief(raster) || raster->layers[LAYER_SLOPE] != NULL || raster->cover != NULL);
}

bool
footing_mixes(const struct rules *rules, const struct raster *raster)
{
	return rules->enters[SURFACE_WATER] && !rules_float(rules) && has_relief(raster);
}

INLINE void
slow_by_slope_body(const struct footing_row *row)
{
	for (int i = 0; i < row->count; i += LANE_COUNT) {
		const lanes excess = lanes_max(lanes_load(row->slopes + i) - STEEP_GROUND,
					       lanes_of(0)) *
				     (1 / DOUBLING_SLOPE);

		lanes_store(row->drags + i, excess * excess, row->count - i);
	}
}

DISPATCHED(slow_by_slope, (const struct footing_row *row), slow_by_slope_body, (row))

void
footing_find(const struct rules *rules, const struct raster *raster, struct footing_row row)
{
	const struct tag_group *covers = rules->settings->define.osm.cover.at;
	const uint8_t *surface = raster->surface + row.first;

	for (int i = 0; row.afloat != NULL && i < row.count; i++)
		row.afloat[i] = surface_is_water(surface[i]);
	if (row.drags == NULL)
		return;
	slow_by_slope(&row);
	for (int i = 0; raster->cover != NULL && i < row.count; i++)
		if (raster->cover[row.first + i] != 0)
			row.drags[i] =
				(1 + row.drags[i]) *
					(float)covers[raster->cover[row.first + i] - 1].factor -
				1;
	for (int i = 0; rules->enters[SURFACE_WATER] && i < row.count; i++)
		if (surface_is_water(surface[i]))
			row.drags[i] = 0;
}
