/* map_features.c - what lies on the map apart from plans: roads, zones, weather and so on. */
#include <stdlib.h>

#include "view/scene.h"

void
draw_obstacles(const struct scene *scene)
{
	const struct obstacles *obstacles = &scene->planner->session.map.world->obstacles;

	for (size_t i = 0; i < obstacles->pieces.count && scene->level == 0; i++) {
		const struct obstacle *piece = &obstacles->pieces.at[i];
		const bool water = piece->kind == OBSTACLE_WATER;

		draw_segment(scene, piece->a, piece->b, water ? '~' : '#',
			     water ? ROLE_STREAM : ROLE_WALL);
	}
}

/* A road that carries through traffic, or one of no known class. */
static bool
is_major(const struct way *way)
{
	static const char *const major[] = {"road",    "motorway",  "trunk",
					    "primary", "secondary", NULL};

	return word_index(major, way->road_class) >= 0;
}

void
draw_roads(const struct scene *scene)
{
	const struct roads *roads = &scene->planner->session.map.world->roads;
	const struct box shown = box_spanning(
		cell_under(scene_position(scene, -1, -1), 0),
		cell_under(scene_position(scene, scene->pane.width, scene->pane.height), 0));
	edge_array edges = {0};
	uint32_t way = UINT32_MAX;
	bool major = true;

	roads_within(roads, shown, scene->level, &edges);
	/* Lesser roads are a lighter mark, so that a town does not bury its valley. */
	for (int pass = 0; pass < 2; pass++) {
		EACH (index, edges) {
			const struct road_edge *edge = &roads->edges.at[*index];

			if (edge->way != way)
				major = is_major(&roads->ways.at[way = edge->way]);
			if (!edge->removed && major == (pass == 1))
				draw_segment(scene, roads->nodes.at[edge->a].at,
					     roads->nodes.at[edge->b].at, major ? '=' : '`',
					     ROLE_ROAD);
		}
	}
	free(edges.at);
}

/* Flips each screen cell of a row that lies east of one of a polygon's edges. */
static void
flip_inside(const struct scene *scene, const struct polygon *polygon, int y, bool *flips)
{
	const double row = scene_position(scene, 0, y).y;

	for (size_t i = 0; i < polygon->count; i++) {
		const struct vec a = polygon->at[i], b = polygon->at[(i + 1) % polygon->count];

		if ((a.y <= row) != (b.y <= row)) {
			const double x =
				viewport_screen(&scene->viewport,
						vec_between(a, b, (row - a.y) / (b.y - a.y)))
					.x;

			flips[(int)clamp(x + 0.5, 0, scene->pane.width)] ^= true;
		}
	}
}

static void
draw_zone(const struct scene *scene, const struct zone *zone, bool *flips)
{
	const bool active = window_holds(zone->settings->window, planner_time(scene->planner));
	const bool safer = zone->settings->offset < 0;
	const uint32_t mark = zone->settings->block ? 'x' : safer ? '"' : '!';
	const enum role role = !active ? ROLE_EDGE : safer ? ROLE_WEATHER : ROLE_HAZARD;
	const struct cell near = scene_spot(scene, (struct vec){zone->bounds.x0, zone->bounds.y0});
	const struct cell far = scene_spot(scene, (struct vec){zone->bounds.x1, zone->bounds.y1});
	const struct box screen = box_overlap(
		box_spanning(near, far), (struct box){0, 0, scene->pane.width, scene->pane.height});
	int marked = 0;

	for (int y = screen.y0; y < screen.y1 && !box_is_empty(screen); y++) {
		bool inside = false;

		memset(flips, 0, (size_t)scene->pane.width + 1);
		EACH (ring, zone->rings)
			flip_inside(scene, &ring->polygon, y, flips);
		for (int x = 0; x < screen.x1; x++) {
			inside ^= flips[x];
			/* A sparse hatch, but solid at the sides and for what is shut. */
			if (inside && (flips[x] || flips[x + 1] || (x + 2 * y) % 4 == 0 ||
				       (active && zone->settings->block)))
				pane_put(scene->pane, x, y, mark, role);
			marked += inside;
		}
	}
	/* One too thin to hold any screen cell's middle is drawn by its outline. */
	for (const struct ring *ring = zone->rings.at;
	     marked == 0 && ring < zone->rings.at + zone->rings.count; ring++)
		for (size_t i = 0; i < ring->polygon.count; i++)
			draw_segment(scene, ring->polygon.at[i],
				     ring->polygon.at[(i + 1) % ring->polygon.count], mark, role);
}

void
draw_zones(const struct scene *scene)
{
	const struct features *features = &scene->planner->session.map.world->features;
	bool *flips = memory_new((size_t)scene->pane.width + 1, sizeof(*flips));

	EACH (zone, features->zones)
		if (zone->level == scene->level)
			draw_zone(scene, zone, flips);
	EACH (override, features->overrides) {
		const struct cell spot = viewport_spot(&scene->viewport, override->cell);

		if (scene_shows(scene, spot))
			pane_put(scene->pane, spot.x, spot.y, '!', ROLE_LINK);
	}
	free(flips);
}

void
draw_weather(const struct scene *scene)
{
	const struct clock *clock = scene->planner->network.clock;
	const double time = planner_time(scene->planner);

	for (int y = 0; clock != NULL && y < scene->pane.height; y++) {
		for (int x = 0; x < scene->pane.width; x++) {
			const struct vec at = scene_position(scene, x, y),
					 plane = georef_to_plane(scene->viewport.georef, at);
			const struct storm *storm = &clock->weather.storm;
			struct wind wind;

			if (!box_holds(planner_bounds(scene->planner), int_floor(at.x),
				       int_floor(at.y)))
				continue;
			if ((x + y) % 2 == 0 && fabs(storm_middle(storm, time) -
						     storm_across(storm, plane)) < storm->width / 2)
				pane_put(scene->pane, x, y, '\'', ROLE_WEATHER);
			if (!clock->weather.cyclone.enabled || y % 3 != 1 || x % 6 != 2)
				continue;
			wind = cyclone_wind(&clock->weather.cyclone, lanes_of((float)plane.x),
					    lanes_of((float)plane.y), lanes_of((float)time));
			/* A tail tells it from a route's arrow. */
			if (wind.strength[0] > 0.25) {
				pane_put(scene->pane, x, y,
					 arrow_towards(scene,
						       (struct vec){wind.east[0],
								    -wind.north[0] / CELL_ASPECT}),
					 ROLE_WEATHER);
				pane_put(scene->pane, wind.east[0] > 0 ? x - 1 : x + 1, y,
					 wind.strength[0] > 0.65 ? '=' : '-', ROLE_WEATHER);
			}
		}
	}
}

static void
draw_link_ends(const struct scene *scene, const struct link_array *links)
{
	EACH (link, *links) {
		const struct cell ends[] = {viewport_spot(&scene->viewport, link->from),
					    viewport_spot(&scene->viewport, link->to)};

		for (int i = 0; i < 2; i++)
			if (scene_shows(scene, ends[i]))
				pane_put(scene->pane, ends[i].x, ends[i].y, '&', ROLE_LINK);
	}
}

void
draw_links(const struct scene *scene)
{
	const struct world *world = scene->planner->session.map.world;

	draw_link_ends(scene, &world->stairs);
	draw_link_ends(scene, &world->features.links);
}

/* A name that would run into an earlier one is left out. */
void
draw_places(const struct scene *scene)
{
	const struct planner *planner = scene->planner;
	ARRAY(struct box) taken = {0};

	EACH (place, planner->session.map.world->features.places) {
		const struct cell spot = viewport_spot(&scene->viewport, place->cell);
		/* Under the cursor, it stands clear of the brackets. */
		const int gap = cell_equal(spot, viewport_spot(&scene->viewport, planner->cursor));
		const int width = text_width(place->name) + 1 + gap;
		const bool leftward = spot.x + width > scene->pane.width;
		const struct box room = {leftward ? spot.x - width + 1 : spot.x, spot.y,
					 leftward ? spot.x + 1 : spot.x + width, spot.y + 1};
		bool clear = scene_shows(scene, spot) &&
			     plan_find_at(planner_plan(planner), place->cell) == NO_WAYPOINT;

		for (size_t i = 0; clear && i < taken.count; i++)
			clear = box_is_empty(box_overlap(taken.at[i], room));
		if (!clear)
			continue;
		pane_put(scene->pane, spot.x, spot.y, '+', ROLE_PLACE);
		pane_print(scene->pane, leftward ? room.x0 : spot.x + 1 + gap, spot.y, ROLE_PLACE,
			   "%s", place->name);
		ARRAY_PUSH(taken, room);
	}
	free(taken.at);
}
