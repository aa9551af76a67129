#include "maps/map_parts.h"

void
map_assume(struct map_parts *map, const char *format, ...)
{
	struct text text = {0};
	va_list arguments;
	bool known = false;

	va_start(arguments, format);
	text_add_list(&text, format, arguments);
	va_end(arguments);
	text_disarm(text.at);
	EACH (assumption, map->source.assumptions)
		known |= strcmp(*assumption, text.at) == 0;
	if (!known)
		ARRAY_PUSH(map->source.assumptions, arena_text(&map->arena, text.at));
	text_free(&text);
}

void
map_take_notes(struct map_parts *map, struct text *notes)
{
	char *rest = notes->at;

	for (const char *line; notes->count > 0 && (line = text_take_line(&rest)) != NULL;)
		map_assume(map, "%s", line);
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
