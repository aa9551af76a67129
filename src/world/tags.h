/* tags.h - the keys and values that describe a mapped thing, as OpenStreetMap has them. */
#ifndef WORLD_TAGS_H
#define WORLD_TAGS_H

#include "settings/settings.h"

struct tag {
	const char *key, *value;
};

struct tags {
	const struct tag *at;
	size_t count;
};

/* NULL if there is none. */
const char *tags_get(struct tags tags, const char *key);
/* Whether a key is there with a value other than no, false or 0. */
bool tags_affirm(struct tags tags, const char *key);
/* Whether any of some patterns fits: key=value, key=*, or several of those between spaces. */
bool tags_match(struct tags tags, word_list patterns);
struct tags tags_copy(struct arena *arena, struct tags tags);

/* A ferry's duration, in seconds: mm, hh:mm, hh:mm:ss or ISO 8601. NaN if it is none. */
double tag_duration(const char *value);
/* The lowest limit that a maxspeed value gives, in metres a second; infinite for none. */
double tag_speed(const char *value, speed_list words);

#endif
