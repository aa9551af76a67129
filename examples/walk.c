/*
 * walk.c - three routes between two points of any map, with what each costs and why.
 *
 *   cc walk.c $(pkg-config --cflags --libs fellway)
 *   ./a.out valley.tif geo:42.507,1.521 geo:42.556,1.533
 */
#include <fellway.h>
#include <stdio.h>

enum { WANTED = 3 };

static void
describe(const fellway_route *route)
{
	const fellway_totals totals = fellway_route_totals(route);
	const char *text;
	double cost;

	printf("%.1f km in %.1f hours\n", totals.length_m / 1000, totals.duration_s / 3600);
	for (size_t i = 0; (text = fellway_route_term(route, i, &cost)) != NULL; i++)
		printf("  %-10s %8.1f\n", text, cost);
	for (size_t i = 0; (text = fellway_route_warning(route, i)) != NULL; i++)
		printf("  take care: %s\n", text);
}

int
main(int argc, char **argv)
{
	static const char *const sample[] = {"expedition", "camp", "pass"};
	const char *const *words = argc == 4 ? (const char *const *)argv + 1 : sample;
	fellway_route *routes[WANTED] = {NULL};
	fellway_error err = {FELLWAY_OK, ""};
	fellway_router *router = NULL;
	fellway_point stops[2];
	fellway_map *map;

	if (fellway_map_open(words[0], NULL, &map, &err) != FELLWAY_OK ||
	    fellway_map_locate(map, words[1], &stops[0], &err) != FELLWAY_OK ||
	    fellway_map_locate(map, words[2], &stops[1], &err) != FELLWAY_OK ||
	    fellway_router_new(map, NULL, &router, &err) != FELLWAY_OK ||
	    fellway_find_alternatives(router, stops, 2, routes, WANTED, &err) != FELLWAY_OK)
		fprintf(stderr, "%s\n", err.message);
	for (int i = 0; i < WANTED && routes[i] != NULL; i++) {
		describe(routes[i]);
		fellway_route_free(routes[i]);
	}
	fellway_router_free(router);
	fellway_map_free(map);
	return err.status != FELLWAY_OK;
}
