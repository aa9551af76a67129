#include "engine/tactics.h"

#include "cost/graph_parts.h"

/* Lifts the surcharge from the cells beside one stretch of the route. */
static void
clear_corridor(float *extra, const struct graph *graph, struct box reach,
	       const struct route_point *to, double width)
{
	const struct georef *georef = graph->grid.georef;
	const struct box near = box_overlap(box_union(georef_around(georef, to[-1].at, width),
						      georef_around(georef, to->at, width)),
					    reach);

	for (int y = near.y0; y < near.y1; y++) {
		for (int x = near.x0; x < near.x1; x++) {
			const struct cell cell = {x, y, to->level};
			const struct vec at = cell_centre(cell);
			const node_id node = lattice_node(&graph->grid.lattice, cell);

			if (georef_distance(georef, at,
					    vec_between(to[-1].at, to->at,
							segment_nearest(to[-1].at, to->at, at))) <=
			    width)
				extra[node] = 0;
		}
	}
}

/* Only the cells that a path could reach are filled in. */
static void
bend_towards_route(struct tactics *tactics, const struct graph *graph,
		   const struct document *document)
{
	const struct settings *settings = document->settings;
	const struct lattice *lattice = &graph->grid.lattice;
	const struct box reach = box_overlap(georef_around(graph->grid.georef,
							   cell_centre(document->units.at->cell),
							   tactics->radius),
					     lattice->box);
	const double width = quantity_metres(settings->travel.corridor.quantity,
					     georef_cell_size(graph->grid.georef));

	pages_free(tactics->extra);
	tactics->extra = pages_new(graph->first_road + (size_t)LATTICE_SLACK, sizeof(float));
	for (int level = 0; level < lattice->levels; level++) {
		for (int y = reach.y0; y < reach.y1; y++) {
			for (int x = reach.x0; x < reach.x1; x++) {
				const node_id node = lattice_node(lattice,
								  (struct cell){x, y, level});

				tactics->extra[node] = (float)settings->travel.follow;
			}
		}
	}
	EACH (waypoint, document_plan(document)->waypoints)
		for (size_t i = 1; waypoint->leg != NULL && i < waypoint->leg->points.count; i++)
			if (waypoint->leg->points.at[i].level < lattice->levels)
				clear_corridor(tactics->extra, graph, reach,
					       &waypoint->leg->points.at[i], width);
	tactics->surcharge = (struct surcharge){1, tactics->extra};
	tactics->made++;
	tactics->version = graph->version;
	tactics->revision = document->revision;
}

int
tactics_prepare(struct tactics *tactics, struct map *map, const struct document *document,
		struct error *err)
{

	struct network plain;

	if (map_network(map, NULL, GRAPH_TACTICAL, &plain, err) < 0)
		return -1;
	tactics->radius = quantity_metres(document->settings->travel.radius.quantity,
					  georef_cell_size(plain.graph->grid.georef));
	tactics->network = plain;
	if (document->settings->travel.follow == 0 || document_plan(document)->waypoints.count < 2)
		return 0;
	if (tactics->extra == NULL &&
	    graph_check_memory(plain.graph, (double)plain.graph->count * sizeof(float),
			       "following the plan", err) < 0)
		return -1;
	if (tactics->version != plain.graph->version || tactics->revision != document->revision)
		bend_towards_route(tactics, plain.graph, document);
	tactics->network.surcharge = &tactics->surcharge;
	return 0;
}

void
tactics_release(struct tactics *tactics)
{
	pages_free(tactics->extra);
}
