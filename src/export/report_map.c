/* report_map.c - what a map is, and what was assumed about it. */
#include "base/path.h"
#include "export/report.h"

static void
add_ground(struct text *out, const struct georef *georef, int levels)
{
	const struct vec sides = georef_cell_sides(georef), far = {georef->width, georef->height};
	struct vec a = georef_to_map(georef, (struct vec){0, 0}), b = georef_to_map(georef, far);

	text_add(out, "size       %d by %d cells, %s by %s", georef->width, georef->height,
		 label_length(sides.x * far.x).text, label_length(sides.y * far.y).text);
	text_add(out, levels > 1 ? ", on %d levels\n" : "\n", levels);
	text_add(out, "cell       %.5g by %.5g m%s\n", sides.x, sides.y,
		 georef->samples != NULL ? " at the centre; distances follow the CRS's scale" : "");
	text_add(out, "crs        %s\n",
		 georef->projection != NULL ? georef->projection->name : "none");
	text_add(out, "xy         %.10g,%.10g to %.10g,%.10g\n", a.x, a.y, b.x, b.y);
	if (georef_to_geo(georef, (struct vec){0, 0}, &a) && georef_to_geo(georef, far, &b))
		text_add(out, "geo        %.5f,%.5f to %.5f,%.5f\n", a.y, a.x, b.y, b.x);
}

static void
add_cells(struct text *out, const struct raster *raster, const struct settings *settings)
{
	const struct box box = raster->lattice.box;
	size_t counts[SURFACE_COUNT] = {0}, known = 0;

	for (size_t i = 0; i < raster->lattice.count; i++)
		counts[raster->surface[i]]++;
	for (int surface = SURFACE_GROUND; surface < SURFACE_COUNT; surface++)
		known += counts[surface];
	if (raster->layers[LAYER_HEIGHT] != NULL)
		text_add(out, "heights    %.6g to %.6g m\n", raster->lowest, raster->highest);
	text_add(out, "cells      %zu ground, %zu wall, %zu open water, %.0f with no data\n",
		 counts[SURFACE_GROUND], counts[SURFACE_WALL],
		 counts[SURFACE_WATER] + counts[SURFACE_SEA] + counts[SURFACE_LAKE],
		 box_area(box) * raster->lattice.levels - (double)known);
	if (raster->sea_cells > 0)
		text_add(out,
			 "sea        %zu low cells that join the edge are open water (map.sea)\n",
			 raster->sea_cells);
	if (raster->lake_cells > 0)
		text_add(out,
			 "lakes      %zu cells in level patches with a rim are open water "
			 "(map.lakes)\n",
			 raster->lake_cells);
	for (int layer = 0; layer < LAYER_FILE_COUNT; layer++) {
		const char *file = settings->map.layers[layer].file;

		if (file == NULL &&
		    (layer == LAYER_HEIGHT || layer >= LAYER_TERM || raster->layers[layer] == NULL))
			continue;
		text_add(out, "layer      %s%s%s", layer_names[layer], file != NULL ? ": " : "",
			 file != NULL ? file : "");
		text_add(out, raster->uncovered[layer] > 0 ? "; %zu cells not covered\n" : "\n",
			 raster->uncovered[layer]);
	}
}

static void
add_tiles(struct text *out, const struct source *source)
{
	EACH (kind, source->tile_kinds) {
		text_add(out, "tile       %s",
			 *kind->name != '\0'	? kind->name
			 : kind->keys.count > 0 ? *kind->keys.at
						: "by its properties");
		if (kind->surface == SURFACE_GROUND)
			text_add(out, ": costs +%g\n", kind->friction);
		else
			text_add(out, ": %s\n",
				 kind->surface == SURFACE_WATER ? "water" : "blocked");
	}
	EACH (place, source->places)
		text_add(out, "place      %s: %s\n", place->name, cell_label(place->cell).text);
}

void
report_map(struct text *out, const struct map *map, const struct rules *rules)
{
	const struct source *source = map_gazetteer(map).source;
	const struct settings *settings = map_gazetteer(map).settings;
	const struct world *world = map_world(map);
	const size_t start = out->count;

	text_add(out, "map        %s (%s)\n", source->name, source->kind);
	if (source->in_tiles)
		text_add(out, "size       %d by %d %s%s\n", source->georef.width,
			 source->georef.height,
			 georef_is_staggered(&source->georef) ? "hexes" : "tiles",
			 source->levels > 1 ? label_format(", on %d levels", source->levels).text
					    : "");
	else
		add_ground(out, &source->georef, source->levels);
	add_tiles(out, source);
	if (world != NULL) {
		const struct box box = world->raster.lattice.box;

		if (box_area(box) < (double)source->georef.width * source->georef.height)
			text_add(out, "window     cells %d,%d to %d,%d\n", box.x0, box.y0,
				 box.x1 - 1, box.y1 - 1);
		if (world_is_resident(world))
			add_cells(out, &world->raster, settings);
		if (world->roads.edges.count > 0)
			text_add(out, "roads      %zu, with %zu nodes\n", world->roads.ways.count,
				 world->roads.nodes.count);
		if (source->atlas.places.count > 0)
			text_add(out, "places     %zu names, from %s\n", source->atlas.places.count,
				 path_name(settings->roads.file));
	}
	if (rules != NULL)
		text_add(out, "model      %s, in %s, for mode %s, on slopes up to %g degrees\n",
			 model_names[rules->model],
			 rules->in_tiles && rules->model == MODEL_DISTANCE
				 ? "tiles"
				 : model_unit(rules->model),
			 rules->mode->entry.name, rules->max_slope);
	EACH (assumption, source->assumptions)
		text_add(out, "assumed    %s\n", *assumption);
	text_disarm_lines(out->at + start);
}
