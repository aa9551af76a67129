/* yaml.h - YAML to and from trees of text. */
#ifndef IO_YAML_H
#define IO_YAML_H

#include "base/text.h"
#include "settings/value.h"

/*
 * Resolves aliases and merge keys, and refuses repeated keys. Values take their
 * origin from this one, with lines counted on unless its line is 0.
 */
int yaml_parse(struct arena *arena, const char *text, struct origin origin, struct value *tree,
	       struct error *err);
int yaml_read(struct arena *arena, const char *path, struct value *tree, struct error *err);

/* Appends a document. Paths are written relative to folder, unless that is NULL. */
void yaml_format(const struct value *tree, const char *folder, struct text *out);

#endif
