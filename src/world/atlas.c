/* atlas.c - sorting mapped things by their tags. */
#include "world/atlas.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* What one tag means, or all of a thing's together. A group is one more than its index, or 0. */
struct meaning {
	uint16_t uses;
	uint8_t cover, place;
};

static uint64_t
digest_of(const char *key, size_t length, const char *value)
{
	return hash_digest(hash_digest(length, key, length), value, strlen(value));
}

static struct meaning
meaning_in(uint32_t packed)
{
	struct meaning meaning;

	memcpy(&meaning, &packed, sizeof(meaning));
	return meaning;
}

/* Of two groups, the first listed wins. */
static uint8_t
first_group(uint8_t a, uint8_t b)
{
	return a != 0 && (b == 0 || a < b) ? a : b;
}

static struct meaning
combine(struct meaning a, struct meaning b)
{
	return (struct meaning){a.uses | b.uses, first_group(a.cover, b.cover),
				first_group(a.place, b.place)};
}

static void
learn(struct atlas *atlas, word_list tags, struct meaning meaning)
{
	EACH (tag, tags) {
		const size_t length = strcspn(*tag, "=");
		uint32_t *packed = hash_at(&atlas->meanings,
					   digest_of(*tag, length, *tag + length + 1));
		const struct meaning both = combine(meaning_in(*packed), meaning);

		memcpy(packed, &both, sizeof(both));
	}
}

void
atlas_begin(struct atlas *atlas, const struct osm_settings *osm, const struct georef *georef)
{
	static const char *const ways[] = {"highway=*"}, *const barriers[] = {"barrier=*"};

	*atlas = (struct atlas){.osm = osm, .georef = georef};
	learn(atlas, (word_list){ways, 1}, (struct meaning){.uses = USE_WAY});
	learn(atlas, osm->other_ways, (struct meaning){.uses = USE_WAY});
	learn(atlas, (word_list){barriers, 1}, (struct meaning){.uses = USE_ON_WAY});
	learn(atlas, osm->fords, (struct meaning){.uses = USE_ON_WAY});
	learn(atlas, osm->routes, (struct meaning){.uses = USE_ROUTE});
	learn(atlas, osm->water, (struct meaning){.uses = USE_WATER});
	learn(atlas, osm->rivers, (struct meaning){.uses = USE_RIVER});
	learn(atlas, osm->streams, (struct meaning){.uses = USE_STREAM});
	learn(atlas, osm->walls, (struct meaning){.uses = USE_WALL});
	for (size_t i = 0; i < osm->cover.count; i++)
		learn(atlas, osm->cover.at[i].tags,
		      (struct meaning){.uses = USE_COVER, .cover = (uint8_t)(i + 1)});
	for (size_t i = 0; i < osm->places.count; i++)
		learn(atlas, osm->places.at[i].tags,
		      (struct meaning){.uses = USE_NAMED, .place = (uint8_t)(i + 1)});
}

void
atlas_release(struct atlas *atlas)
{
	free(atlas->roads.at);
	free(atlas->obstacles.at);
	free(atlas->streams.at);
	free(atlas->areas.at);
	free(atlas->places.at);
	free(atlas->marks.at);
	hash_free(&atlas->meanings);
	arena_free(&atlas->arena);
	*atlas = (struct atlas){0};
}

static struct meaning
meaning_of_tag(const struct atlas *atlas, const struct tag *tag)
{
	const size_t length = strlen(tag->key);

	return combine(
		meaning_in(hash_get(&atlas->meanings, digest_of(tag->key, length, tag->value))),
		meaning_in(hash_get(&atlas->meanings, digest_of(tag->key, length, "*"))));
}

static struct meaning
meaning_of(const struct atlas *atlas, struct tags tags)
{
	struct meaning meaning = {0};

	EACH (tag, tags)
		meaning = combine(meaning, meaning_of_tag(atlas, tag));
	return meaning;
}

unsigned
atlas_uses(const struct atlas *atlas, struct tags tags)
{
	return meaning_of(atlas, tags).uses;
}

void
atlas_add_point(struct atlas *atlas, struct tags tags, struct vec at, uint32_t vertex)
{
	const struct meaning meaning = meaning_of(atlas, tags);

	if (meaning.place != 0)
		atlas_add_place(atlas, tags, meaning.place - 1, at, 0);
	if ((meaning.uses & USE_ON_WAY) != 0)
		ARRAY_PUSH(atlas->marks,
			   (struct marked_vertex){vertex, tags_copy(&atlas->arena, tags)});
}

static struct polyline
keep_line(struct atlas *atlas, struct polyline line)
{
	line.at = arena_copy(&atlas->arena, line.at, line.count, sizeof(*line.at));
	line.vertices = NULL;
	return line;
}

static const char *
name_of(struct atlas *atlas, struct tags tags, const char *route)
{
	const char *const names[] = {tags_get(tags, "name"), tags_get(tags, "ref"), route};

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		if (names[i] != NULL && *names[i] != '\0') {
			char *plain = arena_text(&atlas->arena, names[i]);

			text_disarm(plain);
			return plain;
		}
	}
	return NULL;
}

static enum structure
structure_of(struct tags tags)
{
	if (tags_affirm(tags, "tunnel"))
		return STRUCTURE_TUNNEL;
	return tags_affirm(tags, "bridge") ? STRUCTURE_BRIDGE : STRUCTURE_NONE;
}

/* Returns it, with no class yet. */
static struct atlas_road *
add_road(struct atlas *atlas, struct tags tags, struct polyline line, const char *route)
{
	struct atlas_road road = {
		.way = {.name = name_of(atlas, tags, route),
			.structure = structure_of(tags),
			.tags = tags_copy(&atlas->arena, tags)},
		.line = keep_line(atlas, line),
	};

	ARRAY_PUSH(atlas->roads, road);
	return &ARRAY_LAST(atlas->roads);
}

void
atlas_add_plain_road(struct atlas *atlas, struct tags tags, struct polyline line)
{
	struct way *way = &add_road(atlas, tags, line, NULL)->way;

	way->road_class = tags_get(way->tags, "class");
	if (way->road_class == NULL)
		way->road_class = "road";
}

static void
add_mapped_road(struct atlas *atlas, struct tags tags, struct polyline line, const char *route)
{
	struct atlas_road *road = add_road(atlas, tags, line, route);
	struct way *way = &road->way;

	way->mapped = true;
	way->road_class = tags_get(way->tags, "highway");
	EACH (tag, way->tags)
		if (way->road_class == NULL && (meaning_of_tag(atlas, tag).uses & USE_WAY) != 0)
			way->road_class = tag->value;
	if (text_same(way->road_class, "ferry"))
		way->structure = STRUCTURE_FERRY;
	road->line.vertices = arena_copy(&atlas->arena, line.vertices, line.count,
					 sizeof(*line.vertices));
	for (size_t i = 0; i < line.count; i++) {
		if (line.vertices[i] >= atlas->vertex_count)
			atlas->vertex_count = line.vertices[i] + 1;
		if (i > 0 && way->structure >= STRUCTURE_TUNNEL)
			way->length += georef_distance(atlas->georef, line.at[i - 1], line.at[i]);
	}
}

void
atlas_add_line(struct atlas *atlas, struct tags tags, struct polyline line, const char *route)
{
	const unsigned uses = atlas_uses(atlas, tags);

	if ((uses & USE_WAY) != 0)
		add_mapped_road(atlas, tags, line, route);
	if ((uses & (USE_RIVER | USE_WALL)) != 0 && structure_of(tags) == STRUCTURE_NONE)
		ARRAY_PUSH(atlas->obstacles,
			   (struct atlas_obstacle){(uses & USE_WALL) != 0 ? OBSTACLE_WALL
									  : OBSTACLE_WATER,
						   keep_line(atlas, line)});
	if ((uses & USE_STREAM) != 0 && structure_of(tags) == STRUCTURE_NONE)
		ARRAY_PUSH(atlas->streams, keep_line(atlas, line));
}

/* At the middle of the rectangle round it. */
static void
name_area(struct atlas *atlas, struct tags tags, int rank, const struct polyline *lines,
	  size_t count)
{
	struct vec low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};

	for (const struct polyline *line = lines; line < lines + count; line++) {
		EACH (at, *line) {
			low = (struct vec){fmin(low.x, at->x), fmin(low.y, at->y)};
			high = (struct vec){fmax(high.x, at->x), fmax(high.y, at->y)};
		}
	}
	atlas_add_place(atlas, tags, rank, vec_between(low, high, 0.5),
			georef_distance(atlas->georef, low, high) / 2);
}

void
atlas_add_area(struct atlas *atlas, struct tags tags, const struct polyline *lines, size_t count,
	       bool closed)
{
	const struct meaning meaning = meaning_of(atlas, tags);
	const bool water = (meaning.uses & USE_WATER) != 0;
	struct atlas_area area = {.cover = water ? COVER_WATER : meaning.cover - 1};
	struct polyline *kept;

	if (meaning.place != 0 && closed && count > 0)
		name_area(atlas, tags, meaning.place - 1, lines, count);
	if (water ? structure_of(tags) != STRUCTURE_NONE : meaning.cover == 0 || !closed)
		return;
	area.lines.at = kept = arena_new(&atlas->arena, count, sizeof(*kept));
	for (size_t i = 0; i < count; i++) {
		kept[area.lines.count++] = keep_line(atlas, lines[i]);
		area.bounds = box_union(area.bounds, points_bounds(kept[i].at, kept[i].count));
		if (water)
			ARRAY_PUSH(atlas->obstacles,
				   (struct atlas_obstacle){OBSTACLE_WATER, kept[i]});
	}
	if (closed)
		ARRAY_PUSH(atlas->areas, area);
}

static uint32_t
root_of(uint32_t *parents, uint32_t road)
{
	while (parents[road] != road)
		road = parents[road] = parents[parents[road]];
	return road;
}

/* One tunnel may be mapped as several ways, so union-find joins those that meet end to end. */
static void
measure_tunnels(struct atlas *atlas)
{
	struct atlas_road *roads = atlas->roads.at;
	uint32_t *parents = memory_new(atlas->roads.count, sizeof(*parents));
	struct hash met = {0}; /* by vertex: one more than a tunnel that ends there */

	for (uint32_t road = 0; road < atlas->roads.count; road++) {
		const struct polyline *line = &roads[road].line;

		parents[road] = road;
		for (size_t end = 0; roads[road].way.structure == STRUCTURE_TUNNEL &&
				     line->vertices != NULL && end < 2;
		     end++) {
			uint32_t *other = hash_at(&met, line->vertices[end * (line->count - 1)]);
			const uint32_t root = *other != 0 ? root_of(parents, *other - 1) : road;

			if (root != road) {
				roads[road].way.length += roads[root].way.length;
				parents[root] = road;
			}
			*other = road + 1;
		}
	}
	for (uint32_t road = 0; road < atlas->roads.count; road++)
		roads[road].way.length = roads[root_of(parents, road)].way.length;
	hash_free(&met);
	free(parents);
}

static int
compare_areas(const void *one, const void *other)
{
	const struct atlas_area *a = one, *b = other;

	if ((a->cover == COVER_WATER) != (b->cover == COVER_WATER))
		return a->cover == COVER_WATER ? 1 : -1;
	if (box_area(a->bounds) != box_area(b->bounds))
		return box_area(a->bounds) > box_area(b->bounds) ? -1 : 1;
	return a->cover - b->cover;
}

void
atlas_finish(struct atlas *atlas)
{
	measure_tunnels(atlas);
	atlas_sort_places(atlas);
	if (atlas->areas.count > 0)
		qsort(atlas->areas.at, atlas->areas.count, sizeof(*atlas->areas.at), compare_areas);
}

const struct atlas_place *
atlas_place_in(const struct atlas *atlas, struct cell cell)
{
	const struct atlas_place *best = NULL;

	EACH (place, atlas->places)
		if (cell_equal(cell_under(place->at, 0), cell) &&
		    (best == NULL || place->rank < best->rank))
			best = place;
	return best;
}
