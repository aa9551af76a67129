/* yaml_read.c - building a tree from libyaml's events, within limits. */
#include <stdlib.h>
#include <yaml.h>

#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"
#include "io/file.h"
#include "io/yaml.h"

#define NO_BREAK_SPACE "\xc2\xa0"

/* A value, with its size and height once all its aliases are expanded. */
struct node {
	struct value value;
	size_t size;
	int height;
	const char *anchor;
};

struct reader {
	struct arena *arena;
	yaml_parser_t parser;
	yaml_event_t event;
	const char *text;
	struct origin origin;
	ARRAY(struct node) anchors;
	struct hash anchor_index;
	size_t values;
	struct error *err;
};

static struct origin
origin_at(const struct reader *reader, yaml_mark_t mark)
{
	return (struct origin){reader->origin.file,
			       reader->origin.line > 0 ? reader->origin.line + (int)mark.line : 0};
}

/* Of a character that it cannot take, libyaml gives only the offset. */
static yaml_mark_t
problem_mark(const struct reader *reader)
{
	yaml_mark_t mark = {0};

	if (reader->parser.error != YAML_READER_ERROR)
		return reader->parser.problem_mark;
	for (size_t i = 0; i < reader->parser.problem_offset && reader->text[i] != '\0'; i++)
		mark.line += reader->text[i] == '\n';
	return mark;
}

static int
advance(struct reader *reader)
{
	const yaml_parser_t *parser = &reader->parser;

	yaml_event_delete(&reader->event);
	if (yaml_parser_parse(&reader->parser, &reader->event) != 0)
		return 0;
	if (parser->error == YAML_MEMORY_ERROR)
		memory_exhausted();
	return error_at(reader->err, origin_at(reader, problem_mark(reader)),
			"this is not valid YAML: %s%s%s; %s", parser->problem,
			parser->context != NULL ? " " : "",
			parser->context != NULL ? parser->context : "",
			strstr(reader->text, NO_BREAK_SPACE) != NULL
				? "it has no-break spaces, so retype them as plain ones"
				: "check quotes, brackets and that indents are spaces");
}

static uint64_t
digest_of(const char *text)
{
	return hash_digest(0, text, strlen(text));
}

static int
read_scalar(struct reader *reader, struct node *node)
{
	const char *text = (const char *)reader->event.data.scalar.value;

	if (strlen(text) != reader->event.data.scalar.length)
		return error_at(reader->err, node->value.origin, "a value holds a NUL; remove it");
	node->value.text = arena_text(reader->arena, text);
	if (reader->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE ||
	    (*text != '\0' && strcmp(text, "~") != 0 && !text_same(text, "null")))
		node->value.kind = VALUE_TEXT;
	return 0;
}

static int
read_alias(struct reader *reader, struct node *node)
{
	const char *name = (const char *)reader->event.data.alias.anchor;
	const uint32_t index = hash_get(&reader->anchor_index, digest_of(name));

	if (index == 0)
		return error_at(reader->err, node->value.origin,
				"*%s is used before &%s is complete; define it earlier", name,
				name);
	*node = reader->anchors.at[index - 1];
	node->anchor = NULL;
	reader->values += node->size;
	return 0;
}

static int read_node(struct reader *reader, int depth, struct node *node);

static void
adopt(struct node *parent, const struct node *child)
{
	parent->size += child->size;
	parent->height = child->height >= parent->height ? child->height + 1 : parent->height;
}

static int
read_list(struct reader *reader, int depth, struct node *list)
{
	list->value.kind = VALUE_LIST;
	while (advance(reader) == 0) {
		struct node item;

		if (reader->event.type == YAML_SEQUENCE_END_EVENT)
			return 0;
		if (read_node(reader, depth + 1, &item) < 0)
			break;
		adopt(list, &item);
		value_add(reader->arena, &list->value, NULL, item.value);
	}
	return -1;
}

/* Takes from "<<" the keys that the map does not have itself. */
static int
merge_in(struct reader *reader, struct hash *keys, struct value *map, const struct value *other)
{
	if (other->kind == VALUE_TEXT)
		return error_at(reader->err, other->origin, "<< wants keys and values to merge");
	EACH (item, *other) {
		if (other->kind == VALUE_LIST && merge_in(reader, keys, map, item) < 0)
			return -1;
		if (other->kind == VALUE_MAP && (*hash_at(keys, digest_of(item->key)))++ == 0)
			value_add(reader->arena, map, item->key, *item);
	}
	return 0;
}

static int
read_pair(struct reader *reader, int depth, struct node *map, struct hash *keys,
	  struct value *merged)
{
	const bool bare = reader->event.type == YAML_SCALAR_EVENT &&
			  reader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
	struct node key, item;
	uint32_t *line;

	if (read_node(reader, depth + 1, &key) < 0 || advance(reader) < 0 ||
	    read_node(reader, depth + 1, &item) < 0)
		return -1;
	if (key.value.text == NULL)
		return error_at(reader->err, key.value.origin, "a key must be a single word");
	line = hash_at(keys, digest_of(key.value.text));
	if (*line != 0)
		return error_at(reader->err, key.value.origin,
				"%s is already set on line %u; keep one", key.value.text, *line);
	*line = (uint32_t)(key.value.origin.line > 0 ? key.value.origin.line : 1);
	item.value.origin = key.value.origin;
	adopt(map, &item);
	if (bare && strcmp(key.value.text, "<<") == 0)
		*merged = item.value;
	else
		value_add(reader->arena, &map->value, key.value.text, item.value);
	return 0;
}

static int
read_map(struct reader *reader, int depth, struct node *map)
{
	struct value merged = {0};
	struct hash keys = {0};
	int rc;

	map->value.kind = VALUE_MAP;
	while ((rc = advance(reader)) == 0 && reader->event.type != YAML_MAPPING_END_EVENT)
		if ((rc = read_pair(reader, depth, map, &keys, &merged)) < 0)
			break;
	if (rc == 0)
		rc = merge_in(reader, &keys, &map->value, &merged);
	hash_free(&keys);
	return rc;
}

static const yaml_char_t *
anchor_of(const yaml_event_t *event)
{
	if (event->type == YAML_SCALAR_EVENT)
		return event->data.scalar.anchor;
	if (event->type == YAML_SEQUENCE_START_EVENT)
		return event->data.sequence_start.anchor;
	return event->type == YAML_MAPPING_START_EVENT ? event->data.mapping_start.anchor : NULL;
}

static int
too_deep(const struct reader *reader, const struct node *node)
{
	return error_at(reader->err, node->value.origin,
			"values are nested more than %d deep, which is the limit",
			LIMIT_YAML_DEPTH);
}

static int
read_node(struct reader *reader, int depth, struct node *node)
{
	const yaml_event_type_t type = reader->event.type;
	const char *anchor = (const char *)anchor_of(&reader->event);
	int rc;

	*node = (struct node){
		.value.origin = origin_at(reader, reader->event.start_mark),
		.size = 1,
		.anchor = anchor != NULL ? arena_text(reader->arena, anchor) : NULL,
	};
	if (depth > LIMIT_YAML_DEPTH)
		return too_deep(reader, node);
	if (type == YAML_SCALAR_EVENT)
		rc = read_scalar(reader, node);
	else if (type == YAML_ALIAS_EVENT)
		rc = read_alias(reader, node);
	else if (type == YAML_SEQUENCE_START_EVENT)
		rc = read_list(reader, depth, node);
	else
		rc = read_map(reader, depth, node);
	if (rc < 0)
		return -1;
	if (depth + node->height > LIMIT_YAML_DEPTH)
		return too_deep(reader, node);
	if (++reader->values > LIMIT_YAML_VALUES)
		return error_at(
			reader->err, origin_at(reader, reader->event.start_mark),
			"with aliases expanded there are over %d values, which is the limit",
			LIMIT_YAML_VALUES);
	if (node->anchor != NULL) {
		ARRAY_PUSH(reader->anchors, *node);
		*hash_at(&reader->anchor_index,
			 digest_of(node->anchor)) = (uint32_t)reader->anchors.count;
	}
	return 0;
}

static int
read_stream(struct reader *reader, struct value *tree)
{
	while (advance(reader) == 0) {
		struct node root;

		if (reader->event.type == YAML_STREAM_END_EVENT)
			return 0;
		if (reader->event.type != YAML_DOCUMENT_START_EVENT)
			continue;
		if (advance(reader) < 0 || read_node(reader, 0, &root) < 0)
			break;
		if (root.value.kind != VALUE_NULL && tree->kind != VALUE_NULL)
			return error_at(reader->err, root.value.origin,
					"a second document begins here; remove the --- line");
		if (root.value.kind != VALUE_NULL)
			*tree = root.value;
	}
	return -1;
}

int
yaml_parse(struct arena *arena, const char *text, struct origin origin, struct value *tree,
	   struct error *err)
{
	struct reader reader = {.arena = arena, .text = text, .origin = origin, .err = err};
	int rc;

	*tree = (struct value){.origin = origin};
	if (yaml_parser_initialize(&reader.parser) == 0)
		memory_exhausted();
	yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, strlen(text));
	rc = read_stream(&reader, tree);
	yaml_event_delete(&reader.event);
	yaml_parser_delete(&reader.parser);
	free(reader.anchors.at);
	hash_free(&reader.anchor_index);
	return rc;
}

int
yaml_read(struct arena *arena, const char *path, struct value *tree, struct error *err)
{
	struct text text = {0};
	int rc = file_read_text(path, LIMIT_YAML_BYTES, &text, err);

	if (rc == 0)
		rc = yaml_parse(arena, text_string(&text),
				(struct origin){arena_text(arena, path), 1}, tree, err);
	text_free(&text);
	return rc;
}
