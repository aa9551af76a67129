/* map_folder.c - a map that is a folder of images, with optional JSON beside them. */
#include <jansson.h>
#include <sys/stat.h>

#include "base/limits.h"
#include "io/file.h"
#include "maps/map_parts.h"

/* NULL if the folder has no such file. */
static const char *
member(struct map_parts *map, const char *folder, const char *name)
{
	const char *path = arena_format(&map->source.arena, "%s/%s", folder, name);
	struct stat status;

	return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? path : NULL;
}

struct wanted_number {
	const char *key;
	double *number; /* left alone if the key is absent */
};

static int
read_numbers(struct map_parts *map, const char *path, const struct wanted_number *wanted,
	     size_t count, struct error *err)
{
	struct text text = {0};
	json_error_t problem;
	json_t *root = NULL;
	int rc;

	if (path == NULL)
		return 0;
	ARRAY_PUSH(map->source.files, path);
	rc = file_read_text(path, LIMIT_YAML_BYTES, &text, err);
	if (rc == 0 && (root = json_loads(text_string(&text), 0, &problem)) == NULL)
		rc = error_set(err, "%s:%d: this is not valid JSON: %s", path, problem.line,
			       problem.text);
	for (size_t i = 0; i < count && rc == 0; i++) {
		const json_t *value = json_object_get(root, wanted[i].key);

		if (value != NULL && (!json_is_number(value) || json_number_value(value) < 0))
			rc = error_set(err, "%s: %s must be a number, 0 or more", path,
				       wanted[i].key);
		else if (value != NULL)
			*wanted[i].number = json_number_value(value);
	}
	json_decref(root);
	text_free(&text);
	return rc;
}

static int
read_defaults(struct map_parts *map, const char *folder, struct error *err)
{
	struct source *source = &map->source;
	struct vec start = {NAN, NAN};
	const struct wanted_number weights[] = {
		{"pathBaseCost", &source->weights[WEIGHT_BASE]},
		{"pathWeightSlope", &source->weights[WEIGHT_SLOPE]},
		{"pathWeightHeight", &source->weights[WEIGHT_HEIGHT]},
		{"pathWeightWater", &source->weights[WEIGHT_WATER]},
		{"pathSlopeCutoff", &source->max_slope},
	};
	const struct wanted_number place[] = {{"pixelX", &start.x}, {"pixelY", &start.y}};
	const char *npc = member(map, folder, "npc.json");

	if (read_numbers(map, member(map, folder, "interaction.json"), weights, COUNT_OF(weights),
			 err) < 0 ||
	    read_numbers(map, npc, place, COUNT_OF(place), err) < 0)
		return -1;
	if (!isnan(start.x + start.y))
		source->start = (struct point){.form = POINT_CELL,
					       .at = {floor(start.x), floor(start.y)},
					       .text = "pixelX,pixelY",
					       .origin = {npc, 0}};
	return 0;
}

int
map_open_folder(struct map_parts *map, const char *folder, const char **heights, struct error *err)
{
	static const struct {
		const char *name;
		enum layer layer;
	} layers[] = {{"slope.png", LAYER_SLOPE}, {"water.png", LAYER_WATER}};
	const char *height = member(map, folder, "height.png"),
		   *splat = member(map, folder, "splat.png");
	struct image *colours = NULL;

	if (height == NULL)
		return 0;
	*heights = height;
	map->source.kind = "map folder";
	for (size_t i = 0; i < COUNT_OF(layers); i++) {
		const char *path = member(map, folder, layers[i].name);

		if (path != NULL && map->layers[layers[i].layer].settings == NULL &&
		    map_open_layer(map,
				   arena_copy(&map->source.arena,
					      &(struct layer_settings){.file = path}, 1,
					      sizeof(struct layer_settings)),
				   &map->layers[layers[i].layer], err) < 0)
			return -1;
	}
	/* Its colours are not used, but they set the size that the rest are stretched to. */
	if (splat != NULL && image_open((word_list){&splat, 1}, &colours, err) < 0)
		return -1;
	if (colours != NULL) {
		map->source.georef.width = colours->width;
		map->source.georef.height = colours->height;
	}
	image_close(colours);
	return read_defaults(map, folder, err);
}
