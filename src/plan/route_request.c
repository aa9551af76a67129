#include "plan/route_request.h"

#include <stdlib.h>

#include "cost/graph_parts.h"

struct route_request
route_request_for(struct network network, const struct stop *stops, size_t count)
{
	const struct rules *rules = network.graph->rules;

	return (struct route_request){
		.stops = stops,
		.count = count,
		.depart = rules->settings->journey.depart,
		.max_wait = rules->settings->journey.max_wait,
		.range = rules->range,
		.budget = rules->budget,
		.method = rules->settings->method,
		.threads = network.graph->world->threads,
	};
}

void
route_result_release(struct route_result *result)
{
	for (size_t i = 0; i < result->count; i++)
		route_free(result->routes[i]);
	free(result->stops.at);
	free(result->order.at);
	*result = (struct route_result){0};
}
