/* scene.h - drawing the map: its terrain, and then each thing that lies on it. */
#ifndef VIEW_SCENE_H
#define VIEW_SCENE_H

#include "app/planner.h"
#include "view/canvas.h"

struct scene {
	struct pane pane;
	const struct planner *planner;
	struct viewport viewport;
	int level;
};

static inline bool
scene_shows(const struct scene *scene, struct cell spot)
{
	return spot.level == scene->level && spot.x >= 0 && spot.y >= 0 &&
	       spot.x < scene->pane.width && spot.y < scene->pane.height;
}

/* The screen cell that holds a position. */
static inline struct cell
scene_spot(const struct scene *scene, struct vec at)
{
	return cell_under(vec_sub(viewport_screen(&scene->viewport, at), (struct vec){1e-6, 1e-6}),
			  scene->level);
}

/* The map position in the middle of a screen cell. */
static inline struct vec
scene_position(const struct scene *scene, int x, int y)
{
	return viewport_map(&scene->viewport, (struct vec){x + 0.5, y + 0.5});
}

/* terrain.c */
void draw_terrain(const struct scene *scene);
void draw_hexes(const struct scene *scene);

/* overlay.c */
void draw_overlay(const struct scene *scene);
/* Gives the column that it ends at. */
int draw_overlay_legend(struct pane line, const struct planner *planner);
/* The risks of the block under a cell, at the time shown. */
void risks_now(const struct planner *planner, struct cell cell, float risks[CHANNEL_COUNT]);

/* strokes.c. A character of 0 draws an unbroken line of - | / and \. */
void draw_segment(const struct scene *scene, struct vec from, struct vec to, uint32_t character,
		  enum role role);
void draw_route(const struct scene *scene, const struct route *route, uint32_t character,
		enum role role);
/* As an unbroken - | / \ line through the points, which it uses up. */
void draw_line(const struct scene *scene, struct polygon *points, enum role role);
void draw_route_line(const struct scene *scene, const struct route *route, enum role role);
void draw_arrows(const struct scene *scene, const struct route *route, enum role role);
void draw_ring(const struct scene *scene, struct cell centre, double radius);
/* For a direction on the screen, in columns and rows. */
uint32_t arrow_towards(const struct scene *scene, struct vec way);

/* map_features.c */
void draw_obstacles(const struct scene *scene);
void draw_roads(const struct scene *scene);
void draw_zones(const struct scene *scene);
void draw_weather(const struct scene *scene);
void draw_links(const struct scene *scene);
void draw_places(const struct scene *scene);

/* scene.c */
void draw_ground(const struct scene *scene);
void draw_scene(const struct scene *scene);

/* The route to the cursor as things are now, or one to where it just was; or NULL. */
const struct route *preview_route(const struct planner *planner);

#endif
