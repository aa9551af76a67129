#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"

#define BLANKS " \t\r\n"

void
text_add_list(struct text *text, const char *format, va_list arguments)
{
	va_list again;
	int length;

	va_copy(again, arguments);
	length = vsnprintf(NULL, 0, format, again);
	va_end(again);
	if (length < 0)
		return;
	ARRAY_RESERVE(*text, text->count + (size_t)length + 1);
	vsnprintf(text->at + text->count, (size_t)length + 1, format, arguments);
	text->count += (size_t)length;
}

void
text_add(struct text *text, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	text_add_list(text, format, arguments);
	va_end(arguments);
}

void
text_add_bytes(struct text *text, const void *bytes, size_t count)
{
	ARRAY_RESERVE(*text, text->count + count + 1);
	if (count > 0)
		memcpy(text->at + text->count, bytes, count);
	text->count += count;
	text->at[text->count] = '\0';
}

void
text_add_character(struct text *text, uint32_t character)
{
	utf8proc_uint8_t bytes[4];

	text_add_bytes(text, bytes,
		       (size_t)utf8proc_encode_char((utf8proc_int32_t)character, bytes));
}

void
text_add_item(struct text *text, const char *word)
{
	text_add(text, "%s%s", text->count > 0 ? ", " : "", word);
}

const char *
text_string(const struct text *text)
{
	return text->count > 0 ? text->at : "";
}

void
text_free(struct text *text)
{
	free(text->at);
	*text = (struct text){0};
}

uint32_t
text_next(const char **cursor)
{
	utf8proc_int32_t character;
	const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*cursor, -1,
							 &character);

	*cursor += length > 0 ? length : 1;
	return length > 0 ? (uint32_t)character : TEXT_MALFORMED;
}

size_t
text_letter(const char *text)
{
	const char *end = text;
	utf8proc_int32_t state = 0, last = *text != '\0' ? (utf8proc_int32_t)text_next(&end) : 0;

	while (*end != '\0') {
		const char *after = end;
		const utf8proc_int32_t next = (utf8proc_int32_t)text_next(&after);

		if (utf8proc_grapheme_break_stateful(last, next, &state))
			break;
		last = next;
		end = after;
	}
	return (size_t)(end - text);
}

int
text_fit(const char *text, size_t most)
{
	size_t length = 0;

	for (size_t letter; (letter = text_letter(text + length)) > 0 && length + letter <= most;)
		length += letter;
	return (int)length;
}

void
text_format_into(char *buffer, size_t size, const char *format, va_list arguments)
{
	struct text whole = {0};
	va_list again;

	va_copy(again, arguments);
	if ((size_t)vsnprintf(buffer, size, format, arguments) >= size) {
		text_add_list(&whole, format, again);
		buffer[text_fit(text_string(&whole), size - 1)] = '\0';
	}
	va_end(again);
	text_free(&whole);
}

bool
text_is_control(uint32_t character)
{
	return character < 0x20 || (character >= 0x7f && character < 0xa0) ||
	       (character >= 0x2028 && character <= 0x202e) ||
	       (character >= 0x2066 && character <= 0x2069) ||
	       (character >= TEXT_MALFORMED && character <= 0xffff);
}

bool
text_is_plain(const char *text)
{
	while (*text != '\0')
		if (text_is_control(text_next(&text)))
			return false;
	return true;
}

void
text_disarm(char *text)
{
	for (const char *next = text; *text != '\0';) {
		const bool control = text_is_control(text_next(&next));

		for (; text < next; text++)
			if (control)
				*text = '?';
	}
}

void
text_disarm_lines(char *text)
{
	for (char *end; (end = strchr(text, '\n')) != NULL; text = end + 1) {
		*end = '\0';
		text_disarm(text);
		*end = '\n';
	}
	text_disarm(text);
}

bool
text_is_formula(const char *text)
{
	text += strspn(text, BLANKS);
	return *text != '\0' && strchr("=+-@", *text) != NULL;
}

int
character_width(uint32_t character)
{
	const utf8proc_property_t *property = utf8proc_get_property((utf8proc_int32_t)character);

	/* Terminals give a column to a spacing mark, and each of the rest is shown as a ?. */
	if (property->category == UTF8PROC_CATEGORY_MC || text_is_control(character))
		return 1;
	/* The vowel and last consonant of a Korean syllable go inside its first. */
	if (property->boundclass == UTF8PROC_BOUNDCLASS_V ||
	    property->boundclass == UTF8PROC_BOUNDCLASS_T)
		return 0;
	return (int)property->charwidth;
}

int
text_width(const char *text)
{
	int width = 0;

	while (*text != '\0')
		width += character_width(text_next(&text));
	return width;
}

void
text_add_padded(struct text *text, const char *word, int width)
{
	const size_t start = text->count;
	const int spaces = width - text_width(word);

	text_add(text, "%s%*s", word, spaces > 0 ? spaces : 0, "");
	text_disarm(text->at + start);
}

char *
text_trim(char *text)
{
	size_t length;

	text += strspn(text, BLANKS);
	length = strlen(text);
	while (length > 0 && strchr(BLANKS, text[length - 1]) != NULL)
		text[--length] = '\0';
	return text;
}

char *
text_take_line(char **cursor)
{
	char *line = *cursor;
	char *end = line + strcspn(line, "\r\n");

	if (*line == '\0')
		return NULL;
	*cursor = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
	*end = '\0';
	return line;
}

char *
text_take_word(char **cursor)
{
	char *word = *cursor + strspn(*cursor, BLANKS);
	char *end = *word == '"' ? strchr(word + 1, '"') : NULL;

	if (*word == '\0')
		return NULL;
	if (end != NULL)
		word++;
	else
		end = word + strcspn(word, BLANKS);
	*cursor = end + (*end != '\0');
	*end = '\0';
	return word;
}

/* Not tolower(), whose answer depends on the locale. */
static int
folded(char letter)
{
	return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool
text_starts(const char *text, const char *prefix)
{
	for (; *prefix != '\0'; text++, prefix++)
		if (folded(*text) != folded(*prefix))
			return false;
	return true;
}

bool
text_same(const char *a, const char *b)
{
	return text_starts(a, b) && a[strlen(b)] == '\0';
}

bool
text_ends(const char *text, const char *suffix)
{
	const size_t length = strlen(text), wanted = strlen(suffix);

	return length >= wanted && text_starts(text + length - wanted, suffix);
}

bool
text_contains(const char *text, const char *part)
{
	for (; !text_starts(text, part); text++)
		if (*text == '\0')
			return false;
	return true;
}

int
word_index(const char *const *words, const char *text)
{
	for (int i = 0; words != NULL && words[i] != NULL; i++)
		if (text_same(words[i], text))
			return i;
	return -1;
}

static size_t
edit_distance(const char *a, const char *b)
{
	enum { LONGEST = 96 };
	const size_t columns = strnlen(b, LONGEST);
	size_t row[LONGEST + 1];

	for (size_t j = 0; j <= columns; j++)
		row[j] = j;
	for (size_t i = 0; i < LONGEST && a[i] != '\0'; i++) {
		size_t diagonal = row[0]++;

		for (size_t j = 0; j < columns; j++) {
			const size_t replace = diagonal + (folded(a[i]) != folded(b[j]));
			const size_t gap = 1 + (row[j] < row[j + 1] ? row[j] : row[j + 1]);

			diagonal = row[j + 1];
			row[j + 1] = replace < gap ? replace : gap;
		}
	}
	return row[columns];
}

void
spelling_consider(struct spelling *spelling, const char *candidate)
{
	const size_t distance = edit_distance(spelling->typed, candidate);

	if (spelling->nearest[0] != '\0' && distance >= spelling->distance)
		return;
	spelling->distance = distance;
	snprintf(spelling->nearest, sizeof(spelling->nearest), "%.*s",
		 CLIPPED(candidate, sizeof(spelling->nearest) - 1));
}
