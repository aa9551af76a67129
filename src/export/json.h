/* json.h - what programs read from Fellway. */
#ifndef EXPORT_JSON_H
#define EXPORT_JSON_H

#include <jansson.h>

#include "engine/map.h"
#include "plan/cost_surface.h"
#include "plan/document.h"
#include "plan/race.h"
#include "plan/track.h"

/* Appends one line, and releases the value. */
void json_add_line(struct text *out, json_t *value);
/* Likewise, with digits enough for coordinates. */
void json_add_precisely(struct text *out, json_t *value);
/* A number that is not finite becomes null. */
json_t *json_measure(double number);
/* With anything that could drive a terminal taken out. */
json_t *json_words(const char *text);

struct timings {
	struct map_state map;
	double search_ms;
	size_t expanded;
};

json_t *json_stats(struct timings timings);
json_t *json_route_line(const struct route *route, const struct world *world);
json_t *json_route_cells(const struct route *route, const struct world *world);
json_t *json_result(const struct route_result *result, struct network network,
		    struct timings timings);
json_t *json_race(const struct race *race);
json_t *json_sweep(const struct sweep *sweep, const struct rules *rules);
/* With the status no_route or error, as the kind of error has it. */
json_t *json_failure(const struct error *err);
json_t *json_plan(const struct plan *plan, const struct world *world);
/* Either route may be NULL. */
json_t *json_track(const struct track *track, const struct route *best);
json_t *json_units(const struct document *document, const struct world *world);

/* Each cell that has a value, and those values. */
json_t *json_surface(const struct cost_surface *surface, enum surface_layer layer);

#endif
