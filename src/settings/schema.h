/* schema.h - tables that say how a tree of text becomes a typed struct. */
#ifndef SETTINGS_SCHEMA_H
#define SETTINGS_SCHEMA_H

#include "base/memory.h"
#include "base/point.h"
#include "base/quantity.h"
#include "base/text.h"
#include "settings/value.h"

/* Each names the C type that it fills, and what that holds when unset. */
enum setting_type {
	SETTING_FLAG, /* bool */
	SETTING_INTEGER, /* int */
	SETTING_NUMBER, /* double; NaN */
	SETTING_AMOUNT, /* struct amount; NaN */
	SETTING_CHOICE, /* an enum that follows words; -1 */
	SETTING_TEXT, /* const char *; NULL */
	SETTING_PATH, /* const char *; NULL */
	SETTING_POINT, /* struct point; POINT_NONE */
	SETTING_RECORD, /* a struct that starts with a struct entry */
	SETTING_TREE, /* const struct value *, unchecked; NULL */
};

enum setting_shape {
	SHAPE_ONE,
	SHAPE_LIST, /* a LIST, written as one */
	SHAPE_NAMED, /* a LIST of records, written as a map */
};

/* A quantity, or a word in its place such as "auto". */
struct amount {
	struct quantity quantity;
	int word; /* its index in the row's words, or AMOUNT_NUMBER */
};

enum { AMOUNT_NUMBER = -1 };

struct entry {
	bool given;
	const char *name; /* its key, in a SHAPE_NAMED setting */
	struct origin origin;
};

struct setting {
	const char *key; /* dots make groups */
	size_t offset;
	enum setting_type type;
	enum setting_shape shape;
	enum dimension dimension;
	bool required;
	bool bare; /* a list of one is written as that one */
	bool verbatim; /* as KEY=VALUE, it needs no quotes where YAML would */
	double least, most;
	double step; /* in the tuning panel, which leaves out rows with none */
	const char *fallback; /* the default; a list's has commas */
	const char *const *words; /* ends with NULL */
	const struct schema *record;
	size_t exactly; /* the length that a list must have, or 0 for any */
	const char *help;
};

struct schema {
	const struct setting *rows;
	size_t count;
	size_t size; /* of the struct */
	bool shorthand; /* anything but a map is the value of the first row */
	bool unfolds; /* and is made a map as it is checked */
};

#define SCHEMA(type, table) .rows = (table), .count = COUNT_OF(table), .size = sizeof(type)

/*
 * Refuses unknown keys and misshapen values. Spells keys as the table does,
 * unfolds dotted ones, and takes paths as relative to folder.
 */
int schema_check(struct arena *arena, const struct schema *schema, const struct value *tree,
		 const char *folder, struct value *checked, struct error *err);

/* A tree, and the record that was decoded from it. Zeroed, there is none. */
struct decoded {
	const struct value *tree;
	const void *record;
};

/*
 * Fills record, defaults included, from a checked tree or a merge of them. Where the tree shares a
 * list with an earlier one, or has only added to it, the records share it too.
 */
int schema_decode(struct arena *arena, const struct schema *schema, const struct value *checked,
		  struct decoded earlier, void *record, struct error *err);

/* A checked tree in the table's order, with the defaults written out. */
struct value schema_complete(struct arena *arena, const struct schema *schema,
			     const struct value *checked);

/* A row's default as a tree, which is VALUE_NULL where it has none. */
struct value schema_default(struct arena *arena, const struct setting *row);

/* The row for a dotted key, or NULL. */
const struct setting *schema_find(const struct schema *schema, const char *key);

typedef void setting_visitor(void *context, const char *key, const struct setting *row);

/* Visits every row that a dotted key can name. */
void schema_visit(const struct schema *schema, setting_visitor *visit, void *context);

/* The ways to write a flag: a false one, then a true one, and so on. */
extern const char *const flag_spellings[];

#endif
