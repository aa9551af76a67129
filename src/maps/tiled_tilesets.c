/* tiled_tilesets.c - what a Tiled map's tilesets say of each tile. */
#include <sys/stat.h>

#include "base/path.h"
#include "maps/tiled_parts.h"

int
tiled_read_beside(struct tiled *tiled, const char *name, json_t **out, struct error *err)
{
	struct source *source = tiled->reading->source;
	const char *path = path_resolve(&source->arena,
					path_folder(&source->arena, tiled->reading->path), name);
	struct stat status;
	bool known = false;

	if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
		return error_set(err, "%s is not an ordinary file; save it as one", path);
	EACH (file, source->files)
		known |= strcmp(*file, path) == 0;
	if (!known)
		ARRAY_PUSH(source->files, path);
	return tiled_file_read(path, out, err);
}

static int
read_tileset(struct tiled *tiled, json_t *given, struct tileset *tileset, struct error *err)
{
	const char *file = tiled_text(given, "source");
	const double first = tiled_number(given, "firstgid", 1);
	const json_t *tile;
	size_t index;

	if (!(first >= 1 && first <= ~TILE_FLIPS))
		return error_set(
			err,
			"a tileset's firstgid is not a number from 1; save it again from Tiled");
	tileset->first = (uint32_t)first;
	/* The editor's own tiles for automapping are in no file. */
	if (*file == '\0' || *file == ':')
		tileset->description = json_incref(given);
	else if (tiled_read_beside(tiled, file, &tileset->description, err) < 0)
		return error_wrap(err, "its tileset");
	json_array_foreach (json_object_get(tileset->description, "tiles"), index, tile)
		*hash_at(&tileset->tiles, (uint64_t)clamp(tiled_number(tile, "id", NAN), 0,
							  UINT32_MAX)) = (uint32_t)index + 1;
	return 0;
}

int
tiled_read_tilesets(struct tiled *tiled, struct error *err)
{
	const json_t *tilesets = json_object_get(tiled->root, "tilesets");

	if (json_array_size(tilesets) > LIMIT_TILESETS)
		return error_set(err, "the limit is %d tilesets; remove those that it does not use",
				 LIMIT_TILESETS);
	for (size_t i = 0; i < json_array_size(tilesets); i++) {
		ARRAY_PUSH(tiled->tilesets, (struct tileset){0});
		if (read_tileset(tiled, json_array_get(tilesets, i), &ARRAY_LAST(tiled->tilesets),
				 err) < 0)
			return -1;
	}
	return 0;
}

static int
read_properties(const json_t *tile, struct tile_face *face, struct error *err)
{
	const json_t *property;
	size_t index;

	json_array_foreach (json_object_get(tile, "properties"), index, property) {
		const char *name = tiled_text(property, "name");
		const double value = tiled_number(property, "value", NAN);

		if (!text_same(name, "cost") && !text_same(name, "blocked"))
			continue;
		if (!(value >= 0 && value <= MOST_FRICTION))
			return error_set(
				err, "the property %s of tile %u in the tileset %.*s must be %s",
				name, face->id, CLIPPED(face->tileset, 60),
				text_same(name, "cost") ? "a number from 0; to bar it, set blocked"
							: "true or false");
		if (text_same(name, "cost"))
			face->cost = value;
		else
			face->blocked = value > 0 ? ANSWER_YES : ANSWER_NO;
	}
	return 0;
}

int
tiled_find_face(void *context, uint32_t number, struct tile_face *face, struct error *err)
{
	const struct tiled *tiled = context;
	const struct tileset *holder = NULL;
	const json_t *tile;

	EACH (tileset, tiled->tilesets)
		if (tileset->first <= number && (holder == NULL || tileset->first > holder->first))
			holder = tileset;
	*face = (struct tile_face){"", "", number - (holder != NULL ? holder->first : 1),
				   ANSWER_UNSET, NAN};
	if (holder == NULL)
		return 0;
	tile = json_array_get(json_object_get(holder->description, "tiles"),
			      (size_t)hash_get(&holder->tiles, face->id) - 1);
	face->tileset = tiled_text(holder->description, "name");
	/* Tiled 1.9 alone calls it by the name that its users see. */
	face->class = tiled_text(tile, json_object_get(tile, "class") != NULL ? "class" : "type");
	return read_properties(tile, face, err);
}
