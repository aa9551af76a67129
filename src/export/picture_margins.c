/* picture_margins.c - a briefing map's grid, title, scale, north, routes, legend and credit. */
#include "export/card.h"
#include "export/picture.h"
#include "export/report.h"

enum { GRID_LINES = 5, SAMPLE = 34, LEGEND_COLUMN = 168, MOST_ROUTES = 12 };

static const struct type body = {13, false, INK, 0, false},
			 small = {11, false, FAINT_INK, 0, false};

/* That of the middle of the map, if view.coordinates asks for grid references; or else none. */
static struct utm_zone
grid_zone(const struct scene *scene)
{
	struct utm utm = {0};

	if (scene->settings->view.coordinates == COORDINATES_DEGREES ||
	    !georef_to_utm(scene->viewport.georef,
			   scene_position(scene, scene->width / 2, scene->height / 2), &utm))
		return (struct utm_zone){0};
	return utm.zone;
}

/* A map with no place on the ground is gridded in its cells, as its points are named. */
static struct vec
grid_coordinates(const struct scene *scene, struct vec pixel)
{
	const struct vec at = viewport_map(&scene->viewport,
					   (struct vec){pixel.x, pixel.y / CELL_ASPECT});
	struct utm utm = {.zone = grid_zone(scene)};

	if (utm.zone.number != 0 && georef_to_utm(scene->viewport.georef, at, &utm))
		return utm.at;
	return scene->viewport.georef->placed ? georef_to_map(scene->viewport.georef, at) : at;
}

static bool
is_in_degrees(const struct georef *georef)
{
	const struct vec middle = {georef->width / 2.0, georef->height / 2.0};
	struct vec geo;

	return georef_to_geo(georef, middle, &geo) &&
	       fabs(geo.y - georef_to_map(georef, middle).y) < 0.1;
}

static struct label
grid_label(const struct scene *scene, int axis, double value)
{
	if (!is_in_degrees(scene->viewport.georef) || grid_zone(scene).number != 0)
		return label_format("%.10g", value);
	value = axis == 0 ? remainder(value, 360) : value;
	return label_format("%.8g°%c", fabs(value), "EWNS"[2 * axis + (value < 0)]);
}

static double
part_of(struct vec vec, int axis)
{
	return axis == 0 ? vec.x : vec.y;
}

/* Where a coordinate has a value on the map's edge. Returns how many places, up to two. */
static int
grid_line(const struct scene *scene, int axis, double value, struct vec ends[2])
{
	const struct vec corners[] = {{0, 0},
				      {scene->width, 0},
				      {scene->width, scene->height},
				      {0, scene->height},
				      {0, 0}};
	int count = 0;

	for (int i = 0; i < 4 && count < 2; i++) {
		const double a = part_of(grid_coordinates(scene, corners[i]), axis) - value,
			     b = part_of(grid_coordinates(scene, corners[i + 1]), axis) - value;

		if ((a < 0) != (b < 0))
			ends[count++] = vec_scale(
				vec_between(corners[i], corners[i + 1], a / (a - b)), SCENE_PIXEL);
	}
	return count;
}

/* Outside the frame: over its top, or up its left side; but not an edge that it only grazes. */
static void
label_grid_line(const struct picture *picture, struct vec end, struct vec other, const char *text)
{
	const bool upright = fabs(other.y - end.y) > fabs(other.x - end.x);
	struct type type = small;

	type.align = 0.5;
	if (end.y == 0 && upright) {
		type_show(picture->pen, type, (struct vec){end.x, -9}, text);
	} else if (end.x == 0 && !upright) {
		cairo->save(picture->pen);
		cairo->rotate(picture->pen, -M_PI_2);
		type_show(picture->pen, type, (struct vec){-end.y, -10}, text);
		cairo->restore(picture->pen);
	}
}

void
picture_draw_grid(const struct picture *picture, bool labels)
{
	const struct scene *scene = &picture->scene;
	const struct vec middle =
		grid_coordinates(scene, (struct vec){scene->width / 2.0, scene->height / 2.0});
	const double reach = vec_distance(middle, grid_coordinates(scene, (struct vec){0, 0}));
	const double step = fmax(round_down_neatly(1.6 * reach / GRID_LINES),
				 !scene->viewport.georef->placed);

	for (int axis = 0; axis < 2; axis++) {
		for (int i = -4 * GRID_LINES; i <= 4 * GRID_LINES; i++) {
			const double value = step * (round(part_of(middle, axis) / step) + i);
			struct vec ends[2];

			if (grid_line(scene, axis, value, ends) < 2)
				continue;
			for (int end = 0; labels && end < 2; end++)
				label_grid_line(picture, ends[end], ends[1 - end],
						grid_label(scene, axis, value).text);
			if (labels)
				continue;
			cairo->move_to(picture->pen, ends[0].x, ends[0].y);
			cairo->line_to(picture->pen, ends[1].x, ends[1].y);
		}
	}
	pen_colour(picture->pen, 0x0057af, 0.4);
	cairo->set_line_width(picture->pen, 0.8);
	cairo->stroke(picture->pen);
}

void
picture_draw_title(const struct picture *picture)
{
	const struct export *export = picture->export;
	const struct georef *georef = export_world(export)->georef;
	struct type heading = {22, true, INK, 0, false};
	struct text title = {0};

	if (export->points.count > 1)
		text_add(&title, "%s to %s", export->points.at->name,
			 ARRAY_LAST(export->points).name);
	else
		text_add(&title, "%s", export->points.count > 0 ? export->points.at->name : "Map");
	if (export_world(export)->raster.lattice.levels > 1)
		text_add(&title, ", level %d", picture->scene.level);
	heading.size *= fmin(1, 0.7 * picture->width / type_width(picture->pen, heading, title.at));
	type_show(picture->pen, heading, (struct vec){PAGE_MARGIN, PAGE_MARGIN}, title.at);
	title.count = 0;
	if (grid_zone(&picture->scene).number != 0)
		text_add(&title, "Grid: UTM zone %d, WGS 84", grid_zone(&picture->scene).number);
	else
		text_add(&title, "Grid: %s",
			 georef->projection != NULL ? georef->projection->name
			 : georef->placed	    ? "map coordinates"
						    : "columns and rows");
	type_show(picture->pen, (struct type){11, false, FAINT_INK, 1, false},
		  (struct vec){picture->width - PAGE_MARGIN, PAGE_MARGIN}, title.at);
	text_free(&title);
}

/* True north, where the map has a projection. */
static struct vec
north_of(const struct scene *scene)
{
	const struct georef *georef = scene->viewport.georef;
	const struct vec middle = scene_position(scene, scene->width / 2, scene->height / 2);
	struct vec geo, beyond;

	if (!georef_to_geo(georef, middle, &geo) ||
	    !georef_from_geo(georef, (struct vec){geo.x, fmin(90, geo.y + 1e-3)}, &beyond))
		return (struct vec){0, -1};
	return vec_sub(scene_pixel(scene, beyond), scene_pixel(scene, middle));
}

static void
draw_north(const struct picture *picture, struct vec at)
{
	const struct vec north = north_of(&picture->scene);
	cairo_t *pen = picture->pen;

	type_show(pen, (struct type){14, true, INK, 1, false}, (struct vec){at.x - 16, at.y}, "N");
	cairo->save(pen);
	cairo->translate(pen, at.x, at.y);
	cairo->rotate(pen, atan2(north.x, -north.y));
	cairo->move_to(pen, 0, -16);
	cairo->line_to(pen, 7, 14);
	cairo->line_to(pen, 0, 8);
	cairo->line_to(pen, -7, 14);
	cairo->fill(pen);
	cairo->restore(pen);
}

static void
draw_box(cairo_t *pen, struct vec corner, struct vec size, uint32_t colour)
{
	cairo->rectangle(pen, corner.x, corner.y, size.x, size.y);
	pen_colour(pen, colour, 1);
	cairo->fill_preserve(pen);
	pen_colour(pen, FAINT_INK, 1);
	cairo->set_line_width(pen, 0.7);
	cairo->stroke(pen);
}

/* It ends at right. */
static void
draw_scale(const struct picture *picture, struct vec right)
{
	enum { LONGEST = 260, PARTS = 4 };
	const double per_pixel = picture->scene.viewport.metres / SCENE_PIXEL;
	const double metres = round_down_neatly(LONGEST * per_pixel), width = metres / per_pixel;
	const struct type type = {11, false, INK, 0.5, false};

	for (int i = 0; i < PARTS; i++)
		draw_box(picture->pen,
			 (struct vec){right.x - width + i * width / PARTS, right.y - 10},
			 (struct vec){width / PARTS, 6}, i % 2 == 0 ? INK : PAPER);
	type_show(picture->pen, type, (struct vec){right.x - width, right.y + 6}, "0");
	type_show(picture->pen, type, (struct vec){right.x, right.y + 6},
		  label_round_length(metres).text);
}

static void
draw_line_sample(cairo_t *pen, struct vec at, struct line look)
{
	cairo->move_to(pen, at.x + 2, at.y);
	cairo->line_to(pen, at.x + SAMPLE - 10, at.y);
	picture_stroke(pen, look);
}

static void
describe_route(struct text *text, const struct export_line *line, const struct rules *rules)
{
	const struct totals *totals = &line->route->totals;

	if (rules->in_tiles)
		text_add(text, "%s, %s", measure_length(rules, totals->length).text,
			 measure_time(rules, line->route).text);
	else
		report_totals(text, totals, rules);
	if (totals->blocked > 0)
		text_add(text, ", %s blocked", label_length(totals->blocked).text);
}

static double
draw_routes(const struct picture *picture, double y)
{
	const struct export *export = picture->export;
	struct text text = {0};

	for (size_t i = 0; i < export->lines.count && i <= MOST_ROUTES; i++) {
		text.count = 0;
		if (i < MOST_ROUTES) {
			draw_line_sample(picture->pen, (struct vec){PAGE_MARGIN, y},
					 picture_route_look(export, i));
			if (export->lines.count > 1)
				text_add(&text, "%s: ", export->lines.at[i].name);
			describe_route(&text, &export->lines.at[i],
				       graph_rules(export->network.graph));
		} else {
			text_add(&text, "and %zu more", export->lines.count - i);
		}
		type_show(picture->pen, (struct type){14, true, INK, 0, false},
			  (struct vec){PAGE_MARGIN + SAMPLE, y}, text.at);
		y += PAGE_ROW;
	}
	text_free(&text);
	return y;
}

static void
draw_swatch(const struct picture *picture, struct vec at, struct pixel pixel)
{
	draw_box(picture->pen, (struct vec){at.x + 0.5, at.y - 6.5}, (struct vec){SAMPLE - 10, 13},
		 pixel_colour(&picture->scene, pixel, THEME_LIGHT));
}

static void
draw_key(const struct picture *picture, double y)
{
	const struct key *key = &picture->scene.key;
	double x = type_show(picture->pen, (struct type){13, true, INK, 0, false},
			     (struct vec){PAGE_MARGIN, y}, key->title);

	x = type_show(picture->pen, body, (struct vec){x + 12, y},
		      key->ramp ? key->swatches[0].name.text : key->note.text) +
	    8;
	for (int i = 0; i < key->count; i++) {
		draw_swatch(picture, (struct vec){x, y},
			    (struct pixel){.paint = PAINT_GROUND, .tint = (uint8_t)(i + 1)});
		x += SAMPLE - 10;
		if (!key->ramp || i + 1 == key->count)
			x = type_show(picture->pen, body, (struct vec){x + 6, y},
				      key->swatches[i].name.text) +
			    14;
	}
}

static double
draw_legend(const struct picture *picture, double y)
{
	struct vec at = {PAGE_MARGIN, y};

	EACH (entry, picture->legend) {
		if (entry->kind == LEGEND_LINE && entry->which == LINE_ROUTE)
			continue;
		if (at.x + LEGEND_COLUMN > picture->width - PAGE_MARGIN)
			at = (struct vec){PAGE_MARGIN, at.y + PAGE_ROW};
		if (entry->kind == LEGEND_AREA)
			draw_swatch(picture, at, entry->pixel);
		else if (entry->kind == LEGEND_LINE)
			draw_line_sample(picture->pen, at,
					 (struct line){.style = (enum line_style)entry->which});
		else
			picture_symbol(picture->pen,
				       &(struct mark){.kind = (enum mark_kind)entry->which,
						      .heading = {1, -1}},
				       (struct vec){at.x + 12, at.y});
		type_show(picture->pen, body, (struct vec){at.x + SAMPLE, at.y}, entry->name.text);
		at.x += LEGEND_COLUMN;
	}
	return at.y + PAGE_ROW;
}

static void
draw_credit(const struct picture *picture, double y)
{
	struct text text = {0};

	export_credit(&text, picture->export);
	text_disarm(text.at);
	type_show(picture->pen, small, (struct vec){PAGE_MARGIN, y}, text.at);
	text_free(&text);
}

double
picture_draw_footer(const struct picture *picture)
{
	const double top = picture->origin.y + picture->size.y + PAGE_ROW;
	double y = fmax(draw_routes(picture, top), top + PAGE_ROW) + 6;

	draw_scale(picture, (struct vec){picture->width - PAGE_MARGIN - 90, top});
	draw_north(picture, (struct vec){picture->width - PAGE_MARGIN - 12, top});
	if (picture->scene.key.title != NULL) {
		draw_key(picture, y);
		y += PAGE_ROW + 4;
	}
	y = draw_legend(picture, y);
	draw_credit(picture, y);
	return y + PAGE_ROW;
}
