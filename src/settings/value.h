/*
 * value.h - a tree of text, as any settings or plan file holds.
 *
 * Values live in an arena and do not change once built, so trees share their
 * branches and keeping an old one costs a pointer.
 */
#ifndef SETTINGS_VALUE_H
#define SETTINGS_VALUE_H

#include <stdbool.h>

#include "base/arena.h"
#include "base/error.h"

enum value_kind {
	VALUE_NULL,
	VALUE_TEXT,
	VALUE_LIST,
	VALUE_MAP,
};

struct value {
	enum value_kind kind;
	bool is_path; /* text names a file, from the root */
	bool is_words; /* text is not to be taken for a number or a flag */
	const char *key; /* in the map that holds this value */
	const char *text;
	struct value *at; /* the items of a list or map */
	size_t count, capacity;
	struct origin origin;
};

/* Borrows text. */
struct value value_text(const char *text);
struct value value_words(const char *text);
struct value value_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds to a list (with no key) or a map. Copies of parent keep the items that they had. */
void value_add(struct arena *arena, struct value *parent, const char *key, struct value item);

/* NULL if absent, or if map is NULL or not a map. */
const struct value *value_get(const struct value *map, const char *key);
/* Likewise for "a.b.c". */
const struct value *value_find(const struct value *map, const char *path);

/* Turns "a.b" and leaf into {a: {b: leaf}}. */
struct value value_nest(struct arena *arena, const char *path, struct value leaf);

/* Maps merge key by key, a null removes its key, and the rest replaces. */
struct value value_merge(struct arena *arena, const struct value *under, const struct value *over);

/* What to merge over old, or over anything like it, to make the same changes. */
struct value value_changes(struct arena *arena, const struct value *old, const struct value *new);

/* One that shares nothing with it. */
struct value value_copy(struct arena *arena, const struct value *value);

/* Either may be NULL. */
bool value_equal(const struct value *a, const struct value *b);
/* Whether a list begins with all the items of another. Either may be NULL. */
bool value_extends(const struct value *list, const struct value *start);

#endif
