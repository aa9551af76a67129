/* picture.c - the briefing map: what it shows, how its page is laid out, and writing it. */
#include "export/picture.h"

#include <stdlib.h>

#include "rasters/image.h"

enum {
	MAP_TOP = 66,
	PAGE_WIDTH = 1400,
	LOWEST_MAP = 560,
	TALLEST_MAP = 1000,
	TALLEST_FOOTER = 40 * PAGE_ROW,
	LEAST_CONTEXT = 12, /* cells round the routes */
};

/* Every route with room round it; with none, the whole map. */
static struct box
cells_to_show(const struct export *export)
{
	const struct box all = export_world(export)->raster.lattice.box;
	struct box cells = {0};

	EACH (line, export->lines)
		cells = box_union(cells, route_bounds(line->route));
	if (box_is_empty(cells))
		return all;
	return box_overlap(
		box_grow(cells,
			 LEAST_CONTEXT + int_max(cells.x1 - cells.x0, cells.y1 - cells.y0) / 8),
		all);
}

static struct viewport
frame(const struct picture *picture)
{
	enum { ROW = SCENE_PIXEL * CELL_ASPECT };
	const struct export *export = picture->export;
	const int width = picture->width - 2 * PAGE_MARGIN;
	const struct box cells = cells_to_show(export);
	const struct vec sides = georef_cell_sides(export_world(export)->georef);
	const double height = width * (cells.y1 - cells.y0) * sides.y /
			      ((cells.x1 - cells.x0) * sides.x);
	struct viewport viewport = {
		export_world(export)->georef, width / SCENE_PIXEL,
		.rows = (int)ceil(clamp(height, LOWEST_MAP, picture->tallest) / ROW)};

	viewport_show(&viewport, cells, viewport_scale_to_fit(&viewport, cells));
	viewport_keep_within(&viewport, export_world(export)->raster.lattice.box);
	return viewport;
}

static void
add_routes(struct scene *scene, const struct export *export)
{
	for (size_t i = export->lines.count; i-- > 0;) {
		const struct route *route = export->lines.at[i].route;

		scene_add_route(scene, route, picture_route_look(export, i));
		scene_add_arrows(scene, route, picture_route_look(export, i));
		if (i == 0)
			scene_add_notes(scene, route, graph_rules(export->network.graph));
	}
	for (size_t i = 0; i < export->points.count; i++) {
		const struct stop *point = &export->points.at[i];

		scene_mark_cell(scene, point->cell,
				(struct mark){MARK_WAYPOINT,
					      .symbol = waypoint_symbol(point->name, i),
					      .text = strlen(point->name) > 1 ? point->name : NULL,
					      .rank = (double)i});
	}
}

static void
compose(struct picture *picture, const struct pyramid *pyramid)
{
	const struct export *export = picture->export;
	struct scene *scene = &picture->scene;

	*scene = (struct scene){
		pyramid,
		export_settings(export),
		graph_grid(export->network.graph),
		frame(picture),
		.level = export->level,
		.time = export->time,
		.letter = (double)LETTER / SCENE_PIXEL,
		.contour_gap = 14,
		.arrow_gap = 2.5,
		.least_hex = 5,
		.printed = true,
	};
	scene_begin(scene);
	scene_add_lines(scene);
	scene_add_weather(scene, export->network.clock);
	scene_add_features(scene);
	scene_add_overlay(scene, &export->overlay);
	add_routes(scene, export);
	picture->origin = (struct vec){PAGE_MARGIN, MAP_TOP};
	picture->size = vec_scale((struct vec){scene->width, scene->height}, SCENE_PIXEL);
}

double
picture_draw(struct picture *picture)
{
	cairo_t *pen = picture->pen;

	scene_place_labels(&picture->scene, (struct box){0}, picture_measure, pen);
	scene_legend(&picture->scene, &picture->legend);
	pen_colour(pen, PAPER, 1);
	cairo->paint(pen);
	cairo->set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
	cairo->set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
	picture_draw_title(picture);

	cairo->save(pen);
	cairo->translate(pen, picture->origin.x, picture->origin.y);
	picture_draw_grid(picture, true);
	cairo->rectangle(pen, -0.5, -0.5, picture->size.x + 1, picture->size.y + 1);
	pen_colour(pen, INK, 1);
	cairo->set_line_width(pen, 1);
	cairo->stroke(pen);
	cairo->rectangle(pen, 0, 0, picture->size.x, picture->size.y);
	cairo->clip(pen);
	picture_draw_ground(picture);
	picture_draw_grid(picture, false);
	picture_draw_lines(picture);
	picture_draw_marks(picture);
	cairo->restore(pen);
	return picture_draw_footer(picture);
}

int
picture_compose(struct picture *picture, struct error *err)
{
	const struct export *export = picture->export;

	if (cairo_load(err) < 0 ||
	    (export->pyramid == NULL &&
	     pyramid_init(&picture->own, export_world(export), export->progress, err) < 0))
		return -1;
	compose(picture, export->pyramid != NULL ? export->pyramid : &picture->own);
	return 0;
}

int
picture_check(const struct picture *picture, const char *path, struct error *err)
{
	if (progress_cancelled(picture->export->progress))
		return error_cancelled(err);
	if (cairo->status(picture->pen) == CAIRO_STATUS_SUCCESS)
		return 0;
	return error_set(err, "%s cannot be drawn (Cairo: %s)", path,
			 cairo->status_to_string(cairo->status(picture->pen)));
}

void
picture_release(struct picture *picture)
{
	free(picture->legend.at);
	scene_release(&picture->scene);
	pyramid_release(&picture->own);
}

static int
write_page(struct picture *picture, const char *path, struct error *err)
{
	const int most = (int)(picture->origin.y + picture->size.y) + TALLEST_FOOTER;
	uint32_t *pixels = memory_new((size_t)PAGE_WIDTH * (size_t)most, sizeof(*pixels));
	cairo_surface_t *page = cairo->image_surface_create_for_data(
		(uint8_t *)pixels, CAIRO_FORMAT_RGB24, PAGE_WIDTH, most,
		PAGE_WIDTH * sizeof(*pixels));
	int height, rc;

	picture->pen = cairo->create(page);
	height = int_min((int)picture_draw(picture), most);
	cairo->surface_flush(page);
	rc = picture_check(picture, path, err);
	if (rc == 0)
		rc = image_write_png(path, pixels, PAGE_WIDTH, height, picture->export->inputs,
				     err);
	cairo->destroy(picture->pen);
	cairo->surface_destroy(page);
	free(pixels);
	return rc;
}

int
export_picture(const struct export *export, const char *path, struct error *err)
{
	struct picture picture = {export, PAGE_WIDTH, .tallest = TALLEST_MAP};
	const int rc = picture_compose(&picture, err) < 0 ? -1 : write_page(&picture, path, err);

	picture_release(&picture);
	return rc;
}
