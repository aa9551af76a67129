/* schema.c - walking a schema, and checking a tree's keys against it. */
#include "settings/schema.h"

#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"

enum { LONGEST_KEY = 160 };

struct checker {
	struct arena *arena;
	const char *folder;
	struct error *err;
};

static void
visit_rows(const struct schema *schema, const char *prefix, setting_visitor *visit, void *context)
{
	for (size_t i = 0; i < schema->count; i++) {
		const struct setting *row = &schema->rows[i];
		char key[LONGEST_KEY];

		snprintf(key, sizeof(key), "%s%s%s", prefix, *prefix != '\0' ? "." : "", row->key);
		visit(context, key, row);
		if (row->type == SETTING_RECORD && row->shape == SHAPE_ONE)
			visit_rows(row->record, key, visit, context);
	}
}

void
schema_visit(const struct schema *schema, setting_visitor *visit, void *context)
{
	visit_rows(schema, "", visit, context);
}

const struct setting *
schema_find(const struct schema *schema, const char *key)
{
	for (size_t i = 0; i < schema->count; i++) {
		const struct setting *row = &schema->rows[i];
		const char *rest;

		if (!text_starts(key, row->key))
			continue;
		rest = key + strlen(row->key);
		if (*rest == '\0')
			return row;
		if (*rest != '.' || row->type != SETTING_RECORD)
			continue;
		if (row->shape == SHAPE_NAMED)
			rest = strchr(rest + 1, '.');
		return rest != NULL ? schema_find(row->record, rest + 1) : &row->record->rows[0];
	}
	return NULL;
}

/* Offers a key, and each group above it, as what the user meant. */
static void
consider_key(void *spelling, const char *key, const struct setting *row)
{
	char group[LONGEST_KEY];
	char *dot;

	(void)row;
	snprintf(group, sizeof(group), "%s", key);
	do {
		spelling_consider(spelling, group);
		dot = strrchr(group, '.');
		if (dot != NULL)
			*dot = '\0';
	} while (dot != NULL);
}

static int
unknown_key(const struct checker *checker, const struct schema *schema, const char *key,
	    struct origin origin)
{
	struct spelling spelling = {.typed = key};
	const char *last = strrchr(key, '.');
	const char *word = last != NULL ? last + 1 : key;

	if (*word >= '0' && *word <= '9')
		return error_at(checker->err, origin,
				"stray \"%s\" after a comma; write decimals with a point, and "
				"points in quotes",
				word);
	schema_visit(schema, consider_key, &spelling);
	return error_at(checker->err, origin, "unknown key %s; the nearest is %s", key,
			spelling.nearest);
}

static int check_row(const struct checker *checker, const struct setting *row,
		     const struct value *value, struct value *out);

/* Adds the items of map, which lies under prefix, to *out. */
static int check_group(const struct checker *checker, const struct schema *schema,
		       const char *prefix, const struct value *map, struct value *out);

/* Like value_merge(), but a null stays, to remove a key from a lower layer, and a repeat fails. */
static int
graft(const struct checker *checker, struct value *tree, const char *key, struct value leaf)
{
	const struct value *old = value_get(tree, key);

	if (old == NULL) {
		value_add(checker->arena, tree, key, leaf);
		return 0;
	}
	if (old->kind != VALUE_MAP || leaf.kind != VALUE_MAP)
		return error_at(checker->err, leaf.origin, "%s is already set on line %d; keep one",
				key, old->origin.line);
	EACH (item, leaf)
		if (graft(checker, &tree->at[old - tree->at], item->key, *item) < 0)
			return -1;
	return 0;
}

static int
check_item(const struct checker *checker, const struct schema *schema, const char *key,
	   const struct value *item, struct value *out)
{
	const size_t length = strlen(key);

	for (size_t i = 0; i < schema->count; i++) {
		const struct setting *row = &schema->rows[i];
		const size_t own = strlen(row->key);
		struct value leaf = *item;

		if (text_starts(row->key, key) && row->key[length] == '.') {
			if (item->kind == VALUE_MAP)
				return check_group(checker, schema, key, item, out);
			if (item->kind == VALUE_NULL)
				return 0;
			return error_at(checker->err, item->origin,
					"%s holds further keys, such as %s", key, row->key);
		}
		if (!text_starts(key, row->key) || (key[own] != '\0' && key[own] != '.'))
			continue;
		if (key[own] == '.')
			leaf = value_nest(checker->arena, key + own + 1, leaf);
		if (check_row(checker, row, &leaf, &leaf) < 0)
			return -1;
		leaf = value_nest(checker->arena, row->key, leaf);
		return graft(checker, out, leaf.at->key, *leaf.at);
	}
	return unknown_key(checker, schema, key, item->origin);
}

static int
check_group(const struct checker *checker, const struct schema *schema, const char *prefix,
	    const struct value *map, struct value *out)
{
	EACH (item, *map) {
		const char *key = arena_format(checker->arena, "%s%s%s", prefix,
					       *prefix != '\0' ? "." : "", item->key);

		if (check_item(checker, schema, key, item, out) < 0)
			return -1;
	}
	return 0;
}

static int
check_record(const struct checker *checker, const struct setting *row, struct value value,
	     struct value *out)
{
	const struct schema *record = row->record;

	if (value.kind != VALUE_MAP) {
		if (!record->shorthand)
			return error_at(checker->err, value.origin,
					"%s wants keys and values, such as {%s: ...}", row->key,
					record->rows[0].key);
		if (!record->unfolds)
			return check_row(checker, &record->rows[0], &value, out);
		/* Unfolded, so that a later layer can add to it. */
		value = value_nest(checker->arena, record->rows[0].key, value);
	}
	*out = (struct value){.kind = VALUE_MAP, .origin = value.origin};
	return check_group(checker, record, "", &value, out);
}

static int
check_one(const struct checker *checker, const struct setting *row, struct value value,
	  struct value *out)
{
	*out = value;
	if (row->type == SETTING_TREE)
		return 0;
	if (row->type == SETTING_RECORD)
		return check_record(checker, row, value, out);
	if (value.kind != VALUE_TEXT)
		return error_at(checker->err, value.origin, "%s wants a single value%s", row->key,
				row->type == SETTING_POINT ? ", in quotes, such as \"120,45\""
							   : "");
	if (!text_is_plain(value.text))
		return error_at(checker->err, value.origin,
				"%s holds a control character; remove it", row->key);
	out->is_words = row->type == SETTING_TEXT || row->type == SETTING_POINT;
	out->is_path = row->type == SETTING_PATH;
	if (out->is_path)
		out->text = path_resolve(checker->arena, checker->folder, value.text);
	return 0;
}

/* Definitions are looked up in any case, so they must merge in any case too. */
static const char *
name_of(const struct checker *checker, const struct setting *row, const struct value *item)
{
	char *name;

	if (!text_starts(row->key, "define.") && !text_same(row->key, "skills"))
		return item->key;
	name = arena_format(checker->arena, "%s", item->key);
	for (char *letter = name; *letter != '\0'; letter++)
		if (*letter >= 'A' && *letter <= 'Z')
			*letter += 'a' - 'A';
	return name;
}

static int
check_row(const struct checker *checker, const struct setting *row, const struct value *value,
	  struct value *out)
{
	const bool named = row->shape == SHAPE_NAMED;
	struct value items = *value;

	if (value->kind == VALUE_NULL) {
		*out = *value;
		return 0;
	}
	if (row->bare && value->kind == VALUE_LIST && value->count == 1)
		return check_one(checker, row, *value->at, out);
	if (row->shape == SHAPE_ONE || (row->bare && value->kind != VALUE_LIST))
		return check_one(checker, row, *value, out);
	if (named && value->kind != VALUE_MAP)
		return error_at(checker->err, value->origin,
				"%s wants names and values, such as {name: ...}", row->key);
	if (!named && value->kind != VALUE_LIST) {
		items = (struct value){.kind = VALUE_LIST, .origin = value->origin};
		value_add(checker->arena, &items, NULL, *value);
	}
	if (items.count > LIMIT_LIST)
		return error_at(checker->err, items.origin, "%s has %zu items; the limit is %d",
				row->key, items.count, LIMIT_LIST);
	*out = (struct value){.kind = items.kind, .origin = items.origin};
	EACH (item, items) {
		struct value checked = *item;

		if (named && !text_is_plain(item->key))
			return error_at(checker->err, item->origin,
					"a name in %s holds a control character; remove it",
					row->key);
		if ((!named || item->kind != VALUE_NULL) &&
		    check_one(checker, row, *item, &checked) < 0)
			return -1;
		value_add(checker->arena, out, named ? name_of(checker, row, item) : NULL, checked);
	}
	return 0;
}

int
schema_check(struct arena *arena, const struct schema *schema, const struct value *tree,
	     const char *folder, struct value *checked, struct error *err)
{
	const struct checker checker = {arena, folder, err};
	const struct value given = *tree;

	*checked = (struct value){.kind = VALUE_MAP, .origin = given.origin};
	if (given.kind == VALUE_NULL)
		return 0;
	if (given.kind != VALUE_MAP)
		return error_at(err, given.origin, "expected lines such as \"key: value\"");
	return check_group(&checker, schema, "", &given, checked);
}

struct value
schema_default(struct arena *arena, const struct setting *row)
{
	struct value list = {.kind = VALUE_LIST};
	char *rest;

	if (row->fallback == NULL)
		return (struct value){.kind = VALUE_NULL};
	if (row->type == SETTING_RECORD && *row->fallback == '\0')
		return (struct value){.kind = VALUE_MAP};
	if (row->shape == SHAPE_ONE)
		return value_text(row->fallback);
	for (char *item = strtok_r(arena_text(arena, row->fallback), ", ", &rest); item != NULL;
	     item = strtok_r(NULL, ", ", &rest))
		value_add(arena, &list, NULL, value_text(item));
	return list;
}

struct value
schema_complete(struct arena *arena, const struct schema *schema, const struct value *checked)
{
	struct value all = {.kind = VALUE_MAP};

	for (size_t i = 0; i < schema->count; i++) {
		const struct setting *row = &schema->rows[i];
		const struct value *given = value_find(checked, row->key);
		struct value value;

		if (given == NULL && row->fallback == NULL)
			continue;
		value = given != NULL ? *given : schema_default(arena, row);
		if (row->type == SETTING_RECORD && row->shape == SHAPE_ONE &&
		    value.kind == VALUE_MAP)
			value = schema_complete(arena, row->record, &value);
		value = value_nest(arena, row->key, value);
		all = value_merge(arena, &all, &value);
	}
	return all;
}
