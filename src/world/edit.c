/* edit.c - applying edits to a world, and taking them back. */
#include <stdlib.h>

#include "world/viewshed.h"
#include "world/world.h"

const char *const edit_names[] = {"wall",     "floor",	"water", "road",
				  "demolish", "reveal", "look",	 NULL};

#define PERSON 2.0 /* metres tall */

/* What is needed to undo one edit. */
struct journal {
	struct change change;
	void *surface, *tiles,
		*values; /* the rectangle as it was; values are knowledge or friction */
	void *cuts[OBSTACLE_KINDS]; /* and the steps in and round it that were cut */
};

static struct box
reveal_box(const struct world *world, struct cell centre, double radius)
{
	if (world->raster.layers[LAYER_KNOWLEDGE] == NULL)
		return (struct box){0};
	return box_overlap(georef_around(world->georef, cell_centre(centre), radius),
			   world->raster.lattice.box);
}

void
world_reveal(struct world *world, enum edit_kind kind, struct cell centre, double radius)
{
	const struct box box = reveal_box(world, centre, radius);
	const struct metric metric = georef_metric(world->georef, cell_centre(centre));
	const ptrdiff_t width = box.x1 - box.x0;
	float *seen = NULL;

	if (kind == EDIT_LOOK && box_holds(box, centre.x, centre.y)) {
		seen = pages_new((size_t)box_area(box), sizeof(*seen));
		viewshed_mark(
			&world->raster, world->georef,
			(struct lookout){centre, PERSON, PERSON, radius}, world->threads,
			(struct sightings){seen + (centre.y - box.y0) * width + centre.x - box.x0,
					   width});
	}
	for (int y = box.y0; y < box.y1; y++) {
		for (int x = box.x0; x < box.x1; x++) {
			const struct vec offset = {x - centre.x, y - centre.y};
			const float near = (float)(1 - metric_length(metric, offset) / radius);
			float *known = world->raster.layers[LAYER_KNOWLEDGE] +
				       lattice_node(&world->raster.lattice,
						    (struct cell){x, y, centre.level});

			if (near > 0 && *known < 1 &&
			    (kind == EDIT_REVEAL ||
			     (seen != NULL && seen[(y - box.y0) * width + x - box.x0] > 0)))
				*known = fmaxf(*known, powf(near, 0.15F));
		}
	}
	pages_free(seen);
}

/* One of the world's arrays, and a copy of a rectangle of it. */
struct backup {
	void *live, **saved;
	size_t size; /* of a cell */
	struct box box;
};

static void
copy_rows(const struct lattice *lattice, int level, struct backup backup, bool back)
{
	const struct box box = backup.box;
	size_t bytes;

	if (box_is_empty(box) || backup.live == NULL || (back && *backup.saved == NULL))
		return;
	bytes = (size_t)(box.x1 - box.x0) * backup.size;
	if (!back)
		*backup.saved = memory_new((size_t)(box.y1 - box.y0), bytes);
	for (int y = box.y0; y < box.y1; y++) {
		char *row = (char *)backup.live +
			    backup.size * lattice_node(lattice, (struct cell){box.x0, y, level});
		char *saved = (char *)*backup.saved + bytes * (size_t)(y - box.y0);

		memcpy(back ? row : saved, back ? saved : row, bytes);
	}
	if (back) {
		free(*backup.saved);
		*backup.saved = NULL;
	}
}

static bool
clears_obstacles(struct change change)
{
	return change.kind == EDIT_FLOOR && change.level == 0 && !box_is_empty(change.box);
}

/* Copies what a change touches out of the world; or back into it, and lets the copy go. */
static void
copy_cells(struct world *world, struct journal *journal, bool back)
{
	const struct raster *raster = &world->raster;
	const struct change change = journal->change;
	const bool reveals = edit_reveals(change.kind);
	const struct backup backups[] = {
		{reveals || change.kind == EDIT_FRICTION || raster->tiles != NULL
			 ? raster->layers[reveals ? LAYER_KNOWLEDGE : LAYER_FRICTION]
			 : NULL,
		 &journal->values, sizeof(float), change.box},
		{reveals ? NULL : raster->surface, &journal->surface, 1, change.box},
		{reveals ? NULL : raster->tiles, &journal->tiles, 1, change.box},
	};

	for (size_t i = 0; i < COUNT_OF(backups); i++)
		copy_rows(&raster->lattice, change.level, backups[i], back);
	for (int kind = 0; clears_obstacles(change) && kind < OBSTACLE_KINDS; kind++)
		copy_rows(&raster->lattice, 0,
			  (struct backup){world->obstacles.cuts[kind], &journal->cuts[kind], 1,
					  box_grow(change.box, 1)},
			  back);
}

/* An edit takes the place of a tile, and of what that costs. */
static void
lift_tile(struct world *world, node_id node)
{
	struct raster *raster = &world->raster;
	const float friction = world->source->tile_kinds.at[raster->tiles[node] - 1].friction;

	if (friction > 0)
		raster->layers[LAYER_FRICTION][node] =
			fmaxf(0, raster->layers[LAYER_FRICTION][node] - friction);
	raster->tiles[node] = 0;
}

static void
resurface(struct world *world, const struct edit *edit, struct change change)
{
	static const uint8_t surfaces[] = {[EDIT_WALL] = SURFACE_WALL,
					   [EDIT_FLOOR] = SURFACE_GROUND,
					   [EDIT_WATER] = SURFACE_WATER};
	struct raster *raster = &world->raster;

	for (int y = change.box.y0; y < change.box.y1; y++) {
		for (int x = change.box.x0; x < change.box.x1; x++) {
			const node_id node = lattice_node(&raster->lattice,
							  (struct cell){x, y, change.level});

			if (raster_tile(raster, node) != 0)
				lift_tile(world, node);
			if (edit->kind == EDIT_FRICTION)
				raster->layers[LAYER_FRICTION][node] = edit->friction;
			/* With no data, there would be nothing to stand on. */
			else if (raster->surface[node] != SURFACE_VOID)
				raster->surface[node] = surfaces[edit->kind];
		}
	}
}

static void
build_road(struct world *world, const struct edit *edit)
{
	struct polygon line = {0};

	EACH (cell, edit->cells)
		ARRAY_PUSH(line, cell_centre(*cell));
	roads_build(&world->roads, (struct way){.road_class = "road"},
		    (struct polyline){
			    .at = line.at, .count = line.count, .level = edit->cells.at[0].level},
		    JOIN_NEARBY, world->raster.lattice.box);
	roads_settle(&world->roads, &world->raster, world->georef);
	free(line.at);
}

/* A long road is many small changes, so that the roads beside it are left alone. */
static void
announce(struct world *world, struct change change)
{
	box_array boxes = {0};

	roads_changed_since(&world->roads, change.mark, &boxes);
	if (boxes.count == 0)
		ARRAY_PUSH(world->changes, change);
	EACH (box, boxes) {
		change.roads = *box;
		ARRAY_PUSH(world->changes, change);
	}
	free(boxes.at);
}

static void
apply(struct world *world, const struct edit *edit)
{
	const struct cell first = edit->cells.at[0];
	struct journal journal = {
		.change = {.kind = edit->kind,
			   .mark = roads_mark(&world->roads),
			   .level = first.level},
	};

	if (!world_is_resident(world) || first.level >= world->raster.lattice.levels) {
		/* It is kept for when its cells are read again. */
	} else if (edit->kind == EDIT_ROAD) {
		build_road(world, edit);
	} else if (edit->kind == EDIT_DEMOLISH) {
		roads_demolish(&world->roads, cell_centre(first), first.level);
	} else if (edit_reveals(edit->kind)) {
		journal.change.box = reveal_box(world, first, edit->radius);
		copy_cells(world, &journal, false);
		world_reveal(world, edit->kind, first, edit->radius);
	} else {
		journal.change.box = box_overlap(box_spanning(first, ARRAY_LAST(edit->cells)),
						 world->raster.lattice.box);
		if (edit->kind == EDIT_FRICTION)
			raster_add_layer(&world->raster, LAYER_FRICTION);
		copy_cells(world, &journal, false);
		resurface(world, edit, journal.change);
		if (clears_obstacles(journal.change))
			obstacles_clear(&world->obstacles, &world->raster.lattice,
					journal.change.box);
	}

	ARRAY_PUSH(world->journals, journal);
	announce(world, journal.change);
	world->edits = edit;
}

static void
revert(struct world *world)
{
	struct journal *journal = &world->journals.at[--world->journals.count];

	copy_cells(world, journal, true);
	announce(world, journal->change);
	roads_revert(&world->roads, journal->change.mark);
	world->edits = world->edits->earlier;
}

void
world_set_edits(struct world *world, const struct edit *edits)
{
	ARRAY(const struct edit *) pending = {0};

	while (edits != world->edits) {
		if (edits != NULL && edits->depth > world->journals.count) {
			ARRAY_PUSH(pending, edits);
			edits = edits->earlier;
		} else {
			revert(world);
		}
	}
	while (pending.count > 0)
		apply(world, pending.at[--pending.count]);
	free(pending.at);
}

void
world_rewind(struct world *world)
{
	world_set_edits(world, NULL);
	world->changes.count = 0;
}

void
world_drop_journals(struct world *world)
{
	EACH (journal, world->journals) {
		free(journal->surface);
		free(journal->tiles);
		free(journal->values);
		for (int kind = 0; kind < OBSTACLE_KINDS; kind++)
			free(journal->cuts[kind]);
	}
	free(world->journals.at);
}

static bool
goes_nowhere(const struct edit *edit)
{
	EACH (cell, edit->cells)
		if (!cell_equal(*cell, edit->cells.at[0]))
			return false;
	return true;
}

int
world_check_edit(struct world *world, const struct edit *edit, struct error *err)
{
	const struct cell first = edit->cells.at[0];
	const struct roads_mark mark = roads_mark(&world->roads);

	if (!world_is_resident(world))
		return error_set(err, "this map is too large to hold, so it cannot be changed; "
				      "choose a part with map.window");
	EACH (cell, edit->cells)
		if (cell->level != first.level)
			return error_set(err,
					 "%s and %s are on different levels; join levels with the "
					 "setting links",
					 cell_label(first).text, cell_label(*cell).text);
	if (edit_reveals(edit->kind) && world->raster.layers[LAYER_KNOWLEDGE] == NULL)
		return error_set(err, "all of this map is known; hide some with knowledge.known or "
				      "map.layers.knowledge");
	if (!(edit->friction >= 0 && edit->friction <= MOST_FRICTION))
		return error_set(err, "a friction must be from 0 to %g", MOST_FRICTION);
	if (edit->kind == EDIT_ROAD && goes_nowhere(edit))
		return error_set(err, "a road from %s needs somewhere else to go",
				 cell_label(first).text);
	if (edit->kind != EDIT_DEMOLISH)
		return 0;
	if (!roads_demolish(&world->roads, cell_centre(first), first.level))
		return error_set(err, "no road passes %s", cell_label(first).text);
	roads_revert(&world->roads, mark);
	return 0;
}

void
world_note_change(struct world *world, struct box cells, int level, enum change_cause cause)
{
	if (box_is_empty(cells) && cause == BY_TERM)
		return;
	ARRAY_PUSH(world->changes, (struct change){.cause = cause,
						   .box = box_overlap(box_grow(cells, 1),
								      world->raster.lattice.box),
						   .mark = roads_mark(&world->roads),
						   .level = level});
}

int
world_extend_features(struct world *world, const struct settings *earlier,
		      const struct settings *settings, struct error *err)
{
	const struct features *features = &world->features;
	const size_t zones = features->zones.count, overrides = features->overrides.count;

	if (features_extend(&world->features, world->source, earlier, settings, err) < 0)
		return -1;
	for (size_t i = zones; i < features->zones.count; i++) {
		const struct zone *zone = &features->zones.at[i];

		world_note_change(world, zone->bounds, zone->level,
				  zone->settings->block ? BY_CLOSURE : BY_RISK);
	}
	for (size_t i = overrides; i < features->overrides.count; i++) {
		const struct cell cell = features->overrides.at[i].cell;

		world_note_change(world, box_spanning(cell, cell), cell.level, BY_RISK);
	}
	return 0;
}
