#include "export/surface.h"

#include "export/formats.h"
#include "rasters/image.h"

struct reader {
	const struct cost_surface *surface;
	enum surface_layer layer;
};

static void
read_row(void *context, int y, int level, float *row)
{
	const struct reader *reader = context;

	cost_surface_row(reader->surface, y, level, reader->layer, row);
}

int
export_surface(const struct cost_surface *surface, enum surface_layer layer, const char *path,
	       word_list inputs, struct error *err)
{
	const struct world *world = graph_world(surface->graph);

	if (format_check(path, CONTENT_RASTER, err) < 0)
		return -1;
	return raster_write(path,
			    &(struct raster_output){world->georef, world->raster.lattice.box,
						    world->source->levels, read_row,
						    &(struct reader){surface, layer}},
			    inputs, err);
}
