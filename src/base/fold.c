/* fold.c - names, as they are compared. */
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "base/text.h"

/* What people type for the letters that Unicode does not count as accented; or NULL. */
static const char *
plain_spelling(uint32_t character)
{
	static const struct {
		uint32_t character;
		const char *spelling;
	} letters[] = {{U'æ', "ae"}, {U'ð', "d"}, {U'ø', "o"}, {U'þ', "th"}, {U'đ', "d"},
		       {U'ħ', "h"},  {U'ı', "i"}, {U'ł', "l"}, {U'œ', "oe"}, {U'·', ""}};

	for (size_t i = 0; i < COUNT_OF(letters); i++)
		if (letters[i].character == character)
			return letters[i].spelling;
	return NULL;
}

static void
add_folded(struct text *folded, uint32_t character)
{
	const char *spelling = plain_spelling(character);

	if (spelling != NULL)
		text_add_bytes(folded, spelling, strlen(spelling));
	else if (character != ' ' && character != '-' && character != '\'')
		text_add_character(folded, character);
	else if (folded->count > 0 && folded->at[folded->count - 1] != ' ')
		text_add_character(folded, ' ');
}

void
text_fold(const char *name, struct text *folded)
{
	enum { LONGEST = 32 }; /* of any character's decomposition */

	folded->count = 0;
	text_add_bytes(folded, "", 0);
	while (*name != '\0') {
		utf8proc_int32_t parts[LONGEST];
		int boundary = 0;
		const utf8proc_ssize_t count = utf8proc_decompose_char(
			(utf8proc_int32_t)text_next(&name), parts, LONGEST,
			UTF8PROC_CASEFOLD | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
				UTF8PROC_STRIPMARK | UTF8PROC_LUMP,
			&boundary);

		for (utf8proc_ssize_t i = 0; i < count && i < LONGEST; i++)
			add_folded(folded, (uint32_t)parts[i]);
	}
	if (folded->count > 0 && folded->at[folded->count - 1] == ' ')
		folded->at[--folded->count] = '\0';
}

char
character_in_ascii(uint32_t character)
{
	const char *spelling =
		plain_spelling((uint32_t)utf8proc_tolower((utf8proc_int32_t)character));
	utf8proc_int32_t plain = 0;
	int boundary = 0;

	if (spelling != NULL && *spelling != '\0')
		plain = utf8proc_isupper((utf8proc_int32_t)character) != 0
				? utf8proc_toupper(*spelling)
				: *spelling;
	else if (utf8proc_decompose_char((utf8proc_int32_t)character, &plain, 1,
					 UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK | UTF8PROC_LUMP,
					 &boundary) != 1)
		return '?';
	return (char)(plain >= ' ' && plain < 0x7f ? plain : '?');
}

const char *
text_unaccented(struct arena *arena, const char *name)
{
	char *plain = arena_text(arena, name), *end = plain;

	for (const char *next = name; *next != '\0';) {
		const uint32_t character = text_next(&next);

		if (character_width(character) == 0)
			continue;
		*end = character_in_ascii(character);
		if (*end++ == '?' && character != '?')
			return name;
	}
	*end = '\0';
	return plain;
}
