/* image.h - a raster, or a mosaic of them: what it says of itself, and its values on a map. */
#ifndef RASTERS_IMAGE_H
#define RASTERS_IMAGE_H

#include "world/raster.h"

struct image {
	const char *path;
	const char *format;
	struct text notes; /* a line on each thing that was left out or assumed */
	int width, height;
	bool georeferenced;
	double transform[6];
	const char *crs; /* WKT, or NULL */
	/* A picture with no place on the ground, whose values run from 0 to white. */
	bool plain;
	double white;
	bool coloured, paletted;
	bool signed_bytes; /* that GDAL gives as unsigned ones */
	int alpha; /* the number of that band, or 0 */
	double scale, offset; /* that the file asks for */
	const char *unit; /* that the file names, or "" */
	ARRAY(const char *) files; /* all that it is made of */
	void *dataset; /* of a mosaic, its first tile's */
	ARRAY(struct image_tile) tiles; /* none, unless it is a mosaic */
	struct arena arena;
};

/* Each path is a raster, or a folder or an archive of them. */
int image_open(word_list paths, struct image **out, struct error *err);
/* Accepts NULL. */
void image_close(struct image *image);

/* How to make one value of the several that a finer image has for a cell. */
enum blending { BLEND_MEAN, BLEND_NEAREST };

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

/* Into how many parts to cut a side of a map's cell, so that their middles miss none of its. */
int image_fineness(const struct image *image, const struct georef *georef, struct box cells);
/* How a colour image seems to hold heights; ENCODING_PLAIN if it does not. */
enum encoding image_guess_encoding(const struct image *image);

typedef void row_source(void *context, int y, int level, float *row);

struct raster_output {
	const struct georef *georef;
	struct box cells;
	int levels; /* a band for each */
	row_source *row;
	void *context;
};

/* Float32, in the format that the extension names. Rows have NaN for no data. */
int image_write(const char *path, const struct raster_output *raster, word_list inputs,
		struct error *err);
/* In raster_write.c. The same, or a CSV of its rows, with a blank line between levels. */
int raster_write(const char *path, const struct raster_output *raster, word_list inputs,
		 struct error *err);
/* Each pixel is 0xRRGGBB. */
int image_write_png(const char *path, uint32_t *pixels, int width, int height, word_list inputs,
		    struct error *err);

#endif
