/* image.h - one raster file: what it says of itself, and its values on a map's cells. */
#ifndef IO_IMAGE_H
#define IO_IMAGE_H

#include "world/raster.h"

struct image {
	const char *path;
	const char *format;
	const char *member; /* the one chosen from an archive of several, or NULL */
	int width, height;
	bool georeferenced;
	double transform[6];
	const char *crs; /* WKT, or NULL */
	/* A picture with no place on the ground, whose values run from 0 to white. */
	bool plain;
	double white;
	bool coloured, paletted;
	double scale, offset; /* that the file asks for */
	const char *unit; /* that the file names, or "" */
	ARRAY(const char *) files; /* all that it is made of */
	void *dataset;
	struct arena arena;
};

int image_open(const char *path, struct image **out, struct error *err);
/* Accepts NULL. */
void image_close(struct image *image);

/* How to make one value of the several that a finer image has for a cell. */
enum blending { BLEND_MEAN, BLEND_MOST, BLEND_NEAREST };

struct image_request {
	const struct georef *georef; /* the map's */
	struct box cells;
	enum blending blending;
	enum encoding encoding; /* not ENCODING_AUTO */
	bool as_classes; /* a palette's indices rather than its colours */
	double scale, offset;
	float *first; /* gets the box's first cell; NaN for no data */
	ptrdiff_t stride;
	struct progress *progress;
};

/* An image that cannot be placed on the map is stretched over all of it. */
int image_read(struct image *image, const struct image_request *request, struct error *err);

/* Whether a colour image's reds are all those that Terrain-RGB uses on Earth. */
bool image_looks_like_terrain_rgb(struct image *image);

typedef void row_source(void *context, int y, int level, float *row);

struct raster_output {
	const struct georef *georef;
	struct box cells;
	int levels; /* a band for each */
	row_source *row;
	void *context;
};

/* Float32, with NaN for no data, in the format that the extension names. */
int image_write(const char *path, const struct raster_output *raster, word_list inputs,
		struct error *err);
/* Three bytes for each pixel. */
int image_write_png(const char *path, uint8_t *pixels, int width, int height, word_list inputs,
		    struct error *err);

#endif
