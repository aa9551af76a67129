/*
 * level.c - a game's own arrays as a map: a route, a door that shuts, and another route.
 *
 *   cc level.c $(pkg-config --cflags --libs fellway)
 */
#include <fellway.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 24, HEIGHT = 7 };

/* clang-format off */
static const char level[HEIGHT][WIDTH + 1] = {
	"...........#............",
	"........................",
	"....~~~~...#............",
	"....~~~~...#....#####...",
	"....~~~~...#........#...",
	"...........#........#...",
	"........................",
};
/* clang-format on */

static fellway_status
show_route(fellway_router *router, fellway_error *err)
{
	const fellway_point stops[] = {{0, 3, 0}, {18, 2, 0}};
	const fellway_cell *cells;
	char picture[HEIGHT][WIDTH + 1];
	fellway_route *route;
	size_t count;

	if (fellway_find_route(router, stops, 2, &route, err) != FELLWAY_OK)
		return err->status;
	memcpy(picture, level, sizeof(picture));
	cells = fellway_route_cells(route, &count);
	for (size_t i = 0; i < count; i++)
		picture[cells[i].y][cells[i].x] = '*';
	for (int y = 0; y < HEIGHT; y++)
		puts(picture[y]);
	printf("It costs %.1f.\n\n", fellway_route_totals(route).cost);
	fellway_route_free(route);
	return FELLWAY_OK;
}

int
main(void)
{
	static float mud[HEIGHT * WIDTH];
	static unsigned char walls[HEIGHT * WIDTH];
	const fellway_arrays arrays = {WIDTH, HEIGHT, NULL, mud, walls};
	const fellway_options options = {.settings = "grid.neighbours: 4"};
	const fellway_cell door = {11, 1, 0};
	fellway_router *router = NULL;
	fellway_error err = {FELLWAY_OK, ""};
	fellway_map *map;

	for (int i = 0; i < HEIGHT * WIDTH; i++) {
		mud[i] = level[i / WIDTH][i % WIDTH] == '~' ? 3 : 0;
		walls[i] = level[i / WIDTH][i % WIDTH] == '#';
	}
	if (fellway_map_from_arrays(&arrays, &options, &map, &err) != FELLWAY_OK ||
	    fellway_router_new(map, NULL, &router, &err) != FELLWAY_OK ||
	    show_route(router, &err) != FELLWAY_OK ||
	    fellway_map_edit(map, door, door, FELLWAY_WALL, &err) != FELLWAY_OK ||
	    show_route(router, &err) != FELLWAY_OK)
		fprintf(stderr, "%s\n", err.message);
	fellway_router_free(router);
	fellway_map_free(map);
	return err.status != FELLWAY_OK;
}
