#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

const char *const error_codes[ERROR_KINDS] = {"bad_input",    "off_map", "no_memory",
					      "cancelled",    "blocked", "cut_off",
					      "out_of_range", "closed",	 "no_roads"};

void
error_write(struct error *err, enum error_kind kind, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	text_format_into(err->text, sizeof(err->text), format, arguments);
	va_end(arguments);
	text_disarm(err->text);
	err->kind = kind;
}

void
error_prepend(struct error *err, const char *format, ...)
{
	const struct error cause = *err;
	char context[sizeof(err->text) / 2];
	va_list arguments;

	va_start(arguments, format);
	text_format_into(context, sizeof(context), format, arguments);
	va_end(arguments);
	error_write(err, cause.kind, "%s: %s", context, cause.text);
}

void
error_append(struct error *err, const char *text)
{
	const struct error cause = *err;

	error_write(err, cause.kind, "%s%s", cause.text, text);
}

void
error_prepend_origin(struct error *err, struct origin origin)
{
	if (origin.file != NULL && origin.line > 0)
		error_prepend(err, "%s:%d", origin.file, origin.line);
	else if (origin.file != NULL)
		error_prepend(err, "%s", origin.file);
}

int
not_a_word(const char *const *words, const char *lead, struct error *err)
{
	struct text all = {0};

	for (; *words != NULL; words++)
		text_add_item(&all, *words);
	error_write(err, ERROR_INPUT, "%s %s", lead, text_string(&all));
	text_free(&all);
	return -1;
}
