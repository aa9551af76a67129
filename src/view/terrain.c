/* terrain.c - the ground itself: relief, walls, water, and how well it is known. */
#include <stdlib.h>

#include "cost/clock.h"
#include "view/scene.h"

enum { BANDS = 5, SHADES = 4 };

/* For each band of height: in deep shadow, in shadow, level, and facing the sun. */
static const int16_t sunlit[BANDS][SHADES] = {
	{238, 65, 71, 114},   {239, 65, 108, 151},  {239, 101, 144, 187},
	{240, 137, 180, 223}, {241, 245, 250, 255},
};
static const int16_t by_night[BANDS][SHADES] = {
	{232, 234, 236, 23}, {232, 234, 236, 23}, {233, 235, 237, 60},
	{233, 235, 238, 60}, {234, 237, 60, 103},
};
static const int16_t half_known[SHADES] = {238, 241, 244, 247};
static const int16_t unknown[SHADES] = {234, 236, 238, 240};
static const int16_t eight_inks[BANDS] = {2, 2, 3, 3, 7};

struct survey_sheet {
	const struct scene *scene;
	struct sample *samples; /* with a border of one */
	int width;
	double thin; /* the share of a screen cell that a line one map cell wide would cover */
	double gain; /* that turns differences of height into light */
	bool night, all_known;
};

static bool
has_data(const struct sample *sample)
{
	return sample->ground + sample->wall + sample->water > 0;
}

static double
change(const struct sample *here, ptrdiff_t along)
{
	const struct sample *before = has_data(here - along) ? here - along : here;
	const struct sample *after = has_data(here + along) ? here + along : here;

	return after > before
		       ? (after->value - before->value) * (double)along / (double)(after - before)
		       : 0;
}

/* How far the ground rises towards the south-east, and so faces the sun. */
static double
facing(const struct survey_sheet *sheet, const struct sample *here)
{
	return change(here, 1) + change(here, sheet->width) / CELL_ASPECT;
}

/* Slopes flatten as the view widens, so light is relative to what is in view. */
static double
choose_gain(const struct survey_sheet *sheet)
{
	const struct pane pane = sheet->scene->pane;
	const struct viewport *viewport = &sheet->scene->viewport;
	double sum = 0, count = 0;

	for (int y = 1; y <= pane.height; y++) {
		for (const struct sample *here = sheet->samples + (ptrdiff_t)y * sheet->width + 1,
					 *end = here + pane.width;
		     here < end; here++) {
			sum += here->ground > 0 ? fabs(facing(sheet, here)) : 0;
			count += here->ground > 0;
		}
	}
	/* In powers of two, so that a pan seldom changes the light; and never lighting a plain. */
	return exp2(round(-log2(fmax(sum / fmax(count, 1), 0.004 * viewport->metres))));
}

static bool
is_floor_plan(const struct pyramid *pyramid)
{
	return pyramid->world->source->is_plan || pyramid->highest <= pyramid->lowest;
}

static struct glyph
land(const struct survey_sheet *sheet, const struct sample *here, double known)
{
	const struct pyramid *pyramid = &sheet->scene->planner->pyramid;
	const enum depth depth = sheet->scene->pane.canvas->depth;
	const double light = pyramid->layer == LAYER_HEIGHT ? facing(sheet, here) * sheet->gain : 0;
	const int shade = (light > -2.2) + (light > -0.6) + (light > 0.8);
	const int band = (int)clamp(BANDS * (here->value - pyramid->lowest) /
					    (pyramid->highest - pyramid->lowest),
				    0, BANDS - 1);
	struct glyph glyph = {(uint32_t) ".,:%#"[band],
			      .style = {COLOUR_DEFAULT, COLOUR_DEFAULT, sheet->night ? DIM : 0}};

	if (is_floor_plan(pyramid)) {
		/* Tiles with friction are darker the more they have. */
		glyph.character = (uint32_t) ".,,::"[band];
		glyph.style = style_of(ROLE_FLOOR, depth);
		if (depth == DEPTH_FULL && band > 0)
			glyph.style.paper = band < BANDS - 1 ? 107 : 64;
		if (depth == DEPTH_FULL && (known < 0.7 || sheet->night))
			glyph.style.paper = known < 0.3 ? unknown[3] : half_known[3];
	} else if (depth == DEPTH_FULL) {
		glyph.style = (struct style){COLOUR_DEFAULT,
					     (known < 0.3    ? unknown
					      : known < 0.7  ? half_known
					      : sheet->night ? by_night[band]
							     : sunlit[band])[shade],
					     0};
	} else if (depth == DEPTH_EIGHT) {
		glyph.style.ink = eight_inks[band];
	}
	/* With blanks, a change of shade costs one colour code rather than two. */
	if (depth == DEPTH_FULL)
		glyph.character = ' ';
	return glyph;
}

static void
draw_cell(const struct survey_sheet *sheet, int x, int y)
{
	const struct pane pane = sheet->scene->pane;
	const struct sample *here = sheet->samples + (ptrdiff_t)(y + 1) * sheet->width + x + 1;
	const double all = here->ground + here->wall + here->water,
		     known = sheet->all_known ? 1 : here->knowledge;
	const enum depth depth = pane.canvas->depth;
	const bool hilly = !is_floor_plan(&sheet->scene->planner->pyramid);
	struct glyph glyph;

	if (all == 0)
		return;
	glyph = land(sheet, here, known);
	pane_paint(pane, x, y, glyph.character, glyph.style);
	if (here->wall > all * (1 - sheet->thin))
		glyph = (struct glyph){hilly ? 'X' : '#', .style = style_of(ROLE_WALL, depth)};
	else if (here->wall > all * sheet->thin)
		glyph = (struct glyph){'+', .style = style_of(ROLE_RUBBLE, depth)};
	else if (here->water > all * (1 - sheet->thin) || (here->water > all / 2 && hilly))
		glyph = (struct glyph){'~', .style = style_of(ROLE_WATER, depth)};
	else if (here->water > all * sheet->thin || here->wetness > 0.5)
		glyph = (struct glyph){'~', .style = style_of(ROLE_STREAM, depth)};
	if (depth == DEPTH_FULL && glyph.character == '+' && here->wall < all / 2)
		glyph.style.paper = COLOUR_KEEP;
	if (depth == DEPTH_FULL && glyph.character == '~' && (known < 0.3 || sheet->night))
		glyph.style =
			(struct style){67, glyph.style.paper == COLOUR_KEEP ? COLOUR_KEEP : 17, 0};
	/* Without colour, ground that is little known is faint, and then threadbare too. */
	if (depth != DEPTH_FULL && known < 0.7)
		glyph.style = (struct style){COLOUR_DEFAULT, COLOUR_DEFAULT, DIM};
	if (depth != DEPTH_FULL && known < 0.3 && (x + y) % 2 != 0)
		glyph.character = ' ';
	pane_paint(pane, x, y, glyph.character, glyph.style);
}

void
draw_terrain(const struct scene *scene)
{
	const struct planner *planner = scene->planner;
	const struct settings *settings = planner->session.document.settings;
	const struct pane pane = scene->pane;
	struct survey_sheet sheet = {
		.scene = scene,
		.samples = memory_new((size_t)(pane.width + 2) * (size_t)(pane.height + 2),
				      sizeof(struct sample)),
		.width = pane.width + 2,
		.thin = fmin(0.5, 0.7 / fmax(scene->viewport.step.x, fabs(scene->viewport.step.y))),
		.night = settings->journey.day_night && time_is_night(planner_time(planner)),
		.all_known = settings->knowledge.full,
	};
	const bool close = scene->viewport.step.x < 1 &&
			   planner->session.map.world->raster.layers[LAYER_HEIGHT] != NULL;

	for (int y = -1; y <= pane.height; y++) {
		for (int x = -1; x <= pane.width; x++) {
			struct sample *sample =
				&sheet.samples[(ptrdiff_t)(y + 1) * sheet.width + x + 1];

			*sample = pyramid_sample(&planner->pyramid,
						 viewport_cells(&scene->viewport, x, y),
						 scene->level);
			if (close && has_data(sample))
				sample->value =
					raster_height_at(&planner->session.map.world->raster,
							 scene_position(scene, x, y), scene->level);
		}
	}
	sheet.gain = choose_gain(&sheet);
	for (int y = 0; y < pane.height; y++)
		for (int x = 0; x < pane.width; x++)
			draw_cell(&sheet, x, y);
	free(sheet.samples);
}

static struct cell
hex_at(const struct scene *scene, double x, double y)
{
	return grid_block(&scene->planner->network.graph->grid,
			  viewport_map(&scene->viewport, (struct vec){x, y}), scene->level);
}

/* A slanting side is drawn high, in the middle or low, as it crosses each screen cell. */
void
draw_hexes(const struct scene *scene)
{
	const struct grid *grid = &scene->planner->network.graph->grid;

	if (grid->shape != GRID_HEX || grid->across.x / scene->viewport.step.x < 7)
		return;
	for (int y = 0; y < scene->pane.height; y++) {
		for (int x = 0; x < scene->pane.width; x++) {
			const struct vec at = scene_position(scene, x, y);
			const struct cell west = hex_at(scene, x, y + 0.5),
					  east = hex_at(scene, x + 1, y + 0.5);

			if (!box_holds(grid->extent, int_floor(at.x), int_floor(at.y)))
				continue;
			if (east.x != west.x && east.y == west.y)
				pane_put(scene->pane, x, y, '|', ROLE_EDGE);
			for (int third = 0; third < 3; third++)
				if (hex_at(scene, x + 0.5, y + third / 3.0).y !=
				    hex_at(scene, x + 0.5, y + (third + 1) / 3.0).y)
					pane_put(scene->pane, x, y, (uint32_t) "'-_"[third],
						 ROLE_EDGE);
		}
	}
}
