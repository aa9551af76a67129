/* map_marks.c - what is placed on the map: zones, links, names, the weather and a range. */
#include <stdlib.h>

#include "scene/scene.h"

static void
veil_zone(struct scene *scene, const struct zone *zone, enum veil veil)
{
	struct outline outline = {.within = {0, 0, scene->width, scene->height}};
	struct cell_set inside;

	EACH (ring, zone->rings) {
		const struct polygon *polygon = &ring->polygon;

		for (size_t i = 0; i < polygon->count; i++)
			outline_add_edge(&outline, scene_pixel(scene, polygon->at[i]),
					 scene_pixel(scene, polygon->at[(i + 1) % polygon->count]),
					 true);
		outline_fill(&outline, ring->hole);
	}
	inside = outline_finish(&outline);
	EACH (run, inside.runs)
		for (struct pixel *pixel = scene_at(scene, run->x0, run->y);
		     pixel <= scene_at(scene, run->x1 - 1, run->y); pixel++)
			if (pixel->paint != PAINT_NONE && pixel->veil < veil)
				pixel->veil = (uint8_t)veil;
	free(inside.runs.at);
}

/* One that is not in force at the time shown has only its outline. */
static void
add_zone(struct scene *scene, const struct zone *zone)
{
	const struct zone_settings *settings = zone->settings;
	const struct box bounds = zone->bounds;

	if (window_holds(settings->window, scene->time)) {
		veil_zone(scene, zone,
			  settings->block	 ? VEIL_CLOSED
			  : settings->offset < 0 ? VEIL_SAFER
						 : VEIL_RISK);
	} else {
		EACH (ring, zone->rings) {
			scene_line(scene, (struct line){.style = LINE_IDLE_ZONE});
			for (size_t i = 0; ring->polygon.count > 0 && i <= ring->polygon.count; i++)
				scene_line_to(
					scene,
					scene_pixel(scene,
						    ring->polygon.at[i % ring->polygon.count]));
		}
	}
	if (settings->name != NULL)
		scene_mark(scene,
			   (struct mark){
				   MARK_ZONE,
				   scene_pixel(scene, (struct vec){(bounds.x0 + bounds.x1) / 2.0,
								   (bounds.y0 + bounds.y1) / 2.0}),
				   .text = settings->name});
}

/* Each end says where it leads, if that is another level. */
static void
add_link(struct scene *scene, const struct link *link)
{
	const struct cell ends[] = {link->from, link->to};

	for (int i = 0; i < 2; i++) {
		const bool leaves = ends[i].level != ends[1 - i].level &&
				    (i == 0 || !link->one_way);

		scene_mark_cell(scene, ends[i],
				(struct mark){MARK_LINK,
					      .text = leaves && ends[i].level == scene->level
							      ? arena_format(&scene->arena, "to %d",
									     ends[1 - i].level)
							      : NULL});
	}
}

/* Of one kind of place, the highest come first. */
static void
add_mapped_places(struct scene *scene)
{
	static const enum mark_kind kinds[] = {MARK_PLACE, MARK_PLACE, MARK_PLACE,
					       MARK_TOWN,  MARK_PEAK,  MARK_HUT};
	const struct atlas *atlas = &scene->pyramid->world->source->atlas;

	EACH (place, atlas->places) {
		const struct vec at = scene_pixel(scene, place->at);
		const enum mark_kind kind = kinds[atlas->osm->places.at[place->rank].look];
		const double height = kind == MARK_PEAK && scene_holds(scene, at)
					      ? pyramid_value_at(scene->pyramid, place->at, 1, 0)
					      : 0;

		if (!place->alias && scene_holds(scene, at) &&
		    (kind != MARK_PLACE || scene->viewport.metres < 50))
			scene_mark(
				scene,
				(struct mark){kind, at,
					      .text = scene->plain_names
							      ? text_unaccented(&scene->arena,
										place->name)
							      : place->name,
					      .rank = 1e5 * place->rank - clamp(height, 0, 1e4)});
	}
}

void
scene_add_features(struct scene *scene)
{
	const struct world *world = scene->pyramid->world;
	const struct box extent = scene_extent(scene);

	EACH (zone, world->features.zones)
		if (zone->level == scene->level &&
		    !box_is_empty(box_overlap(box_grow(zone->bounds, 1), extent)))
			add_zone(scene, zone);
	EACH (override, world->features.overrides)
		scene_mark_cell(scene, override->cell, (struct mark){.kind = MARK_OVERRIDE});
	for (size_t i = 0; i < world_link_count(world); i++)
		add_link(scene, world_link(world, i));
	EACH (place, world->features.places)
		scene_mark_cell(scene, place->cell,
				(struct mark){MARK_OWN_PLACE, .text = place->name});
	if (scene->level == 0)
		add_mapped_places(scene);
}

static void
add_wind(struct scene *scene, const struct cyclone *cyclone)
{
	const int across = (int)(7 * scene->letter), down = (int)(6 * scene->letter);

	for (int y = down / 2; y < scene->height; y += down) {
		for (int x = across / 2; x < scene->width; x += across) {
			const struct vec plane = georef_to_plane(scene->viewport.georef,
								 scene_position(scene, x, y));
			const struct wind wind = cyclone_wind(cyclone, lanes_of((float)plane.x),
							      lanes_of((float)plane.y),
							      lanes_of((float)scene->time));

			if (wind.strength[0] > 0.25 && scene_at(scene, x, y)->paint != PAINT_NONE)
				scene_mark(scene, (struct mark){MARK_WIND,
								{x + 0.5, y + 0.5},
								.heading = {wind.east[0],
									    -wind.north[0]}});
		}
	}
}

static void
add_storm(struct scene *scene, const struct storm *storm)
{
	const double middle = storm_middle(storm, scene->time);

	for (int y = 0; !isnan(middle) && y < scene->height; y++) {
		for (int x = 0; x < scene->width; x++) {
			const struct vec plane = georef_to_plane(scene->viewport.georef,
								 scene_position(scene, x, y));
			struct pixel *pixel = scene_at(scene, x, y);

			if (pixel->paint != PAINT_NONE && pixel->veil < VEIL_STORM &&
			    fabs(middle - storm_across(storm, plane)) < storm->width / 2)
				pixel->veil = VEIL_STORM;
		}
	}
}

void
scene_add_weather(struct scene *scene, const struct clock *clock)
{
	if (clock == NULL)
		return;
	add_storm(scene, &clock->weather.storm);
	if (clock->weather.cyclone.enabled)
		add_wind(scene, &clock->weather.cyclone);
}

void
scene_add_ring(struct scene *scene, struct disc ring)
{
	enum { CORNERS = 360 };
	const struct georef *georef = scene->viewport.georef;
	const struct metric metric = georef_metric(georef, ring.centre);
	const struct vec sides = georef_cell_sides(georef);
	bool drawing = false;

	for (int i = 0; i <= CORNERS && !isinf(ring.radius); i++) {
		const struct vec spoke = {cos(2 * M_PI * i / CORNERS) / sides.x,
					  sin(2 * M_PI * i / CORNERS) / sides.y};
		const struct vec at = vec_add(
			ring.centre, vec_scale(spoke, ring.radius / metric_length(metric, spoke)));
		const bool inside = box_holds(scene->pyramid->world->raster.lattice.box,
					      int_floor(at.x), int_floor(at.y));

		if (inside && !drawing)
			scene_line(scene, (struct line){.style = LINE_RANGE});
		if (inside)
			scene_line_to(scene, scene_pixel(scene, at));
		drawing = inside;
	}
}
