/* settings.c - every row of settings_schema, and of the records within it. */
#include <stdio.h>
#include <stdlib.h>

#include "reference.h"
#include "settings/settings.h"

/* A bound this large only guards the arithmetic, and is not worth printing. */
#define UNBOUNDED 1e6

struct listed {
	const struct schema *record;
	const char *key;
};

struct listing {
	enum markup markup;
	struct arena arena;
	ARRAY(struct listed) records; /* each is spelt out only once */
};

static const char *
noun_for(const struct setting *row)
{
	static const char *const types[] = {
		[SETTING_FLAG] = "flag",     [SETTING_INTEGER] = "integer",
		[SETTING_TEXT] = "text",     [SETTING_PATH] = "file",
		[SETTING_POINT] = "point",   [SETTING_RECORD] = "mapping",
		[SETTING_TREE] = "any YAML",
	};
	static const char *const dimensions[] = {
		[DIMENSION_NONE] = "number",
		[DIMENSION_LENGTH] = "length",
		[DIMENSION_REACH] = "reach",
		[DIMENSION_HEIGHT] = "height",
		[DIMENSION_ANGLE] = "angle",
		[DIMENSION_SPEED] = "speed",
		[DIMENSION_TIME] = "time",
		[DIMENSION_DURATION] = "duration",
		[DIMENSION_BUDGET] = "number, duration",
	};

	return row->type == SETTING_NUMBER || row->type == SETTING_AMOUNT
		       ? dimensions[row->dimension]
		       : types[row->type];
}

static void
add_bounds(struct text *text, const struct setting *row)
{
	if (row->least >= row->most || row->most >= UNBOUNDED || row->dimension == DIMENSION_SPEED)
		return;
	text_add(text, " from %s to %s",
		 quantity_label((struct quantity){.value = row->least}, row->dimension).text,
		 quantity_label((struct quantity){.value = row->most}, row->dimension).text);
}

/* like is the key of an earlier row that holds the same record, or NULL. */
static void
add_value(struct text *text, const struct setting *row, const char *like)
{
	const bool is_choice = row->type == SETTING_CHOICE;

	if (row->shape == SHAPE_LIST && row->exactly > 0)
		text_add(text, "list of %zu: ", row->exactly);
	else if (row->shape == SHAPE_LIST)
		text_add(text, "list: ");
	if (like != NULL)
		text_add(text, "as `%s`", like);
	else if (!is_choice)
		text_add(text, "%s", noun_for(row));
	add_bounds(text, row);
	for (const char *const *word = row->words; word != NULL && *word != NULL; word++)
		text_add(text, "%s`%s`", is_choice && word == row->words ? "" : ", ", *word);
	if (like == NULL && row->record != NULL && row->record->shorthand)
		text_add(text, ", or its `%s` alone", row->record->rows->key);
}

static const char *
default_of(struct listing *listing, const struct setting *row)
{
	if (row->required)
		return "required";
	if (row->fallback == NULL || *row->fallback == '\0')
		return "";
	return arena_format(&listing->arena, row->shape == SHAPE_LIST ? "%s`[%s]`" : "%s`%s`",
			    listing->markup == MARKUP_ROFF ? "default " : "", row->fallback);
}

static const char *
listed_as(const struct listing *listing, const struct schema *record)
{
	EACH (listed, listing->records)
		if (listed->record == record)
			return listed->key;
	return NULL;
}

static void list_rows(struct listing *listing, const struct schema *schema, const char *prefix);

static void
list_row(struct listing *listing, const struct setting *row, const char *prefix)
{
	struct arena *arena = &listing->arena;
	const char *key = arena_format(arena, "%s%s%s", prefix, row->key,
				       row->shape == SHAPE_NAMED ? ".NAME" : "");
	/* A record of one shorthand row is only ever written as that row's value. */
	const struct setting *shown = row->record != NULL && row->record->shorthand &&
						      row->record->count == 1
					      ? row->record->rows
					      : row;
	const char *like = listed_as(listing, shown->record);
	struct text value = {0};

	add_value(&value, shown, like);
	table_add(listing->markup, (struct row){{arena_format(arena, "`%s`", key), value.at,
						 default_of(listing, row), row->help}});
	text_free(&value);
	if (shown->record == NULL || like != NULL)
		return;
	if (shown->shape == SHAPE_LIST)
		key = arena_format(arena, "%s[]", key);
	ARRAY_PUSH(listing->records, (struct listed){shown->record, key});
	list_rows(listing, shown->record, arena_format(arena, "%s.", key));
}

static void
list_rows(struct listing *listing, const struct schema *schema, const char *prefix)
{
	for (size_t i = 0; i < schema->count; i++)
		list_row(listing, &schema->rows[i], prefix);
}

void
print_settings(enum markup markup)
{
	struct listing listing = {.markup = markup};

	table_begin(markup, NULL, (struct row){{"Key", "Value", "Default", "Meaning"}});
	list_rows(&listing, &settings_schema, "");
	free(listing.records.at);
	arena_free(&listing.arena);
}

/* The key, and either FILE or the words that its value may be. */
static void
add_bash_key(void *context, const char *key, const struct setting *row)
{
	(void)context;
	if (row->shape == SHAPE_ONE && row->record != NULL && row->record->shorthand)
		row = row->record->rows;
	printf("\t\t[%s]='", key);
	if (row->type == SETTING_FLAG || row->type == SETTING_PATH)
		printf(row->type == SETTING_FLAG ? "true false" : "FILE");
	for (const char *const *word = row->words; word != NULL && *word != NULL; word++)
		printf("%s%s", word == row->words ? "" : " ", *word);
	printf("'\n");
}

void
print_bash_settings(void)
{
	printf("\tlocal -A settings=(\n");
	schema_visit(&settings_schema, add_bash_key, NULL);
	printf("\t)\n");
}
