#include "maps/map_parts.h"

void
map_take_notes(struct map_parts *map, struct text *notes)
{
	char *rest = notes->at;

	for (const char *line; notes->count > 0 && (line = text_take_line(&rest)) != NULL;)
		source_assume(&map->source, "%s", line);
	text_free(notes);
}

int
map_open_image(struct map_parts *map, word_list paths, struct image **image, struct error *err)
{
	const size_t first = map->source.files.count;

	if (image_open(paths, image, err) < 0)
		return -1;
	map_take_notes(map, &(*image)->notes);
	EACH (path, paths)
		ARRAY_PUSH(map->source.files, *path);
	EACH (file, (*image)->files)
		if (strcmp(*file, map->source.files.at[first]) != 0)
			ARRAY_PUSH(map->source.files, *file);
	return 0;
}
