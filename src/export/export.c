#include "export/export.h"

#include "rasters/image.h"

static void
read_density(void *context, int y, int level, float *row)
{
	const struct export *export = context;
	const struct lattice *lattice = &export_world(export)->raster.lattice;
	const uint32_t *counts = export->sites->density +
				 lattice_node(lattice, (struct cell){lattice->box.x0, y, level});

	for (int x = 0; x < lattice->box.x1 - lattice->box.x0; x++)
		row[x] = (float)counts[x];
}

static int
write_density(const struct export *export, const char *path, struct error *err)
{
	const struct world *world = export_world(export);

	return raster_write(path,
			    &(struct raster_output){world->georef, world->raster.lattice.box,
						    world->source->levels, read_density,
						    (void *)export},
			    export->inputs, err);
}

int
export_write(const struct export *export, enum content content, const char *path, struct error *err)
{
	if (format_check(path, content, err) < 0)
		return -1;
	if (content == CONTENT_RASTER)
		return write_density(export, path, err);
	switch (format_of(path)->layout) {
	case LAYOUT_PICTURE:
		return export_picture(export, path, err);
	case LAYOUT_CARD:
		return export_card(export, path, err);
	case LAYOUT_PRINTED_CARD:
		return export_printed_card(export, path, err);
	default:
		return export_vectors(export, content, path, err);
	}
}
