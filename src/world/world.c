#include "world/world.h"

#include <stdlib.h>

enum {
	STRIP_CELLS = 4 << 20,
	STRIP_ROWS = 128, /* a multiple of this, to suit tiled files and the relief */
	/* Rows beyond a strip's own: for its moves, and for their slopes. */
	STRIP_MARGIN = 2,
};

static int
build_lines(struct world *world, const struct settings *settings, struct error *err)
{
	const struct gazetteer gazetteer = {world->source, settings};
	struct polygon line = {0};
	int rc = 0, level = 0;

	EACH (given, settings->roads.lines) {
		rc = locate_line(gazetteer, given->points, &line, &level, err);
		if (rc < 0) {
			rc = error_wrap(err, "roads.lines");
			break;
		}
		roads_build(&world->roads,
			    (struct way){.name = given->name,
					 .road_class = given->road_class,
					 .one_way = given->one_way},
			    (struct polyline){.at = line.at, .count = line.count, .level = level},
			    JOIN_NEARBY, world->raster.lattice.box);
	}
	free(line.at);
	return rc;
}

static int
reveal_known(struct world *world, const struct settings *settings, struct error *err)
{
	struct raster *raster = &world->raster;

	if (settings->knowledge.known.count > 0 && raster->layers[LAYER_KNOWLEDGE] == NULL)
		raster->layers[LAYER_KNOWLEDGE] = pages_new(raster->lattice.count, sizeof(float));
	EACH (circle, settings->knowledge.known) {
		struct cell centre;

		if (locate_cell((struct gazetteer){world->source, settings}, circle->centre,
				&centre, err) < 0)
			return -1;
		world_reveal(
			world, EDIT_REVEAL, centre,
			quantity_metres(circle->radius.quantity, georef_cell_size(world->georef)));
	}
	return 0;
}

static int
read_cells(struct world *world, const struct settings *settings, struct world_request request,
	   struct error *err)
{
	struct raster *raster = &world->raster;
	const struct reading reading = {raster, &world->roads, &world->stairs, request.threads,
					request.progress};

	raster_init(raster, request.extent, world->source->levels);
	if (world->source->read(world->source, &reading, err) < 0)
		return -1;
	atlas_lay(&world->source->atlas, raster, &world->roads, &world->obstacles);
	if (build_lines(world, settings, err) < 0 || reveal_known(world, settings, err) < 0)
		return -1;
	roads_settle(&world->roads, raster, world->georef);
	return 0;
}

int
world_load(struct source *source, const struct settings *settings, struct world_request request,
	   struct world **out, struct error *err)
{
	struct world *world = memory_new(1, sizeof(*world));

	world->source = source;
	world->georef = &source->georef;
	world->threads = request.threads;
	world->raster.lattice = lattice_over(request.extent, source->levels);
	if (!request.in_strips && read_cells(world, settings, request, err) < 0) {
		world_free(world);
		return -1;
	}
	world->relief = source->relief > 0 ? source->relief
					   : world->raster.highest - world->raster.lowest;
	if (world->relief <= 0)
		world->relief = 1;
	*out = world;
	return 0;
}

void
world_free(struct world *world)
{
	if (world == NULL)
		return;
	world_drop_journals(world);
	raster_release(&world->raster);
	roads_release(&world->roads);
	obstacles_release(&world->obstacles);
	features_release(&world->features);
	free(world->stairs.at);

	free(world->changes.at);
	free(world);
}

const char *
world_place_at(const struct world *world, struct cell cell)
{
	const struct atlas_place *best = atlas_place_in(&world->source->atlas, cell);

	EACH (place, world->features.places)
		if (cell_equal(place->cell, cell))
			return place->name;
	return best != NULL ? best->name : NULL;
}

int
world_visit_strips(const struct world *world, strip_visitor *visit, void *context,
		   struct progress *progress, struct error *err)
{
	const struct box all = world->raster.lattice.box;
	const int height = int_max(1, STRIP_CELLS / STRIP_ROWS / (all.x1 - all.x0)) * STRIP_ROWS;
	int rc = 0;

	if (world_is_resident(world)) {
		visit(context, &world->raster, all);
		return 0;
	}
	for (int y = all.y0; y < all.y1 && rc == 0; y += height) {
		const struct box rows = {all.x0, y, all.x1, int_min(y + height, all.y1)};
		struct raster strip;

		if (progress_cancelled(progress))
			return error_cancelled(err);
		progress_report(progress, (double)(y - all.y0) / (all.y1 - all.y0));
		raster_init(&strip, box_overlap(box_grow(rows, STRIP_MARGIN), all),
			    world->source->levels);
		rc = world->source->read(
			world->source,
			&(struct reading){.raster = &strip, .threads = world->threads}, err);
		if (rc == 0)
			visit(context, &strip, rows);
		raster_release(&strip);
	}
	return rc;
}

const char *
world_landmark_near(const struct world *world, struct vec at)
{
	const char *name = NULL;
	double least = 200; /* metres */

	EACH (place, world->source->atlas.places) {
		const double away = metric_length(world->georef->middle, vec_sub(place->at, at));

		if (away < least) {
			least = away;
			name = place->name;
		}
	}
	return name;
}
