/* text.h - building, splitting and checking UTF-8 strings. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/error.h"

/* A growing string. Zeroed, it is empty. */
struct text {
	char *at;
	size_t count, capacity;
};

void text_add(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_add_list(struct text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void text_add_bytes(struct text *text, const void *bytes, size_t count);
void text_add_character(struct text *text, uint32_t character);
/* Adds word to a list such as "a, b, c". */
void text_add_item(struct text *text, const char *word);
/* Never NULL; valid until the text next changes. */
const char *text_string(const struct text *text);
void text_free(struct text *text);

enum { TEXT_MALFORMED = 0xfffd };

/* Reads one character and steps past it, or past one byte of a bad one. */
uint32_t text_next(const char **cursor);
/* The bytes of the first letter, with its accents: a grapheme cluster. 0 at the end. */
size_t text_letter(const char *text);
/* The bytes of as many whole letters as fit in so many. */
int text_fit(const char *text, size_t most);
/* The two arguments for a "%.*s". */
#define CLIPPED(text, most) text_fit(text, most), (text)
/* vsnprintf(), but never cut inside a letter. */
void text_format_into(char *buffer, size_t size, const char *format, va_list arguments)
	PRINTF_LIKE(3, 0);

/* Whether a character could drive a terminal, or reorder what it shows. */
bool text_is_control(uint32_t character);
/* Whether text is well formed and free of such characters. */
bool text_is_plain(const char *text);
/* Overwrites all that is not plain with '?'. */
void text_disarm(char *text);

/* The same, sparing line feeds. */
void text_disarm_lines(char *text);

/* Whether a spreadsheet would run it, were it not to follow an apostrophe. */
bool text_is_formula(const char *text);

/* Columns on a terminal, whatever the locale: 0, 1 or 2 for a character. */
int character_width(uint32_t character);
int text_width(const char *text);
/* Adds word, made plain, and then spaces up to a width. */
void text_add_padded(struct text *text, const char *word, int width);

/* Cuts white space off both ends, in place. */
char *text_trim(char *text);
/* Cuts the next line out of *cursor, in place. NULL at the end. */
char *text_take_line(char **cursor);
/* Likewise a word, or "several words" in quotes. */
char *text_take_word(char **cursor);

/* These ignore the case of ASCII letters. */
bool text_same(const char *a, const char *b);
bool text_starts(const char *text, const char *prefix);
bool text_ends(const char *text, const char *suffix);
bool text_contains(const char *text, const char *part);

/*
 * A name as it is compared: with no case or accents, and one space for each run of spaces, hyphens
 * and apostrophes. Overwrites folded.
 */
void text_fold(const char *name, struct text *folded);
/* A letter without its accents, or a question mark if that is not ASCII. */
char character_in_ascii(uint32_t character);
/* A name in ASCII, if it can be had by dropping accents; or else the name itself. */
const char *text_unaccented(struct arena *arena, const char *name);

/* words ends with NULL, or is NULL. -1 if text is not among them, in any case. */
int word_index(const char *const *words, const char *text);

/* Finds which of several candidates a mistyped word is most like. */
struct spelling {
	const char *typed;
	char nearest[96];
	size_t distance;
};

void spelling_consider(struct spelling *spelling, const char *candidate);

#endif
