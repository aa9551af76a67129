// tcod_field.cpp - libtcod's Dijkstra over a raster. It is used as boost_graph is for a field.
#include <cmath>
#include <iostream>
#include <libtcod/path.h>

#include "peer.hpp"

static float
mean_friction(int x, int y, int to_x, int to_y, void *context)
{
	const friction &map = *static_cast<const friction *>(context);

	return (map.at(x, y) + map.at(to_x, to_y)) / 2;
}

int
main(int argc, char **argv)
{
	if (argc != 7) {
		std::cerr << "usage: tcod_field FILE COLUMNS ROWS OUT X Y\n";
		return 2;
	}
	friction map(argv + 1);
	const TCOD_dijkstra_t search = TCOD_dijkstra_new_using_function(
		map.columns, map.rows, mean_friction, &map, float(M_SQRT2));
	std::vector<float> costs;

	std::cout << milliseconds([&] {
		TCOD_dijkstra_compute(search, std::stoi(argv[5]), std::stoi(argv[6]));
	}) << '\n';
	for (int y = 0; y < map.rows; y++)
		for (int x = 0; x < map.columns; x++)
			costs.push_back(TCOD_dijkstra_get_distance(search, x, y));
	TCOD_dijkstra_delete(search);
	write_costs(argv[4], costs);
}
