/* begin.c - the first layers of a scene, in order. */
#include "scene/scene.h"

void
scene_begin(struct scene *scene)
{
	scene->width = scene->viewport.columns;
	scene->height = scene->viewport.rows * CELL_ASPECT;
	scene->pixels = memory_new((size_t)scene->width * (size_t)scene->height,
				   sizeof(*scene->pixels));
	scene->night = !scene->printed && scene->settings->journey.day_night &&
		       time_is_night(scene->time);
	scene_paint_ground(scene);
	scene_paint_cover(scene);
	if (!pyramid_is_tiled(scene->pyramid))
		scene_shade(scene);
}
