/* atlas_places.c - an atlas's named places, and finding them by name. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "world/atlas.h"

#define SAME_PLACE 300.0 /* metres; a hut and its node, or a village and its shelter */

void
atlas_add_place(struct atlas *atlas, struct tags tags, int rank, struct vec at, double radius)
{
	const struct box map = {0, 0, atlas->georef->width, atlas->georef->height};
	struct atlas_place place = {.kind = atlas->osm->places.at[rank].entry.name,
				    .rank = rank,
				    .at = at,
				    .radius = radius};
	struct text folded = {0};

	if (!box_holds(map, int_floor(at.x), int_floor(at.y)))
		return;
	EACH (key, atlas->osm->names) {
		const char *given = tags_get(tags, *key);
		char *names = given != NULL ? arena_text(&atlas->arena, given) : NULL, *rest;

		/* One tag may hold several. */
		for (char *name = names != NULL ? strtok_r(names, ";", &rest) : NULL; name != NULL;
		     name = strtok_r(NULL, ";", &rest)) {
			text_disarm(name);
			name = text_trim(name);
			text_fold(name, &folded);
			place.alias = place.name != NULL;
			place.name = place.alias ? place.name : name;
			place.key = arena_text(&atlas->arena, text_string(&folded));
			ARRAY_PUSH(atlas->places, place);
		}
	}
	text_free(&folded);
}

static int
compare_numbers(double a, double b)
{
	return (a > b) - (a < b);
}

static int
compare_places(const void *one, const void *other)
{
	const struct atlas_place *a = one, *b = other;
	const int orders[] = {strcmp(a->key, b->key),
			      a->rank - b->rank,
			      a->alias - b->alias,
			      compare_numbers(a->radius, b->radius),
			      compare_numbers(a->at.y, b->at.y),
			      compare_numbers(a->at.x, b->at.x)};

	for (size_t i = 0; i < COUNT_OF(orders); i++)
		if (orders[i] != 0)
			return orders[i];
	return 0;
}

/* Whether it is one of the last few kept, mapped again. */
static bool
is_repeat(const struct atlas *atlas, size_t kept, const struct atlas_place *place)
{
	enum { FEW = 64 };

	for (size_t i = kept;
	     i-- > 0 && kept - i < FEW && strcmp(atlas->places.at[i].key, place->key) == 0;) {
		const struct atlas_place *other = &atlas->places.at[i];

		if (georef_distance(atlas->georef, other->at, place->at) <
		    SAME_PLACE + fmax(other->radius, place->radius))
			return true;
	}
	return false;
}

void
atlas_sort_places(struct atlas *atlas)
{
	size_t kept = 0;

	if (atlas->places.count == 0)
		return;
	qsort(atlas->places.at, atlas->places.count, sizeof(*atlas->places.at), compare_places);
	EACH (place, atlas->places)
		if (!is_repeat(atlas, kept, place))
			atlas->places.at[kept++] = *place;
	atlas->places.count = kept;
}

const struct atlas_place *
atlas_find_places(const struct atlas *atlas, const char *name, size_t *count)
{
	const struct atlas_place *places = atlas->places.at;
	struct text key = {0};
	size_t low = 0, high = atlas->places.count;

	text_fold(name, &key);
	while (low < high) {
		const size_t middle = low + (high - low) / 2;

		if (strcmp(places[middle].key, text_string(&key)) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	for (*count = 0; low + *count < atlas->places.count &&
			 strcmp(places[low + *count].key, text_string(&key)) == 0;)
		++*count;
	text_free(&key);
	return *count > 0 ? places + low : NULL;
}
