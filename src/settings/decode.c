/* decode.c - filling a struct from a checked tree. */
#include <stdio.h>
#include <string.h>

#include "settings/schema.h"

const char *const flag_spellings[] = {"false", "true", "no", "yes", "off", "on", NULL};

/* Every LIST has this layout. */
struct any_list {
	char *at;
	size_t count;
};

struct decoder {
	struct arena *arena;
	struct error *err;
};

static size_t
size_of(const struct setting *row)
{
	static const size_t sizes[] = {
		[SETTING_FLAG] = sizeof(bool),
		[SETTING_INTEGER] = sizeof(int),
		[SETTING_NUMBER] = sizeof(double),
		[SETTING_AMOUNT] = sizeof(struct amount),
		[SETTING_CHOICE] = sizeof(int),
		[SETTING_TEXT] = sizeof(const char *),
		[SETTING_PATH] = sizeof(const char *),
		[SETTING_POINT] = sizeof(struct point),
		[SETTING_TREE] = sizeof(const struct value *),
	};

	return row->type == SETTING_RECORD ? row->record->size : sizes[row->type];
}

static int
decode_flag(const char *text, bool *flag, struct error *err)
{

	const int index = word_index(flag_spellings, text);

	*flag = index % 2 == 1;
	return index < 0 ? error_set(err, "\"%.*s\" is not true or false", CLIPPED(text, 60)) : 0;
}

/* Every integer is, so that it fits its type. */
static bool
is_bounded(const struct setting *row)
{
	return row->least < row->most || row->type == SETTING_INTEGER;
}

static int
decode_amount(const struct setting *row, const char *text, struct amount *amount, struct error *err)
{
	struct quantity *quantity = &amount->quantity;

	*amount = (struct amount){{.value = NAN}, word_index(row->words, text)};
	if (amount->word != AMOUNT_NUMBER)
		return 0;
	if (quantity_parse(text, row->dimension, quantity, err) < 0) {
		const struct error cause = *err;
		char lead[sizeof(cause.text) + 16];

		if (row->words == NULL)
			return -1;
		snprintf(lead, sizeof(lead), "%s; or write", cause.text);
		return not_a_word(row->words, lead, err);
	}
	if (is_bounded(row) && (quantity->value < row->least || quantity->value > row->most))
		return error_set(
			err, "%.*s is out of bounds; give from %s to %s", CLIPPED(text, 60),
			quantity_label((struct quantity){.value = row->least}, row->dimension).text,
			quantity_label((struct quantity){.value = row->most}, row->dimension).text);
	if (row->type == SETTING_INTEGER && quantity->value != floor(quantity->value))
		return error_set(err, "%.*s is not a whole number", CLIPPED(text, 60));
	return 0;
}

static int
decode_text(const struct setting *row, const struct value *value, void *out, struct error *err)
{
	struct amount amount;

	switch (row->type) {
	case SETTING_FLAG:
		return decode_flag(value->text, out, err);
	case SETTING_AMOUNT:
		return decode_amount(row, value->text, out, err);
	case SETTING_INTEGER:
	case SETTING_NUMBER:
		if (decode_amount(row, value->text, &amount, err) < 0)
			return -1;
		if (row->type == SETTING_INTEGER)
			*(int *)out = (int)amount.quantity.value;
		else
			*(double *)out = amount.quantity.value;
		return 0;
	case SETTING_CHOICE:
		*(int *)out = word_index(row->words, value->text);
		if (*(int *)out >= 0)
			return 0;
		return not_a_word(
			row->words,
			label_format("\"%.*s\" is not one of", CLIPPED(value->text, 20)).text, err);
	case SETTING_POINT:
		if (point_parse(value->text, out, err) < 0)
			return -1;
		((struct point *)out)->origin = value->origin;
		return 0;
	default:
		*(const char **)out = value->text;
		return 0;
	}
}

static int decode_rows(const struct decoder *decoder, const struct schema *schema, const char *name,
		       const struct value *tree, struct decoded earlier, void *record);

/* value may be NULL. name is the whole dotted key, for messages. */
static int
decode_one(const struct decoder *decoder, const struct setting *row, const char *name,
	   const struct value *value, void *out)
{
	if (row->type == SETTING_RECORD) {
		if (value != NULL)
			*(struct entry *)out = (struct entry){true, value->key, value->origin};
		return decode_rows(decoder, row->record, name, value, (struct decoded){0}, out);
	}
	if (row->type == SETTING_TREE) {
		*(const struct value **)out = value;
	} else if (value != NULL) {
		if (decode_text(row, value, out, decoder->err) < 0) {
			error_prepend(decoder->err, "%s", name);
			return error_locate(decoder->err, value->origin);
		}
	} else if (row->type == SETTING_NUMBER) {
		*(double *)out = NAN;
	} else if (row->type == SETTING_AMOUNT) {
		*(struct amount *)out = (struct amount){{.value = NAN}, AMOUNT_NUMBER};
	} else if (row->type == SETTING_CHOICE) {
		*(int *)out = -1;
	}
	return 0;
}

/*
 * A decoded list has as much room as its tree has. So if the earlier tree is the start of this one,
 * in the same memory, then its list can be the start of this one.
 */
static struct any_list
shared_start(const struct value *value, struct decoded earlier)
{
	struct any_list list = {0};

	if (earlier.tree != NULL && earlier.tree->at == value->at &&
	    earlier.tree->count <= value->count)
		memcpy(&list, earlier.record, sizeof(list));
	return list.count > 0 && list.count == earlier.tree->count ? list : (struct any_list){0};
}

static int
decode_list(const struct decoder *decoder, const struct setting *row, const char *name,
	    const struct value *value, struct decoded earlier, void *out)
{
	const size_t size = size_of(row);
	struct any_list list = shared_start(value, earlier);

	if (row->exactly > 0 && value->count != row->exactly)
		return error_at(decoder->err, value->origin, "%s wants a list of %zu, not %zu%s",
				name, row->exactly, value->count,
				row->type == SETTING_POINT ? "; put each point in quotes" : "");
	if (list.at == NULL)
		list.at = arena_new(decoder->arena,
				    value->capacity > value->count ? value->capacity : value->count,
				    size);
	for (size_t i = list.count; i < value->count; i++)
		if (value->at[i].kind != VALUE_NULL &&
		    decode_one(decoder, row, name, &value->at[i], list.at + size * list.count++) <
			    0)
			return -1;
	memcpy(out, &list, sizeof(list));
	return 0;
}

static struct decoded
earlier_row(struct decoded earlier, const struct setting *row)
{
	if (earlier.tree == NULL)
		return earlier;
	return (struct decoded){value_find(earlier.tree, row->key),
				(const char *)earlier.record + row->offset};
}

static int
decode_rows(const struct decoder *decoder, const struct schema *schema, const char *name,
	    const struct value *tree, struct decoded earlier, void *record)
{
	for (size_t i = 0; i < schema->count; i++) {
		const struct setting *row = &schema->rows[i];
		const bool alone = i == 0 && tree != NULL && tree->kind != VALUE_MAP;
		const struct value *value = alone ? tree : value_find(tree, row->key);
		const struct value fallback = schema_default(decoder->arena, row);
		void *out = (char *)record + row->offset;
		char key[160];
		int rc = 0;

		snprintf(key, sizeof(key), "%s%s%s", name, *name != '\0' && !alone ? "." : "",
			 alone ? "" : row->key);
		if (value == NULL || value->kind == VALUE_NULL)
			value = row->fallback != NULL ? &fallback : NULL;
		if (value == NULL && row->required && tree != NULL)
			return error_at(decoder->err, tree->origin, "%s is missing; add it", key);
		if (row->shape == SHAPE_ONE)
			rc = decode_one(decoder, row, key, value, out);
		else if (value != NULL && value->kind == VALUE_TEXT)
			rc = decode_list(
				decoder, row, key,
				&(struct value){.at = (struct value[]){*value}, .count = 1},
				(struct decoded){0}, out);
		else if (value != NULL)
			rc = decode_list(decoder, row, key, value, earlier_row(earlier, row), out);
		if (rc < 0)
			return -1;
	}
	return 0;
}

int
schema_decode(struct arena *arena, const struct schema *schema, const struct value *checked,
	      struct decoded earlier, void *record, struct error *err)
{
	const struct decoder decoder = {arena, err};

	memset(record, 0, schema->size);
	return decode_rows(&decoder, schema, "", checked, earlier, record);
}
