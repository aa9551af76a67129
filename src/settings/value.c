#include "settings/value.h"

#include <stdarg.h>
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"

struct value
value_text(const char *text)
{
	return (struct value){.kind = VALUE_TEXT, .text = text};
}

struct value
value_words(const char *text)
{
	return (struct value){.kind = VALUE_TEXT, .text = text, .is_words = true};
}

struct value
value_format(struct arena *arena, const char *format, ...)
{
	struct text text = {0};
	struct value value;
	va_list arguments;

	va_start(arguments, format);
	text_add_list(&text, format, arguments);
	va_end(arguments);
	value = value_text(arena_text(arena, text_string(&text)));
	text_free(&text);
	return value;
}

void
value_add(struct arena *arena, struct value *parent, const char *key, struct value item)
{
	/* Spare room belongs to the first of those that share it to add an item. */
	if (parent->at == NULL || parent->count >= parent->capacity ||
	    parent->at[parent->count].kind != VALUE_NULL) {
		struct value *old = parent->at;

		parent->capacity = 2 * parent->count + 2;
		parent->at = arena_new(arena, parent->capacity, sizeof(item));
		if (old != NULL)
			memcpy(parent->at, old, parent->count * sizeof(item));
	}
	item.key = key;
	parent->at[parent->count++] = item;
}

static const struct value *
find_key(const struct value *map, const char *key, size_t length)
{
	if (map == NULL || map->kind != VALUE_MAP)
		return NULL;
	EACH (item, *map)
		if (strncmp(item->key, key, length) == 0 && item->key[length] == '\0')
			return item;
	return NULL;
}

const struct value *
value_get(const struct value *map, const char *key)
{
	return find_key(map, key, strlen(key));
}

const struct value *
value_find(const struct value *map, const char *path)
{
	for (;;) {
		const size_t length = strcspn(path, ".");

		map = find_key(map, path, length);
		if (path[length] == '\0')
			return map;
		path += length + 1;
	}
}

struct value
value_nest(struct arena *arena, const char *path, struct value leaf)
{
	char *keys = arena_text(arena, path);

	for (;;) {
		struct value map = {.kind = VALUE_MAP, .origin = leaf.origin};
		char *dot = strrchr(keys, '.');

		value_add(arena, &map, dot != NULL ? dot + 1 : keys, leaf);
		if (dot == NULL)
			return map;
		*dot = '\0';
		leaf = map;
	}
}

/* key's item in a map with room to spare, added as a null if need be. seen indexes the map. */
static struct value *
item_for(struct hash *seen, struct value *map, const char *key)
{
	for (uint64_t digest = hash_digest(0, key, strlen(key));; digest++) {
		uint32_t *index = hash_at(seen, digest);

		if (*index == 0) {
			map->at[map->count++].key = key;
			*index = (uint32_t)map->count;
		}
		if (strcmp(map->at[*index - 1].key, key) == 0)
			return &map->at[*index - 1];
	}
}

static bool
holds_null(const struct value *value)
{
	if (value->kind == VALUE_MAP)
		EACH (item, *value)
			if (holds_null(item))
				return true;
	return value->kind == VALUE_NULL;
}

struct value
value_merge(struct arena *arena, const struct value *under, const struct value *over)
{
	static const struct value nothing = {.kind = VALUE_MAP};
	struct value merged = {.kind = VALUE_MAP, .key = over->key, .origin = over->origin};
	struct hash seen = {0};
	size_t kept = 0;

	if (under == NULL || under->kind != VALUE_MAP)
		under = &nothing;
	if (over->kind != VALUE_MAP || (under->count == 0 && !holds_null(over)))
		return *over;
	/* So that a map which grows a key at a time is not copied each time. */
	if (over->count == 1 && !holds_null(over) && !holds_null(under) &&
	    value_get(under, over->at->key) == NULL) {
		merged = (struct value){.kind = VALUE_MAP,
					.key = over->key,
					.at = under->at,
					.count = under->count,
					.capacity = under->capacity,
					.origin = over->origin};
		value_add(arena, &merged, over->at->key, *over->at);
		return merged;
	}
	merged.at = arena_new(arena, under->count + over->count, sizeof(*merged.at));
	EACH (item, *under)
		*item_for(&seen, &merged, item->key) = *item;
	EACH (item, *over) {
		struct value *own = item_for(&seen, &merged, item->key);

		*own = value_merge(arena, own, item);
	}
	hash_free(&seen);
	EACH (item, merged)
		if (item->kind != VALUE_NULL)
			merged.at[kept++] = *item;
	merged.capacity = merged.count = kept;
	return merged;
}

struct value
value_changes(struct arena *arena, const struct value *old, const struct value *new)
{
	struct value changes = {.kind = VALUE_MAP, .origin = new->origin};

	if (old == NULL || old->kind != VALUE_MAP || new->kind != VALUE_MAP)
		return *new;
	EACH (item, *new)
		if (!value_equal(value_get(old, item->key), item))
			value_add(arena, &changes, item->key,
				  value_changes(arena, value_get(old, item->key), item));
	EACH (item, *old)
		if (value_get(new, item->key) == NULL)
			value_add(arena, &changes, item->key, (struct value){.kind = VALUE_NULL});
	return changes;
}

bool
value_equal(const struct value *a, const struct value *b)
{
	if (a == NULL || b == NULL)
		return a == b;
	if (a->kind != b->kind || a->count != b->count)
		return false;
	if (a->kind == VALUE_TEXT)
		return strcmp(a->text, b->text) == 0;
	for (size_t i = 0; a->at != b->at && i < a->count; i++) {
		const struct value *twin = &b->at[i];

		if (a->kind == VALUE_MAP && strcmp(a->at[i].key, twin->key) != 0)
			twin = value_get(b, a->at[i].key);
		if (!value_equal(&a->at[i], twin))
			return false;
	}
	return true;
}

bool
value_extends(const struct value *list, const struct value *start)
{
	struct value head;

	if (start == NULL || start->count == 0)
		return true;
	if (list == NULL || list->count < start->count)
		return false;
	head = *list;
	head.count = start->count;
	return value_equal(start, &head);
}

static const char *
copy_text(struct arena *arena, const char *text)
{
	return text != NULL ? arena_text(arena, text) : NULL;
}

struct value
value_copy(struct arena *arena, const struct value *value)
{
	struct value copy = *value;

	copy.key = copy_text(arena, value->key);
	copy.text = copy_text(arena, value->text);
	copy.origin.file = copy_text(arena, value->origin.file);
	copy.at = value->count > 0 ? arena_new(arena, value->count, sizeof(*copy.at)) : NULL;
	copy.capacity = value->count;
	for (size_t i = 0; i < value->count; i++)
		copy.at[i] = value_copy(arena, &value->at[i]);
	return copy;
}
