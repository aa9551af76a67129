/*
 * tiled_file.h - one of the Tiled editor's files: a map, a tileset or a template.
 *
 * Its XML is given the shape of its JSON, so that one reader serves for both.
 */
#ifndef MAPS_TILED_FILE_H
#define MAPS_TILED_FILE_H

#include <jansson.h>
#include <stdint.h>

#include "base/geometry.h"

/* Release the result with json_decref(). */
int tiled_file_read(const char *path, json_t **out, struct error *err);

/* These take a member as either format writes it. object may be NULL. */
const char *tiled_text(const json_t *object, const char *key); /* empty if there is none */
double tiled_number(const json_t *object, const char *key, double absent); /* NaN if it is none */

/* In tiled_data.c. Decodes exactly count tiles of a layer, or of one of its chunks. */
int tiled_decode(const json_t *layer, const json_t *chunk, uint32_t *numbers, size_t count,
		 struct error *err);

#endif
