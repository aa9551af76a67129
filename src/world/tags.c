#include "world/tags.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static const char *
find(struct tags tags, const char *key, size_t length)
{
	EACH (tag, tags)
		if (tag->key[0] == key[0] && strncmp(tag->key, key, length) == 0 &&
		    tag->key[length] == '\0')
			return tag->value;
	return NULL;
}

const char *
tags_get(struct tags tags, const char *key)
{
	return find(tags, key, strlen(key));
}

bool
tags_affirm(struct tags tags, const char *key)
{
	static const char *const noes[] = {"no", "false", "f", "0", NULL};
	const char *value = tags_get(tags, key);

	return value != NULL && word_index(noes, value) < 0;
}

static bool
fits(struct tags tags, const char *pattern)
{
	while (*pattern != '\0') {
		const size_t key = strcspn(pattern, "= ");
		const char *value = find(tags, pattern, key), *wanted = pattern + key + 1;
		size_t length;

		if (value == NULL || pattern[key] != '=')
			return false;
		length = strcspn(wanted, " ");
		if (*wanted != '*' &&
		    (strncmp(value, wanted, length) != 0 || value[length] != '\0'))
			return false;
		pattern = wanted + length + strspn(wanted + length, " ");
	}
	return true;
}

bool
tags_match(struct tags tags, word_list patterns)
{
	for (size_t i = 0; i < patterns.count && tags.count > 0; i++)
		if (fits(tags, patterns.at[i]))
			return true;
	return false;
}

struct tags
tags_copy(struct arena *arena, struct tags tags)
{
	struct tag *copy = arena_new(arena, tags.count, sizeof(*copy));

	for (size_t i = 0; i < tags.count; i++)
		copy[i] = (struct tag){arena_text(arena, tags.at[i].key),
				       arena_text(arena, tags.at[i].value)};
	return (struct tags){copy, tags.count};
}

/* What follows the P of P1DT2H30M. */
static double
iso_duration(const char *text)
{
	static const char letters[] = "DHMS";
	static const double units[] = {DAY, HOUR, MINUTE, 1};
	double seconds = 0, number;

	for (; *text != '\0'; text++) {
		if (*text == 'T')
			continue;
		if (!number_take(&text, &number) || *text == '\0' || strchr(letters, *text) == NULL)
			return NAN;
		seconds += number * units[strchr(letters, *text) - letters];
	}
	return seconds;
}

static double
clock_duration(const char *text)
{
	double parts[3] = {0};
	int count = 0;

	do {
		if (count == 3 || !number_take(&text, &parts[count++]))
			return NAN;
	} while (*text == ':' && *++text != '\0');
	if (*text != '\0')
		return NAN;
	return count == 1 ? parts[0] * MINUTE : parts[0] * HOUR + parts[1] * MINUTE + parts[2];
}

double
tag_duration(const char *value)
{
	const double seconds = *value == 'P' ? iso_duration(value + 1) : clock_duration(value);

	return seconds > 0 && seconds < 365.0 * DAY ? seconds : NAN;
}

double
tag_speed(const char *value, speed_list words)
{
	double least = INFINITY, number;

	EACH (word, words)
		if (text_ends(value, word->entry.name))
			least = fmin(least, word->speed);
	while (*(value += strcspn(value, "0123456789")) != '\0' && number_take(&value, &number)) {
		value += strspn(value, " ");
		if (text_starts(value, "mph"))
			number *= 1.609344;
		else if (text_starts(value, "knots"))
			number *= 1.852;
		if (number >= 1)
			least = fmin(least, number / 3.6);
	}
	return least;
}
