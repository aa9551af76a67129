/* overlay.c - shading the map by something other than its height. */
#include "search/regions.h"
#include "view/scene.h"

enum { RAMP_STEPS = 10, NO_SHADE = -1, STEEPEST_SHOWN = 50 };

static const int16_t ramp[RAMP_STEPS] = {54, 61, 25, 31, 30, 36, 71, 113, 149, 227};
static const int16_t eight_ramp[RAMP_STEPS / 2] = {5, 4, 6, 2, 3};

/* One kind of thing, for the overlays that show kinds rather than amounts. */
struct swatch {
	const char *name;
	char character;
	int16_t eight, full;
};

static const struct swatch biomes[] = {
	{"woodland", 'T', 2, 22},
	{"town", 'H', 1, 167},
	{"savannah", ',', 3, 179},
	{"mountains", '#', 7, 247},
	{"grassland", '.', 2, 107},
	{"water", '~', 4, 25},
	{0},
};
static const struct swatch barriers[] = {{"wall or water", '#', 5, 90},
					 {"too steep", '%', 1, 124},
					 {"closed zone", 'x', 3, 166},
					 {0}};
static const struct swatch regions[] = {
	{"region", '.', 4, 24}, {"the next", ':', 6, 31}, {"a second patch", '%', 3, 172}, {0}};

static const struct swatch *
swatches_of(enum overlay overlay)
{
	if (overlay == OVERLAY_BIOMES)
		return biomes;
	if (overlay == OVERLAY_BLOCKED)
		return barriers;
	return overlay == OVERLAY_REGIONS ? regions : NULL;
}

static void
put_shade(struct pane pane, int x, int y, enum overlay overlay, int shade)
{
	const enum depth depth = pane.canvas->depth;
	const struct swatch *swatches = swatches_of(overlay);
	/* Without colour, neighbouring bands of time are told apart by turns. */
	const int mark = overlay == OVERLAY_ISOCHRONES ? shade % 2 * 3 : shade / 2;
	const struct swatch swatch = swatches != NULL
					     ? swatches[shade]
					     : (struct swatch){NULL, ".,:%#"[mark],
							       eight_ramp[shade / 2], ramp[shade]};

	if (depth == DEPTH_FULL)
		pane_paint(pane, x, y, ' ', (struct style){COLOUR_DEFAULT, swatch.full, 0});
	else
		pane_paint(pane, x, y, (uint32_t)swatch.character,
			   (struct style){depth == DEPTH_EIGHT ? swatch.eight : COLOUR_DEFAULT,
					  COLOUR_DEFAULT, 0});
}

void
risks_now(const struct planner *planner, struct cell cell, float risks[CHANNEL_COUNT])
{
	const struct graph *graph = planner->network.graph;
	const node_id block = lattice_node(&graph->grid.lattice,
					   grid_block(&graph->grid, cell_centre(cell), cell.level));
	const struct pace pace = pace_at(graph->rules, graph->rules->speed);
	struct arrival arrival;
	struct edge_batch batch = {0};

	for (int i = 0; i < CHANNEL_COUNT; i++)
		arrival.risks[i] = risk_at_speed(lanes_of(graph_risk(graph, i, block)),
						 &pace.factors, i);
	if (planner->network.clock != NULL) {
		edge_batch_add(&batch, planner->network.clock,
			       &(struct step){.from = block, .to = block, .price.ground = block});
		clock_travel(planner->network.clock, &batch, planner_time(planner), &pace,
			     &arrival);
		edge_batch_release(&batch);
	}
	for (int i = 0; i < CHANNEL_COUNT; i++)
		risks[i] = arrival.risks[i][0];
}

/* The shading that the worker made, if it is of things as they are now. */
static const struct shading *
fresh_shading(const struct planner *planner)
{
	const struct preview *preview = &planner->preview;

	return preview->shading.values != NULL &&
			       preview->shading.request.overlay == planner->overlay &&
			       preview_same_field(&preview->shading.request, &preview->wanted)
		       ? &preview->shading
		       : NULL;
}

static double
band_of_time(double most)
{
	static const double minutes[] = {1.0 / 60, 2.0 / 60, 5.0 / 60, 1.0 / 6, 0.25, 0.5,
					 1,	   2,	     5,	       10,	15,   30,
					 60,	   120,	     180,      360,	720};

	for (size_t i = 0; i < COUNT_OF(minutes); i++)
		if (minutes[i] * MINUTE * RAMP_STEPS >= most)
			return minutes[i] * MINUTE;
	return DAY * ceil(most / DAY / RAMP_STEPS);
}

/* The values at the two ends of an overlay's ramp. */
struct scale {
	double low, high;
};

static double value_at(const struct planner *planner, struct cell cell);

/* Total risk seldom nears 0 or 5, so its ramp spans what the map has now. */
static struct scale
risk_scale(const struct planner *planner)
{
	enum { SIDE = 24 };
	const struct box map = planner_bounds(planner);
	double low = INFINITY, high = 0;

	for (int row = 0; row < SIDE; row++) {
		for (int column = 0; column < SIDE; column++) {
			const struct vec at = {map.x0 + (map.x1 - map.x0) * (column + 0.5) / SIDE,
					       map.y0 + (map.y1 - map.y0) * (row + 0.5) / SIDE};
			const double risk = value_at(planner,
						     cell_under(at, planner->cursor.level));

			low = fmin(low, risk);
			high = fmax(high, risk);
		}
	}
	return (struct scale){floor(4 * low) / 4, (floor(4 * high) + 1) / 4};
}

static struct scale
scale_of(const struct planner *planner)
{
	const struct shading *shading = fresh_shading(planner);

	switch (planner->overlay) {
	case OVERLAY_COST:
		return (struct scale){0, shading != NULL ? shading->most : 0};
	case OVERLAY_ISOCHRONES:
		return (struct scale){0, shading != NULL ? RAMP_STEPS * band_of_time(shading->most)
							 : 0};
	case OVERLAY_CORRIDOR:
		return (struct scale){0, planner->session.document.settings->view.corridor};
	case OVERLAY_SLOPE:
		return (struct scale){0, STEEPEST_SHOWN};
	case OVERLAY_RISK:
		return risk_scale(planner);
	default:
		return (struct scale){0, 1};
	}
}

static int
region_shade(const struct planner *planner, struct cell cell)
{
	const struct graph *graph = planner->network.graph;
	const node_id node = graph_node_at(graph, cell);
	struct regions *known = planner->regions;
	struct box region;

	if (node == NO_NODE)
		return NO_SHADE;
	regions_follow(known, graph);
	if (!regions_is_first_component(known, node))
		return 2;
	region = region_around(&graph->grid.lattice, lattice_cell(&graph->grid.lattice, node));
	return ((region.x0 - graph->grid.lattice.box.x0) / REGION_SIDE +
		(region.y0 - graph->grid.lattice.box.y0) / REGION_SIDE) %
	       2;
}

static int
barrier_shade(const struct planner *planner, struct cell cell)
{
	const struct graph *graph = planner->network.graph;
	const struct raster *raster = &graph->world->raster;
	enum surface surface;

	if (graph_node_at(graph, cell) != NO_NODE || !world_is_resident(graph->world))
		return graph_node_at(graph, cell) != NO_NODE ? NO_SHADE : 0;
	surface = raster->surface[lattice_node(&raster->lattice, cell)];
	if (closing_zone(&graph->world->features, cell) != NULL)
		return 2;
	return surface == SURFACE_VOID ? NO_SHADE : graph->rules->enters[surface];
}

/* NaN or infinite where there is nothing to show. */
static double
value_at(const struct planner *planner, struct cell cell)
{
	const struct world *world = planner->session.map.world;
	const enum overlay overlay = planner->overlay;
	const struct shading *shading = overlay <= OVERLAY_CORRIDOR ? fresh_shading(planner) : NULL;
	const node_id node = lattice_node(&world->raster.lattice, cell);
	float risks[CHANNEL_COUNT], sum = 0;

	if (overlay <= OVERLAY_CORRIDOR) {
		const node_id reached =
			shading != NULL ? graph_node_at(planner->preview.wanted.network.graph, cell)
					: NO_NODE;

		return reached != NO_NODE ? shading->values[reached] : NAN;
	}
	if (overlay < OVERLAY_RISK) {
		if (!world_is_resident(world) || world->raster.surface[node] == SURFACE_VOID)
			return NAN;
		return overlay == OVERLAY_SLOPE
			       ? raster_slope(&world->raster, world->georef, cell)
			       : raster_value(&world->raster, LAYER_KNOWLEDGE, node);
	}
	risks_now(planner, cell, risks);
	for (int i = 0; i < CHANNEL_COUNT; i++)
		sum += risks[i];
	return overlay == OVERLAY_RISK ? sum : risks[overlay - OVERLAY_CHANNEL];
}

static int
shade_at(const struct planner *planner, struct cell cell, struct scale scale)
{
	const struct raster *raster = &planner->session.map.world->raster;
	double share;

	if (planner->overlay == OVERLAY_BIOMES)
		return raster->biome != NULL ? raster->biome[lattice_node(&raster->lattice, cell)]
					     : NO_SHADE;
	if (planner->overlay == OVERLAY_BLOCKED)
		return barrier_shade(planner, cell);
	if (planner->overlay == OVERLAY_REGIONS)
		return region_shade(planner, cell);
	share = (value_at(planner, cell) - scale.low) / (scale.high - scale.low);
	if (!isfinite(share) || (planner->overlay == OVERLAY_CORRIDOR && share > 1))
		return NO_SHADE;
	return (int)clamp(share * RAMP_STEPS, 0, RAMP_STEPS - 1);
}

/* A cliff or a corridor may be thinner than a screen cell, so more than its middle is tried. */
static int
shade_over(const struct planner *planner, struct box cells, int level, struct scale scale)
{
	const bool thin = planner->overlay == OVERLAY_BLOCKED ||
			  planner->overlay == OVERLAY_CORRIDOR;
	const int width = cells.x1 - cells.x0, height = cells.y1 - cells.y0;
	int shade = shade_at(
		planner, (struct cell){cells.x0 + width / 2, cells.y0 + height / 2, level}, scale);

	for (int i = 0; thin && i < 8 && shade == NO_SHADE && width * height > 1; i++)
		shade = shade_at(planner,
				 (struct cell){cells.x0 + width * (i * 3 % 8) / 8,
					       cells.y0 + height * i / 8, level},
				 scale);
	return shade;
}

void
draw_overlay(const struct scene *scene)
{
	const struct planner *planner = scene->planner;
	const struct scale scale = scale_of(planner);
	const bool bare = scene->pane.canvas->depth != DEPTH_FULL;

	for (int y = 0; y < scene->pane.height && planner->overlay != OVERLAY_NONE; y++) {
		for (int x = 0; x < scene->pane.width; x++) {
			const struct box cells = box_overlap(viewport_cells(&scene->viewport, x, y),
							     planner_bounds(planner));
			const int shade = box_is_empty(cells)
						  ? NO_SHADE
						  : shade_over(planner, cells, scene->level, scale);

			/* The ramp borrows the terrain's characters, so the terrain must go. */
			if (shade != NO_SHADE)
				put_shade(scene->pane, x, y, planner->overlay, shade);
			else if (bare)
				pane_put(scene->pane, x, y, ' ', ROLE_PLAIN);
		}
	}
}

static struct label
scale_label(const struct planner *planner, double scale)
{
	switch (planner->overlay) {
	case OVERLAY_COST:
		return label_format("%.16s %s", label_number(scale).text,
				    model_unit(planner->network.graph->rules->model));
	case OVERLAY_ISOCHRONES:
		return label_format("%.12s, in bands of %.10s", label_duration(scale).text,
				    label_duration(scale / RAMP_STEPS).text);
	case OVERLAY_CORRIDOR:
		return label_format("%g%% over the best", 100 * scale);
	case OVERLAY_SLOPE:
		return label_format("%g deg", scale);
	case OVERLAY_KNOWLEDGE:
		return label_format("fully known");
	default:
		return label_format("%g", scale);
	}
}

int
draw_overlay_legend(struct pane line, const struct planner *planner)
{
	const struct swatch *swatches = swatches_of(planner->overlay);
	const struct scale scale = scale_of(planner);
	int x = pane_print(line, 0, 0, ROLE_HEADING, " %s ", overlay_names[planner->overlay]);

	for (int i = 0; swatches != NULL && swatches[i].name != NULL; i++) {
		put_shade(line, x, 0, planner->overlay, i);
		x = pane_print(line, x + 1, 0, ROLE_PLAIN, " %s ", swatches[i].name);
	}
	if (swatches != NULL)
		return x;
	x = pane_print(line, x, 0, ROLE_PLAIN, "%g ", scale.low);
	for (int i = 0; i < RAMP_STEPS; i++)
		put_shade(line, x++, 0, planner->overlay, i);
	return pane_print(line, x, 0, ROLE_PLAIN, " %s ", scale_label(planner, scale.high).text);
}
