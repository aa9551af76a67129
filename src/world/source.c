#include "world/source.h"

void
source_assume(struct source *source, const char *format, ...)
{
	struct text text = {0};
	va_list arguments;
	bool known = false;

	va_start(arguments, format);
	text_add_list(&text, format, arguments);
	va_end(arguments);
	text_disarm(text.at);
	EACH (assumption, source->assumptions)
		known |= strcmp(*assumption, text.at) == 0;
	if (!known)
		ARRAY_PUSH(source->assumptions, arena_text(&source->arena, text.at));
	text_free(&text);
}
