/* stop_roads.c - keeping stops off the scraps of road that lead nowhere. */
#include <stdlib.h>

#include "cost/graph_parts.h"
#include "plan/stop.h"

#define SCRAP 0.2 /* a strong component with under this share of the largest one's nodes is one */

/* Where a mode keeps to roads, every arc joins two road nodes. These count from the first. */
struct road_map {
	const struct graph *graph;
	uint32_t count;
	uint32_t *component; /* one more than the index of each node's strong component */
	ARRAY(uint32_t) sizes;
	uint32_t largest;
	uint32_t *seen, visit; /* for floods */
	ARRAY(uint32_t) stack;
};

struct frame {
	uint32_t node, arc;
};

/* Appends the nodes not yet seen that one leads to, each after all that it leads to. */
static void
list_in_postorder(struct road_map *map, uint32_t root, uint32_t *order, uint32_t *listed)
{
	const struct graph *graph = map->graph;
	ARRAY(struct frame) frames = {0};

	map->seen[root] = map->visit;
	ARRAY_PUSH(frames,
		   (struct frame){root, graph_first_arc(graph, graph->first_road + root, FORWARD)});
	while (frames.count > 0) {
		const struct arc *arc = graph_arc(graph, ARRAY_LAST(frames).arc);

		if (arc == NULL) {
			order[(*listed)++] = frames.at[--frames.count].node;
			continue;
		}
		ARRAY_LAST(frames).arc = arc->next[FORWARD];
		if (map->seen[arc->to - graph->first_road] != map->visit) {
			map->seen[arc->to - graph->first_road] = map->visit;
			ARRAY_PUSH(frames,
				   (struct frame){arc->to - graph->first_road,
						  graph_first_arc(graph, arc->to, FORWARD)});
		}
	}
	free(frames.at);
}

/* Marks a node, and all that it leads to through marks below some number. Returns how many. */
static uint32_t
flood(struct road_map *map, uint32_t root, enum search_direction direction, uint32_t *marks,
      uint32_t mark, uint32_t below)
{
	const struct graph *graph = map->graph;
	uint32_t count = 0;

	marks[root] = mark;
	ARRAY_PUSH(map->stack, root);
	for (; map->stack.count > 0; count++) {
		const node_id node = graph->first_road + map->stack.at[--map->stack.count];

		EACH_ARC (arc, graph, node, direction) {
			const uint32_t next = (direction == FORWARD ? arc->to : arc->from) -
					      graph->first_road;

			if (marks[next] < below) {
				marks[next] = mark;
				ARRAY_PUSH(map->stack, next);
			}
		}
	}
	return count;
}

/* Kosaraju's algorithm. */
static void
find_components(struct road_map *map)
{
	uint32_t *order = memory_new(map->count, sizeof(*order)), listed = 0;

	map->visit++;
	for (uint32_t node = 0; node < map->count; node++)
		if (map->seen[node] != map->visit &&
		    graph_has_arcs(map->graph, map->graph->first_road + node))
			list_in_postorder(map, node, order, &listed);
	while (listed-- > 0) {
		if (map->component[order[listed]] != 0)
			continue;
		ARRAY_PUSH(map->sizes, flood(map, order[listed], BACKWARD, map->component,
					     (uint32_t)map->sizes.count + 1, 1));
		map->largest = ARRAY_LAST(map->sizes) > map->largest ? ARRAY_LAST(map->sizes)
								     : map->largest;
	}
	free(order);
}

static bool
is_main(const struct road_map *map, uint32_t node)
{
	return map->component[node] != 0 && map->largest > 1 &&
	       map->sizes.at[map->component[node] - 1] >= SCRAP * map->largest;
}

static bool
leads_to(struct road_map *map, const struct stop *from, const struct stop *to)
{
	const uint32_t start = from->node - map->graph->first_road,
		       end = to->node - map->graph->first_road;

	if (map->component[start] == map->component[end])
		return true;
	map->visit++;
	flood(map, start, FORWARD, map->seen, map->visit, map->visit);
	return map->seen[end] == map->visit;
}

/* The stop, moved to the nearest main road if there is one. */
static struct stop
on_main_road(const struct road_map *map, struct stop stop)
{
	const struct graph *graph = map->graph;
	const struct road_node *nodes = graph->world->roads.nodes.at;
	const struct vec at = stop_position(&stop);
	uint32_t nearest = stop.node - graph->first_road;
	double least = INFINITY;

	for (uint32_t node = 0; node < map->count && !is_main(map, stop.node - graph->first_road);
	     node++) {
		const double away = metric_length(graph->grid.georef->middle,
						  vec_sub(nodes[node].at, at));

		if (away < least && is_main(map, node) && !nodes[node].sealed &&
		    nodes[node].level == stop.cell.level) {
			least = away;
			nearest = node;
		}
	}
	stop_move(graph, &stop, graph->first_road + nearest, nodes[nearest].at);
	return stop;
}

/* Moves the second stop of a leg, or the first, or both: whichever is enough. */
static bool
join_leg(struct road_map *map, struct stop *ends)
{
	const struct stop moved[] = {on_main_road(map, ends[0]), on_main_road(map, ends[1])};

	/* Two stops on one scrap that runs the other way were meant to be where they are. */
	const int last = leads_to(map, &ends[1], &ends[0]) ? 2 : 3;

	for (int which = 1; which <= last; which++) {
		const struct stop from = (which & 2) != 0 ? moved[0] : ends[0],
				  to = (which & 1) != 0 ? moved[1] : ends[1];

		if (leads_to(map, &from, &to)) {
			ends[0] = from;
			ends[1] = to;
			return true;
		}
	}
	return false;
}

static bool
join_in_order(struct road_map *map, struct stop *stops, size_t count)
{
	bool moved = false;

	/* A stop that moves may have spoilt the leg before, but none moves twice. */
	for (size_t leg = 0; leg + 1 < count; leg++) {
		if (leads_to(map, &stops[leg], &stops[leg + 1]) || !join_leg(map, stops + leg))
			continue;
		moved = true;
		leg -= leg > 0 ? 2 : 0;
	}
	return moved;
}

static bool
join_in_any_order(struct road_map *map, struct stop *stops, size_t count)
{
	const node_id first_road = map->graph->first_road;
	uint32_t shared = 0;
	bool apart = count == 1, moved = false;

	for (const struct stop *stop = stops; stop < stops + count; stop++) {
		if (stop->node == NO_NODE)
			continue;
		apart |= shared != 0 && map->component[stop->node - first_road] != shared;
		shared = map->component[stop->node - first_road];
	}
	for (struct stop *stop = stops; stop < stops + count && apart; stop++) {
		const struct stop better = stop->node != NO_NODE ? on_main_road(map, *stop) : *stop;

		if (better.node == stop->node || (count == 1 && leads_to(map, stop, &better)))
			continue;
		*stop = better;
		moved = true;
	}
	return moved;
}

bool
stops_join_roads(const struct graph *graph, struct stop *stops, size_t count, enum stop_order order)
{
	struct road_map map = {.graph = graph, .count = graph->count - graph->first_road};
	bool moved;

	if (!graph->rules->roads_only)
		return false;
	map.component = memory_new(map.count, sizeof(*map.component));
	map.seen = memory_new(map.count, sizeof(*map.seen));
	find_components(&map);
	moved = (order == STOPS_IN_ORDER ? join_in_order : join_in_any_order)(&map, stops, count);
	free(map.component);
	free(map.seen);
	free(map.sizes.at);
	free(map.stack.at);
	return moved;
}

int
stops_settle_apart(const struct graph *graph, struct stop *stops, size_t count, bool snap,
		   struct error *err)
{
	for (struct stop *stop = stops; stop < stops + count; stop++) {
		if (stop_settle(graph, stop, snap, err) < 0)
			return -1;
		stops_join_roads(graph, stop, 1, STOPS_IN_ANY_ORDER);
	}
	return 0;
}
