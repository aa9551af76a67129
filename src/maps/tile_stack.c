#include "maps/tile_stack.h"

#include "base/path.h"

/* The first two of the legend. */
enum { EMPTY, FLOOR };
enum { MOST_KEYS = 64, MOST_LISTED = 400 };

int
tile_stack_begin(struct tile_stack *stack, double width, double height, struct error *err)
{
	struct tile_map *map = stack->reading->map;

	ARRAY_PUSH(map->legend, (struct tile){.surface = SURFACE_VOID});
	ARRAY_PUSH(map->legend, (struct tile){.surface = SURFACE_GROUND});
	return tile_map_allocate(map, width, height, stack->reading->path, err);
}

/* Whether it is floor to all, or the first kind of wall; and so needs no look of its own. */
static bool
is_plain(const struct tile_reading *reading, const struct tile_kind *kind)
{
	EACH (mode, reading->settings->define.modes)
		if (kind->surface == SURFACE_GROUND && tile_kind_entry(kind, mode) != NULL)
			return false;
	EACH (known, reading->source->tile_kinds)
		if (kind->surface == SURFACE_WALL && known->surface == SURFACE_WALL)
			return *kind->name == '\0';
	return kind->friction == 0;
}

/* A class is drawn by its initial, and an id by some sign that no other look has. */
static void
choose_look(const struct tile_reading *reading, struct tile_kind *kind)
{
	static const char *const greens = " bush bushes forest grass jungle tree trees wood woods ",
				 *const browns = " bog dirt hill hills marsh mud sand swamp ";
	static const char signs[] = ",;\"^`_";
	const struct label word = label_format(" %s ", kind->name);
	const char *name = kind->name;
	const uint32_t initial = *name != '\0' && !text_starts(name, "tile ") ? text_next(&name)
									      : 0;
	unsigned taken = 0;
	int others = 0;

	if (is_plain(reading, kind))
		return;
	EACH (known, reading->source->tile_kinds) {
		others += known->character != 0;
		taken |= known->character != 0 && known->hue < 2 ? 1U << known->hue : 0;
	}
	kind->hue = text_contains(greens, word.text) && (taken & 1) == 0   ? 0
		    : text_contains(browns, word.text) && (taken & 2) == 0 ? 1
									   : 2 + others;
	kind->character = initial >= 'A' && initial <= 'Z' ? initial - 'A' + 'a'
			  : initial >= 'a'		   ? initial
					   : (uint32_t)signs[others % (int)(sizeof(signs) - 1)];
}

static int
add_kind(struct tile_stack *stack, struct tile_kind kind, uint8_t *index, struct error *err)
{
	struct source *source = stack->reading->source;
	struct tile_map *map = stack->reading->map;
	uint8_t number;

	choose_look(stack->reading, &kind);
	number = tile_kind_number(source, kind);
	if (number == 0)
		return error_set(
			err,
			"%s has over %d kinds of tile with a meaning; give fewer different costs",
			stack->reading->path, LIMIT_TILE_KINDS);
	for (*index = FLOOR; *index < map->legend.count && map->legend.at[*index].kind != number;)
		++*index;
	if (*index == map->legend.count)
		ARRAY_PUSH(map->legend,
			   (struct tile){0, kind.surface, TILE_PLAIN, kind.friction, number});
	return 0;
}

static void
list_meaningless(struct tile_stack *stack, const char *name)
{
	if ((*hash_at(&stack->listed, hash_digest(0, name, strlen(name))))++ == 0 &&
	    stack->listed.count <= MOST_LISTED)
		text_add_item(&stack->meaningless, name);
}

/* Gives a kind the meaning that map.tiles or its own properties do. False if neither does. */
static bool
give_meaning(const struct settings *settings, const struct tile_face *face, struct tile_kind *kind)
{
	EACH (key, kind->keys) {
		const struct tile_settings *entry = tile_named(settings->map.tiles, *key);

		if (entry != NULL) {
			kind->surface = tile_entry_surface(entry);
			kind->friction = tile_entry_friction(entry);
			return true;
		}
	}
	kind->surface = face->blocked == ANSWER_YES ? SURFACE_WALL : SURFACE_GROUND;
	kind->friction = face->blocked == ANSWER_YES || isnan(face->cost) ? 0 : (float)face->cost;
	return face->blocked != ANSWER_UNSET || !isnan(face->cost);
}

/* Turns *index from what is beneath a tile into what the two make. */
static int
cover(struct tile_stack *stack, const struct tile_face *face, uint8_t *index, struct arena *arena,
      struct error *err)
{
	const struct tile_reading *reading = stack->reading;
	const char *id = arena_format(arena, "%u", face->id);
	const char *const names[] = {arena_format(arena, "%s/%s", face->tileset, id), id,
				     face->class};
	const uint8_t beneath = reading->map->legend.at[*index].kind;
	const char *keys[MOST_KEYS];
	struct tile_kind kind = {face->class, .keys = {keys, 0}};

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (*names[i] != '\0' && settings_name_tile(reading->settings, names[i]))
			keys[kind.keys.count++] = names[i];
	if (*face->class == '\0' && kind.keys.count > 0)
		kind.name = arena_format(arena, "tile %s", keys[0]);
	if (give_meaning(reading->settings, face, &kind))
		return add_kind(stack, kind, index, err);
	if (kind.keys.count == 0) {
		list_meaningless(stack, *face->class != '\0' ? face->class : id);
		*index = *index == EMPTY ? FLOOR : *index;
		return 0;
	}
	if (beneath != 0) {
		const struct tile_kind *under = &reading->source->tile_kinds.at[beneath - 1];

		kind.surface = under->surface;
		kind.friction = under->friction;
		for (size_t i = 0; i < under->keys.count && kind.keys.count < MOST_KEYS; i++)
			keys[kind.keys.count++] = under->keys.at[i];
	}
	return add_kind(stack, kind, index, err);
}

static int
lay_one(struct tile_stack *stack, uint32_t number, uint8_t *index, struct error *err)
{
	const uint64_t key = (uint64_t)number << 8 | *index;
	const uint32_t known = hash_get(&stack->laid, key);
	struct tile_face face;
	struct arena arena = {0};
	int rc;

	if (known != 0) {
		*index = (uint8_t)(known - 1);
		return 0;
	}
	rc = stack->find_face(stack->context, number, &face, err) < 0
		     ? -1
		     : cover(stack, &face, index, &arena, err);
	*hash_at(&stack->laid, key) = *index + 1U;
	arena_free(&arena);
	return rc;
}

int
tile_stack_lay(struct tile_stack *stack, struct box cells, const uint32_t *numbers,
	       struct error *err)
{
	const struct tile_map *map = stack->reading->map;

	for (int y = cells.y0; y < cells.y1; y++)
		for (int x = cells.x0; x < cells.x1; x++, numbers++)
			if ((*numbers & ~TILE_FLIPS) != 0 &&
			    lay_one(stack, *numbers & ~TILE_FLIPS,
				    &map->cells[(ptrdiff_t)y * map->width + x], err) < 0)
				return error_wrap(err, "at cell %d,%d", x, y);
	return 0;
}

static bool
has_floor(const struct tile_map *map)
{
	bool used[UINT8_MAX + 1] = {false};

	for (size_t i = 0; i < (size_t)map->width * (size_t)map->height; i++)
		used[map->cells[i]] = true;
	EACH (tile, map->legend)
		if (used[tile - map->legend.at] && tile->surface == SURFACE_GROUND &&
		    tile->friction == 0)
			return true;
	return false;
}

/* A level may be drawn as its obstacles alone, on nothing. */
static int
settle_empty(struct tile_stack *stack, struct error *err)
{
	static const char *const key = "empty";
	const struct tile_reading *reading = stack->reading;
	struct tile_map *map = reading->map;
	const struct tile_settings *entry = tile_named(reading->settings->map.tiles, key);
	const char *name = path_name(reading->path);
	uint8_t index = FLOOR;

	if (memchr(map->cells, EMPTY, (size_t)map->width * (size_t)map->height) == NULL)
		return 0;
	if (entry == NULL && has_floor(map)) {
		source_assume(reading->source,
			      "empty cells of %s cannot be entered (map.tiles.empty)", name);
		return 0;
	}
	if (entry == NULL)
		source_assume(reading->source,
			      "empty cells of %s are floor, as it has no other (map.tiles.empty)",
			      name);
	else if (add_kind(stack,
			  (struct tile_kind){"", 0, tile_entry_surface(entry),
					     tile_entry_friction(entry), .keys = {&key, 1}},
			  &index, err) < 0)
		return -1;
	map->legend.at[EMPTY] = map->legend.at[index];
	return 0;
}

int
tile_stack_finish(struct tile_stack *stack, int rc, struct error *err)
{
	if (rc == 0 && stack->listed.count > 0)
		source_assume(stack->reading->source,
			      "tiles with no meaning are floor (map.tiles): %s%s",
			      stack->meaningless.at,
			      stack->listed.count > MOST_LISTED ? ", and more" : "");
	if (rc == 0)
		rc = settle_empty(stack, err);
	hash_free(&stack->laid);
	hash_free(&stack->listed);
	text_free(&stack->meaningless);
	return rc;
}
