/* yaml_write.c - a tree as YAML that people can read and other programs cannot mistake. */
#include <yaml.h>

#include "base/memory.h"
#include "base/path.h"
#include "io/yaml.h"

struct writer {
	yaml_emitter_t emitter;
	const char *folder;
	struct arena arena;
};

static int
collect(void *text, unsigned char *bytes, size_t count)
{
	text_add_bytes(text, bytes, count);
	return 1;
}

/* Its text being valid UTF-8, an event can fail only for want of memory. */
static void
emit(struct writer *writer, int made, yaml_event_t *event)
{
	if (made == 0 || yaml_emitter_emit(&writer->emitter, event) == 0)
		memory_exhausted();
}

/* Whether some reader would take this for a null, a flag, a number or a time. */
static bool
needs_quotes(const char *text, bool is_words)
{
	static const char *const special[] = {"",   "~",  "null", "true", "false", "yes",
					      "no", "on", "off",  "=",	  "<<"};

	for (size_t i = 0; i < (is_words ? COUNT_OF(special) : 3); i++)
		if (text_same(text, special[i]))
			return true;
	return strchr(text, ':') != NULL || (is_words && strchr("0123456789+-.", *text) != NULL);
}

static void
emit_text(struct writer *writer, const char *text, bool is_words)
{
	char *plain = arena_text(&writer->arena, text);
	yaml_event_t event;

	text_disarm(plain);
	emit(writer,
	     yaml_scalar_event_initialize(&event, NULL, NULL, (yaml_char_t *)plain, -1, 1, 1,
					  needs_quotes(text, is_words)
						  ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
						  : YAML_ANY_SCALAR_STYLE),
	     &event);
}

static bool
fits_a_line(const struct value *value)
{
	size_t length = 0;

	EACH (item, *value) {
		if (item->kind != VALUE_TEXT)
			return false;
		length += strlen(item->text) + 2 +
			  (value->kind == VALUE_MAP ? strlen(item->key) + 2 : 0);
	}
	return length < 64;
}

static void
emit_value(struct writer *writer, const struct value *value)
{
	const bool flow = fits_a_line(value);
	yaml_event_t event;

	if (value->kind == VALUE_TEXT) {
		emit_text(writer,
			  value->is_path && writer->folder != NULL
				  ? path_relative(&writer->arena, writer->folder, value->text)
				  : value->text,
			  value->is_words || value->is_path);
	} else if (value->kind == VALUE_LIST) {
		emit(writer,
		     yaml_sequence_start_event_initialize(&event, NULL, NULL, 1,
							  flow ? YAML_FLOW_SEQUENCE_STYLE
							       : YAML_BLOCK_SEQUENCE_STYLE),
		     &event);
		EACH (item, *value)
			emit_value(writer, item);
		emit(writer, yaml_sequence_end_event_initialize(&event), &event);
	} else {
		emit(writer,
		     yaml_mapping_start_event_initialize(&event, NULL, NULL, 1,
							 flow ? YAML_FLOW_MAPPING_STYLE
							      : YAML_BLOCK_MAPPING_STYLE),
		     &event);
		EACH (item, *value) {
			if (item->kind == VALUE_NULL)
				continue;
			emit_text(writer, item->key, true);
			emit_value(writer, item);
		}
		emit(writer, yaml_mapping_end_event_initialize(&event), &event);
	}
}

void
yaml_format(const struct value *tree, const char *folder, struct text *out)
{
	struct writer writer = {.folder = folder};
	yaml_event_t event;

	if (yaml_emitter_initialize(&writer.emitter) == 0)
		memory_exhausted();
	yaml_emitter_set_output(&writer.emitter, collect, out);
	yaml_emitter_set_unicode(&writer.emitter, 1);
	emit(&writer, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING), &event);
	emit(&writer, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1), &event);
	emit_value(&writer, tree);
	emit(&writer, yaml_document_end_event_initialize(&event, 1), &event);
	emit(&writer, yaml_stream_end_event_initialize(&event), &event);
	yaml_emitter_delete(&writer.emitter);
	arena_free(&writer.arena);
}
