#include "plan/bands.h"

#include <stdlib.h>

static int
add_limit(struct bands *bands, const char *word, struct error *err)
{
	struct quantity time;
	size_t place = 0;

	if (quantity_parse(word, DIMENSION_DURATION, &time, err) < 0)
		return -1;
	if (time.value < 1e-3 || time.value > 365.0 * DAY || bands->limits.count == LIMIT_BANDS)
		return error_set(err, "give up to %d bands, each above 0s and within 365d",
				 LIMIT_BANDS);
	while (place < bands->limits.count && bands->limits.at[place] < time.value)
		place++;
	if (place < bands->limits.count && bands->limits.at[place] == time.value)
		return 0;
	ARRAY_PUSH(bands->limits, 0);
	memmove(bands->limits.at + place + 1, bands->limits.at + place,
		(bands->limits.count - 1 - place) * sizeof(double));
	bands->limits.at[place] = time.value;
	return 0;
}

int
bands_parse(struct bands *bands, const char *list, struct error *err)
{
	char *copy = memory_copy(list, strlen(list) + 1, 1), *rest = copy;
	int rc = 0;

	for (char *word; rc == 0 && (word = strsep(&rest, ",")) != NULL;)
		rc = add_limit(bands, text_trim(word), err);
	free(copy);
	return rc;
}

/* values has a border of holes round the box. */
static void
enclose_level(struct bands *bands, const struct cost_surface *surface, struct box box, int level,
	      float *values)
{
	const struct samples samples = {values, box.x1 - box.x0 + 2, box.y1 - box.y0 + 2};

	for (int y = box.y0; y < box.y1; y++)
		cost_surface_span(surface, (struct cell){box.x0, y, level}, box.x1 - box.x0,
				  SURFACE_COSTS,
				  values + (ptrdiff_t)(y - box.y0 + 1) * samples.width + 1);
	EACH (limit, bands->limits) {
		struct band band = {*limit, .level = level};

		contour_enclose(samples, budget_limit((struct budget){.most = *limit}),
				&band.rings);
		EACH (ring, band.rings)
			EACH (at, ring->line)
				*at = vec_add(*at, (struct vec){box.x0 - 1, box.y0 - 1});
		if (band.rings.count > 0)
			ARRAY_PUSH(bands->found, band);
	}
}

static int
enclose(struct bands *bands, const struct cost_surface *surface, struct error *err)
{
	const struct box box = cost_surface_bounds(surface);
	const size_t count = (size_t)(box.x1 - box.x0 + 2) * (size_t)(box.y1 - box.y0 + 2);
	float *values;

	if (graph_check_memory(surface->graph, 3.0 * sizeof(float) * (double)count, "these bands",
			       err) < 0)
		return -1;
	values = memory_new(count, sizeof(*values));
	for (size_t i = 0; i < count; i++)
		values[i] = NAN;
	for (int level = 0; level < graph_world(surface->graph)->source->levels; level++)
		enclose_level(bands, surface, box, level, values);
	free(values);
	return 0;
}

int
bands_find(struct bands *bands, struct searcher *searcher, struct cost_surface_request request,
	   struct error *err)
{
	struct cost_surface surface;
	int rc;

	request.of_time = true;
	request.wants_nearest = request.wants_headings = false;
	/* The outermost line runs between cells, so the times just beyond it are needed too. */
	request.budget = (struct budget){.most = 1.05 * ARRAY_LAST(bands->limits) + 10 * MINUTE};
	if (cost_surface_lacks_clock(&request))
		return error_set(err, "under closures or wind, each way in has its own clock; find "
				      "bands from the points, not to them");
	if (cost_surface_find(searcher, &request, &surface, err) < 0)
		return -1;
	rc = enclose(bands, &surface, err);
	cost_surface_release(&surface);
	return rc;
}

void
bands_release(struct bands *bands)
{
	EACH (band, bands->found) {
		EACH (ring, band->rings)
			free(ring->line.at);
		free(band->rings.at);
	}
	free(bands->found.at);
	free(bands->limits.at);
	*bands = (struct bands){0};
}
