#include "maps/tiled_file.h"

#include "base/limits.h"
#include "io/file.h"
#include "io/xml.h"
#include "settings/schema.h"

enum { DEEPEST = 64 };

/* The list that each element joins, in the one that holds it. */
static const struct {
	const char *element, *list, *type;
} lists[] = {
	{"tileset", "tilesets", NULL},
	{"tile", "tiles", NULL},
	{"property", "properties", NULL},
	{"chunk", "chunks", NULL},
	{"object", "objects", NULL},
	{"layer", "layers", "tilelayer"},
	{"objectgroup", "layers", "objectgroup"},
	{"group", "layers", "group"},
};

struct conversion {
	struct xml_reader reader;
	json_t *root, *open[DEEPEST];
	int depth;
	int data_depth; /* that of the data element that is open, or 0 */
	struct text letters; /* since the last tag */
};

static json_t *
list_in(json_t *object, const char *key)
{
	if (!json_is_array(json_object_get(object, key)))
		json_object_set_new(object, key, json_array());
	return json_object_get(object, key);
}

/* The attributes of data, and the items of properties, belong to the element round them. */
static json_t *
place_element(json_t *parent, const char *name)
{
	json_t *element;

	if (strcmp(name, "data") == 0 || strcmp(name, "properties") == 0)
		return parent;
	element = json_object();
	for (size_t i = 0; i < COUNT_OF(lists); i++) {
		if (strcmp(name, lists[i].element) != 0)
			continue;
		if (lists[i].type != NULL)
			json_object_set_new(element, "type", json_string(lists[i].type));
		json_array_append_new(list_in(parent, lists[i].list), element);
		return element;
	}
	json_array_append_new(list_in(parent, name), element);
	return element;
}

static void
on_start(void *context, const char *name, const char **attributes)
{
	struct conversion *conversion = context;
	json_t *parent = conversion->depth > 0 ? conversion->open[conversion->depth - 1] : NULL,
	       *element;
	const char *gid = xml_attribute(attributes, "gid");
	double number = 0;

	conversion->letters.count = 0;
	if (conversion->depth == DEEPEST) {
		xml_stop(&conversion->reader, "its elements are nested too deeply");
		return;
	}
	if (conversion->data_depth > 0 && strcmp(name, "tile") == 0) {
		json_array_append_new(
			list_in(parent, "data"),
			json_real(*gid == '\0' || number_take(&gid, &number) ? number : -1));
		conversion->open[conversion->depth++] = parent;
		return;
	}
	element = parent != NULL ? place_element(parent, name) : conversion->root;
	for (; *attributes != NULL; attributes += 2)
		json_object_set_new(element, attributes[0], json_string(attributes[1]));
	conversion->open[conversion->depth++] = element;
	if (strcmp(name, "data") == 0)
		conversion->data_depth = conversion->depth;
}

static void
on_text(void *context, const char *bytes, int count)
{
	struct conversion *conversion = context;

	if (conversion->data_depth > 0)
		text_add_bytes(&conversion->letters, bytes, (size_t)count);
}

static void
on_end(void *context, const char *name)
{
	struct conversion *conversion = context;
	const struct text *letters = &conversion->letters;

	(void)name;
	if (conversion->reader.stopped)
		return;
	if (letters->count > 0 && strspn(letters->at, " \t\r\n") < letters->count)
		json_object_set_new(conversion->open[conversion->depth - 1], "data",
				    json_stringn_nocheck(letters->at, letters->count));
	conversion->letters.count = 0;
	if (conversion->depth-- == conversion->data_depth)
		conversion->data_depth = 0;
}

static size_t
read_text(void *cursor, void *buffer, size_t count)
{
	const char **text = cursor;

	count = strnlen(*text, count);
	memcpy(buffer, *text, count);
	*text += count;
	return count;
}

static int
convert(const char *text, const char *path, json_t **out, struct error *err)
{
	struct conversion conversion = {.root = json_object()};
	const int rc = xml_read(&conversion.reader,
				(struct xml_input){path, read_text, &text, "UTF-8"},
				(struct xml_handlers){on_start, on_end, on_text, &conversion}, err);

	text_free(&conversion.letters);
	*out = conversion.root;
	return rc;
}

int
tiled_file_read(const char *path, json_t **out, struct error *err)
{
	struct text text = {0};
	json_error_t fault;
	const char *start;
	int rc = file_read_text(path, (size_t)fmin(LIMIT_MAP_CELLS, memory_available() / 40), &text,
				err);

	*out = NULL;
	start = text_string(&text) + strspn(text_string(&text), " \t\r\n");
	if (rc == 0 && *start == '<')
		rc = convert(start, path, out, err);
	else if (rc == 0 && (*out = json_loads(text_string(&text), 0, &fault)) == NULL)
		rc = error_at(err, ((struct origin){path, int_max(fault.line, 0)}),
			      "%s; save it again from Tiled", fault.text);
	text_free(&text);
	return rc;
}

const char *
tiled_text(const json_t *object, const char *key)
{
	const char *text = json_string_value(json_object_get(object, key));

	return text != NULL ? text : "";
}

double
tiled_number(const json_t *object, const char *key, double absent)
{
	const json_t *member = json_object_get(object, key);
	const char *text = tiled_text(object, key);
	const int flag = word_index(flag_spellings, text);
	double number;

	if (member == NULL)
		return absent;
	if (json_is_number(member) || json_is_boolean(member))
		return json_number_value(member) + json_is_true(member);
	if (flag >= 0)
		return flag % 2;
	return number_take(&text, &number) && *text == '\0' ? number : NAN;
}
