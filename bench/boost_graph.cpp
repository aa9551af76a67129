// boost_graph.cpp - Boost Graph's Dijkstra and A* over a raster, with the graph built beforehand.
//
//   boost_graph FILE COLUMNS ROWS OUT X Y    a field from one cell
//   boost_graph FILE COLUMNS ROWS OUT        a query for each X Y X Y on standard input
//
// It writes the costs to OUT, and prints the milliseconds spent searching.
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <cmath>
#include <iostream>

#include "peer.hpp"

namespace
{

struct step {
	float cost;
};

using node = uint32_t;
using graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, step,
						 boost::no_property, node, node>;

// Eight neighbours, and no diagonal past a wall.
graph
build(const friction &map)
{
	std::vector<std::pair<node, node>> ends;
	std::vector<step> steps;

	ends.reserve(8 * map.values.size());
	steps.reserve(8 * map.values.size());
	for (node from = 0; from < map.values.size(); from++) {
		const int x = from % map.columns, y = from / map.columns;

		for (int around = 0; around < 9; around++) {
			const int dx = around % 3 - 1, dy = around / 3 - 1;
			const float here = map.at(x, y), there = map.at(x + dx, y + dy);
			const float length = dx != 0 && dy != 0 ? float(M_SQRT2) : 1;

			if ((dx == 0 && dy == 0) || here == 0 || there == 0 ||
			    map.at(x + dx, y) == 0 || map.at(x, y + dy) == 0)
				continue;
			ends.emplace_back(from, from + dy * map.columns + dx);
			steps.push_back({length * (here + there) / 2});
		}
	}
	return graph(boost::edges_are_sorted, ends.begin(), ends.end(), steps.begin(),
		     node(map.values.size()), node(ends.size()));
}

struct arrived {
};

struct stop_at : boost::default_astar_visitor {
	node goal;

	explicit stop_at(node wanted) : goal(wanted)
	{
	}

	void examine_vertex(node reached, const graph &) const
	{
		if (reached == goal)
			throw arrived();
	}
};

double
answer_queries(const friction &map, const graph &lattice, std::vector<float> &answers)
{
	std::vector<float> costs(map.values.size()), ranks(costs.size());
	std::vector<boost::default_color_type> colours(costs.size());
	float least = INFINITY;
	double spent = 0;

	for (const float value : map.values)
		least = value > 0 ? std::min(least, value) : least;
	for (int x, y, goal_x, goal_y; std::cin >> x >> y >> goal_x >> goal_y;) {
		const node start = y * map.columns + x, goal = goal_y * map.columns + goal_x;
		const auto octile = [&](node at) {
			const int dx = std::abs(int(at % map.columns) - goal_x),
				  dy = std::abs(int(at / map.columns) - goal_y);

			return least * (std::max(dx, dy) + float(M_SQRT2 - 1) * std::min(dx, dy));
		};

		spent += milliseconds([&] {
			try {
				boost::astar_search(lattice, start, octile,
						    boost::weight_map(get(&step::cost, lattice))
							    .distance_map(costs.data())
							    .rank_map(ranks.data())
							    .color_map(colours.data())
							    .visitor(stop_at(goal)));
			} catch (const arrived &) {
			}
		});
		answers.push_back(costs[goal]);
	}
	return spent;
}

} // namespace

int
main(int argc, char **argv)
{
	if (argc != 5 && argc != 7) {
		std::cerr << "usage: boost_graph FILE COLUMNS ROWS OUT [X Y]\n";
		return 2;
	}
	const friction map(argv + 1);
	const graph lattice = build(map);
	std::vector<float> costs;

	if (argc == 5) {
		std::cout << answer_queries(map, lattice, costs) << '\n';
	} else {
		const node start = std::stoi(argv[6]) * map.columns + std::stoi(argv[5]);

		costs.resize(map.values.size());
		std::cout << milliseconds([&] {
			boost::dijkstra_shortest_paths_no_color_map(
				lattice, start,
				boost::weight_map(get(&step::cost, lattice))
					.distance_map(costs.data()));
		}) << '\n';
	}
	write_costs(argv[4], costs);
}
