#include "scene/scene.h"

#include <stdlib.h>

enum { SHARED_PIXELS = 1 << 16 }; /* enough to be worth several threads */

void
scene_release(struct scene *scene)
{
	free(scene->pixels);
	free(scene->points.at);
	free(scene->lines.at);
	free(scene->marks.at);
	arena_free(&scene->arena);
}

struct box
scene_cells(const struct scene *scene, int x, int y)
{
	return viewport_cells_between(&scene->viewport, (struct vec){x, (double)y / CELL_ASPECT},
				      (struct vec){x + 1, (y + 1.0) / CELL_ASPECT});
}

struct box
scene_extent(const struct scene *scene)
{
	return box_spanning(cell_under(scene_position(scene, -1, -1), 0),
			    cell_under(scene_position(scene, scene->width, scene->height), 0));
}

void
scene_line(struct scene *scene, struct line line)
{
	line.first = scene->points.count;
	line.count = 0;
	ARRAY_PUSH(scene->lines, line);
}

void
scene_line_to(struct scene *scene, struct vec pixel)
{
	struct line *line = &ARRAY_LAST(scene->lines);

	/* The last point gives way if it is too near the one before to be seen. */
	if (line->count > 1 && vec_distance(scene->points.at[scene->points.count - 2],
					    ARRAY_LAST(scene->points)) < 0.4) {
		ARRAY_LAST(scene->points) = pixel;
		return;
	}
	ARRAY_PUSH(scene->points, pixel);
	line->count++;
}

void
scene_polyline(struct scene *scene, struct line line, const struct vec *at, size_t count)
{
	if (box_is_empty(box_overlap(points_bounds(at, count), scene_extent(scene))))
		return;
	scene_line(scene, line);
	for (size_t i = 0; i < count; i++)
		scene_line_to(scene, scene_pixel(scene, at[i]));
}

void
scene_mark(struct scene *scene, struct mark mark)
{
	if (scene_holds(scene, mark.at))
		ARRAY_PUSH(scene->marks, mark);
}

void
scene_mark_cell(struct scene *scene, struct cell cell, struct mark mark)
{
	mark.at = scene_pixel(scene, cell_centre(cell));
	if (cell.level == scene->level)
		scene_mark(scene, mark);
}

void
scene_share_rows(const struct scene *scene, int rows, work_function *function, void *context)
{
	work_share(scene->width * scene->height < SHARED_PIXELS ? 1
								: scene->pyramid->world->threads,
		   (size_t)rows, function, context);
}
