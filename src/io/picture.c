/* picture.c - the map with its routes, as a PNG for a briefing. */
#include <stdlib.h>

#include "io/export.h"
#include "io/image.h"
#include "io/lettering.h"

enum { LONGER_SIDE = 1400, DOT = 3, LINE_HEIGHT = (LETTER_HEIGHT + 3) * DOT, MARGIN = 12 };

struct colour {
	double red, green, blue;
};

static const struct colour white = {255, 255, 255}, ink = {25, 25, 25};
static const struct colour line_colours[] = {
	{205, 20, 40}, {20, 70, 200}, {150, 30, 170}, {225, 120, 0}};

struct picture {
	const struct export *export;
	struct pyramid pyramid;
	int level, width, height, map_height;
	struct vec corner, step; /* in map cells: of pixel 0,0, and of one pixel */
	double metres; /* of one pixel */
	uint8_t *pixels;
};

static struct colour
mix(struct colour a, struct colour b, double share)
{
	return (struct colour){a.red + (b.red - a.red) * share,
			       a.green + (b.green - a.green) * share,
			       a.blue + (b.blue - a.blue) * share};
}

static void
paint(struct picture *picture, int x, int y, struct colour colour, double cover)
{
	uint8_t *pixel;

	if (!box_holds((struct box){0, 0, picture->width, picture->height}, x, y) || cover <= 0)
		return;
	pixel = picture->pixels + 3 * ((size_t)y * (size_t)picture->width + (size_t)x);
	colour = mix((struct colour){pixel[0], pixel[1], pixel[2]}, colour, fmin(cover, 1));
	pixel[0] = (uint8_t)colour.red;
	pixel[1] = (uint8_t)colour.green;
	pixel[2] = (uint8_t)colour.blue;
}

/* Takes in every route with room round it, or the whole map if there are none. */
static void
frame(struct picture *picture)
{
	const struct world *world = picture->export->world;
	const struct vec sides = georef_cell_sides(world->georef);
	const bool flipped = georef_is_south_up(world->georef);
	struct box cells = {0};

	EACH (line, picture->export->lines)
		cells = box_union(cells, route_bounds(line->route));
	cells = box_overlap(
		box_grow(cells, 40 + int_max(cells.x1 - cells.x0, cells.y1 - cells.y0) / 4),
		world->raster.lattice.box);
	if (picture->export->lines.count == 0 || box_is_empty(cells))
		cells = world->raster.lattice.box;
	picture->metres = fmax((cells.x1 - cells.x0) * sides.x, (cells.y1 - cells.y0) * sides.y) /
			  LONGER_SIDE;
	picture->step = (struct vec){picture->metres / sides.x,
				     picture->metres / (flipped ? -sides.y : sides.y)};
	picture->corner = (struct vec){cells.x0, flipped ? cells.y1 : cells.y0};
	picture->width = int_max(LONGER_SIDE / 2, (int)((cells.x1 - cells.x0) / picture->step.x));
	picture->map_height = int_max(1, (int)((cells.y1 - cells.y0) / fabs(picture->step.y)));
	picture->height = picture->map_height + 2 * MARGIN +
			  LINE_HEIGHT * (int_min((int)picture->export->lines.count, 20) + 1);
}

static struct vec
pixel_of(const struct picture *picture, struct vec at)
{
	return (struct vec){(at.x - picture->corner.x) / picture->step.x,
			    (at.y - picture->corner.y) / picture->step.y};
}

/* Heights are blended between cells, so that a close view has no staircase. */
static struct sample
sample_at(const struct picture *picture, double x, double y)
{
	const struct world *world = picture->export->world;
	const struct vec at = {picture->corner.x + (x + 0.5) * picture->step.x,
			       picture->corner.y + (y + 0.5) * picture->step.y};
	const struct vec half = vec_scale(picture->step, picture->step.x > 1 ? 0.5 : 0);
	struct sample sample = pyramid_sample(
		&picture->pyramid,
		box_spanning(cell_under(vec_sub(at, half), 0), cell_under(vec_add(at, half), 0)),
		picture->level);

	if (sample.ground + sample.wall + sample.water == 0)
		sample.value = NAN;
	else if (picture->step.x < 1 && world->raster.layers[LAYER_HEIGHT] != NULL)
		sample.value = raster_height_at(&world->raster, at, picture->level);
	return sample;
}

static void
paint_terrain(void *context, size_t row, int thread)
{
	static const struct colour bands[] = {{150, 188, 135},
					      {200, 212, 155},
					      {228, 210, 160},
					      {205, 178, 150},
					      {245, 243, 240}};
	struct picture *picture = context;
	const struct pyramid *pyramid = &picture->pyramid;
	const double reach = fmax(1, 0.5 / picture->step.x), y = (double)row;

	(void)thread;
	for (int x = 0; x < picture->width; x++) {
		const struct sample here = sample_at(picture, x, y);
		const double band =
			clamp((here.value - pyramid->lowest) / (pyramid->highest - pyramid->lowest),
			      0, 0.999) *
			4;
		const double run = 2 * reach * picture->metres;
		const double light = hillshade((sample_at(picture, x + reach, y).value -
						sample_at(picture, x - reach, y).value) /
						       run,
					       (sample_at(picture, x, y + reach).value -
						sample_at(picture, x, y - reach).value) /
						       run);
		struct colour colour = pyramid->has_values
					       ? mix(bands[(int)band], bands[(int)band + 1],
						     band - floor(band))
					       : bands[4];

		if (pyramid->layer == LAYER_HEIGHT && !isnan(light))
			colour = mix(colour, light > 0 ? white : ink, fabs(light) * 0.45);
		colour = mix(mix(colour, (struct colour){125, 175, 220}, here.water),
			     (struct colour){70, 70, 75}, here.wall);
		if (!isnan(here.value))
			paint(picture, x, (int)row, colour, 1);
	}
}

static void
stroke(struct picture *picture, struct vec a, struct vec b, double radius, struct colour colour)
{
	const struct box box = box_overlap(
		box_grow(box_spanning(cell_under(a, 0), cell_under(b, 0)), (int)radius + 2),
		(struct box){0, 0, picture->width, picture->height});

	for (int y = box.y0; y < box.y1; y++) {
		for (int x = box.x0; x < box.x1; x++) {
			const struct vec at = {x + 0.5, y + 0.5};

			paint(picture, x, y, colour,
			      radius + 0.5 -
				      vec_distance(at,
						   vec_between(a, b, segment_nearest(a, b, at))));
		}
	}
}

static void
stroke_on_map(struct picture *picture, struct vec a, struct vec b, double radius,
	      struct colour colour)
{
	a = pixel_of(picture, a);
	b = pixel_of(picture, b);
	if (fmax(a.y, b.y) < picture->map_height)
		stroke(picture, a, b, radius, colour);
}

static void
letter(struct picture *picture, struct vec at, const char *text, struct colour colour)
{
	for (int pass = 0; pass < 2; pass++) {
		int left = (int)at.x;

		for (const char *next = text; *next != '\0'; left += (LETTER_WIDTH + 1) * DOT) {
			const uint32_t character = text_next(&next);

			for (int i = 0; i < LETTER_WIDTH * LETTER_HEIGHT; i++) {
				const int x = i % LETTER_WIDTH, y = i / LETTER_WIDTH;
				const struct vec dot = {left + x * DOT + 1.5,
							floor(at.y) + y * DOT + 1.5};

				if (letter_has_dot(character, x, y))
					stroke(picture, dot, dot, pass == 0 ? 4 : 1.9,
					       pass == 0 ? white : colour);
			}
		}
	}
}

static void
draw_features(struct picture *picture)
{
	const struct world *world = picture->export->world;
	const struct road_node *nodes = world->roads.nodes.at;

	EACH (edge, world->roads.edges)
		if (!edge->removed && nodes[edge->a].level == picture->level)
			stroke_on_map(picture, nodes[edge->a].at, nodes[edge->b].at, 0.7,
				      (struct colour){110, 90, 70});
	EACH (zone, world->features.zones)
		EACH (ring, zone->rings)
			for (size_t i = 0; i < ring->polygon.count && zone->level == picture->level;
			     i++)
				stroke_on_map(picture, ring->polygon.at[i],
					      ring->polygon.at[(i + 1) % ring->polygon.count], 1,
					      (struct colour){190, 90, 20});
}

static void
draw_line(struct picture *picture, size_t index)
{
	const struct export_line *line = &picture->export->lines.at[index];
	const struct route_point *points = line->route->points.at;
	const struct totals *totals = &line->route->totals;
	const struct colour colour = line_colours[index % COUNT_OF(line_colours)];
	struct text caption = {0};

	for (int pass = 0; pass < 2; pass++)
		for (size_t i = 1; i < line->route->points.count; i++)
			stroke_on_map(picture, points[i - 1].at, points[i].at,
				      (pass == 0 ? 3.5 : 2) -
					      (points[i].level == picture->level ? 0 : 1.5),
				      pass == 0 ? white : colour);
	text_add(&caption, "%s: %s, %s, +%.0f m -%.0f m", line->name,
		 label_length(totals->length).text, label_duration(totals->duration).text,
		 totals->ascent, totals->descent);
	if (totals->blocked > 0)
		text_add(&caption, ", %s blocked", label_length(totals->blocked).text);
	letter(picture,
	       (struct vec){MARGIN,
			    picture->map_height + MARGIN + LINE_HEIGHT * ((double)index + 1)},
	       caption.at, colour);
	text_free(&caption);
}

static void
draw_scale(struct picture *picture)
{
	const double metres = round_down_neatly(picture->metres * LONGER_SIDE / 5);
	const struct vec left = {MARGIN, picture->map_height + MARGIN + 7};
	const struct vec right = {left.x + metres / picture->metres, left.y};

	stroke(picture, left, right, 2, ink);
	letter(picture, (struct vec){right.x + MARGIN, left.y - 7}, label_length(metres).text, ink);
}

int
export_picture(const struct export *export, const char *path, struct error *err)
{
	struct picture picture = {
		.export = export,
		.level = export->points.count > 0 ? export->points.at[0].cell.level : 0};
	int rc = pyramid_init(&picture.pyramid, export->world, NULL, err);

	frame(&picture);
	picture.pixels = memory_new((size_t)picture.width * (size_t)picture.height, 3);
	memset(picture.pixels, UINT8_MAX, (size_t)picture.width * (size_t)picture.height * 3);
	if (rc == 0) {
		work_share(export->world->threads, (size_t)picture.map_height, paint_terrain,
			   &picture);
		draw_features(&picture);
		for (size_t i = export->lines.count; i-- > 0;)
			draw_line(&picture, i);
		EACH (point, export->points) {
			const struct vec at = pixel_of(&picture, cell_centre(point->cell));

			stroke(&picture, at, at, 8, ink);
			stroke(&picture, at, at, 5, white);
			letter(&picture, vec_add(at, (struct vec){14, -20}), point->name, ink);
		}
		draw_scale(&picture);
		rc = image_write_png(path, picture.pixels, picture.width, picture.height,
				     export->inputs, err);
	}
	free(picture.pixels);
	pyramid_release(&picture.pyramid);
	return rc;
}
