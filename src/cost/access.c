#include "cost/access.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"

enum permission { PERMISSION_UNSAID, PERMISSION_DENIED, PERMISSION_GENERAL, PERMISSION_OWN };

/* The first length bytes of word. */
static bool
lists_part(word_list list, const char *word, size_t length)
{
	EACH (item, list)
		if (strlen(*item) == length && strncasecmp(*item, word, length) == 0)
			return true;
	return false;
}

static bool
lists(word_list list, const char *word)
{
	return lists_part(list, word, strlen(word));
}

/* Of one value, which may be several between semicolons. */
static enum permission
permission_in(const struct osm_settings *osm, const char *value)
{
	enum permission permission = PERMISSION_UNSAID;

	while (value != NULL && *value != '\0') {
		const size_t length = strcspn(value, "; ");

		if (lists_part(osm->allowed, value, length))
			return PERMISSION_OWN;
		if (lists_part(osm->denied, value, length))
			permission = PERMISSION_DENIED;
		value += length + strspn(value + length, "; ");
	}
	return permission;
}

/* The value of the tag whose key is two strings together. */
static const char *
joined_tag(struct tags tags, const char *start, const char *end)
{
	EACH (tag, tags)
		if (strncmp(tag->key, start, strlen(start)) == 0 &&
		    strcmp(tag->key + strlen(start), end) == 0)
			return tag->value;
	return NULL;
}

/* The most specific key that says anything decides. suffix gives a direction, or is empty. */
static enum permission
permission_of(const struct rules *rules, struct tags tags, const char *suffix)
{
	const struct osm_settings *osm = &rules->settings->define.osm;

	EACH (key, rules->access) {
		enum permission permission = permission_in(osm, joined_tag(tags, *key, suffix));

		if (permission == PERMISSION_UNSAID)
			permission = permission_in(osm, tags_get(tags, *key));
		if (permission == PERMISSION_OWN && strcmp(*key, "access") == 0)
			return PERMISSION_GENERAL;
		if (permission != PERMISSION_UNSAID)
			return permission;
	}
	return PERMISSION_UNSAID;
}

bool
rules_stop_at(const struct rules *rules, const struct road_node *node)
{
	enum permission permission;

	if (node->tags == NULL)
		return false;
	permission = permission_of(rules, *node->tags, "");
	return permission == PERMISSION_DENIED ||
	       (permission != PERMISSION_OWN && tags_match(*node->tags, rules->closed_by));
}

/* A class that is not OpenStreetMap's is the user's own, and open to all who do not refuse it. */
static bool
takes_class(const struct rules *rules, const struct way *way, const struct class_settings *known)
{
	const struct mode_settings *mode = rules->mode;

	if (!mode->roads || lists(mode->except, way->road_class))
		return false;
	if (mode->only.count > 0)
		return lists(mode->only, way->road_class);
	if (rules->classes.at != NULL && (way->mapped || known != NULL))
		return lists(rules->classes, way->road_class);
	return known != NULL || !way->mapped;
}

static bool
is_no_place_to_walk(const struct rules *rules, const struct way *way,
		    const struct class_settings *known)
{
	const struct osm_settings *osm = &rules->settings->define.osm;

	return rules->on_foot && way->structure == STRUCTURE_TUNNEL && known != NULL &&
	       known->motors && way->length > osm->longest_tunnel &&
	       !tags_match(way->tags, osm->sidewalks);
}

static void
obey_one_way(const struct rules *rules, const struct way *way, bool open[2])
{
	static const char *const along[] = {"yes", "true", "1", NULL}, *const against[] = {
									       "-1", "reverse",
									       NULL};
	const char *flow = NULL;

	for (size_t i = 0; i < rules->access.count && flow == NULL; i++)
		flow = joined_tag(way->tags, "oneway:", rules->access.at[i]);
	if (flow == NULL && rules->mode->one_way)
		flow = tags_get(way->tags, "oneway");
	if (flow == NULL && rules->mode->one_way &&
	    (way->one_way || tags_match(way->tags, rules->settings->define.osm.one_way)))
		flow = "yes";
	if (flow == NULL)
		return;
	/* Which way a reversible road runs depends on an hour that the map does not give. */
	open[0] &= word_index(against, flow) < 0 && !text_same(flow, "reversible");
	open[1] &= word_index(along, flow) < 0 && !text_same(flow, "reversible");
}

/* The hardest that any of its tags gives. */
static uint8_t
grade_of(const struct osm_settings *osm, const struct way *way)
{
	size_t grade = osm->grades.count;

	while (grade > 0 && !tags_match(way->tags, osm->grades.at[grade - 1].tags))
		grade--;
	return (uint8_t)grade;
}

static struct profile
ferry_profile(const struct osm_settings *osm, const struct way *way)
{
	const char *duration = tags_get(way->tags, "duration");
	const double speed = duration != NULL ? way->length / tag_duration(duration) : NAN;
	const float known = (float)(speed > 0 ? speed : osm->ferry_speed);

	return (struct profile){known, known, 1, 1};
}

static struct profile
road_profile(const struct rules *rules, const struct way *way, int grade)
{
	static const char *const limits[] = {"maxspeed", "maxspeed:forward", "maxspeed:backward"};
	const struct osm_settings *osm = &rules->settings->define.osm;
	double speed = rules->speed, limit = INFINITY;

	EACH (listed, rules->mode->speeds) {
		if (!text_same(listed->entry.name, way->road_class))
			continue;
		limit = listed->speed;
		speed = rules->speed_chosen ? speed : limit;
	}
	for (size_t i = 0; i < COUNT_OF(limits); i++) {
		const char *value = tags_get(way->tags, limits[i]);

		limit = value != NULL ? fmin(limit, tag_speed(value, osm->maxspeeds)) : limit;
	}
	return (struct profile){(float)fmin(speed, limit), (float)limit,
				rules->model == MODEL_SWISS && grade > 0
					? (float)osm->grades.at[grade - 1].factor
					: 1,
				rules->road_factor};
}

struct way_rules
way_rules_of(const struct rules *rules, const struct way *way)
{
	static const char *const directions[] = {":forward", ":backward"};
	const struct osm_settings *osm = &rules->settings->define.osm;
	const struct class_settings *known = osm_class(osm, way->road_class);
	struct way_rules own = {.ford = tags_match(way->tags, osm->fords),
				.grade = grade_of(osm, way),
				.word = known != NULL ? known->word : way->road_class};
	const bool usable = takes_class(rules, way, known) &&
			    own.grade <= rules->settings->roads.hardest + 1;
	const bool unfit = tags_match(way->tags, rules->closed_by) ||
			   is_no_place_to_walk(rules, way, known);

	for (int i = 0; i < 2 && usable; i++) {
		const enum permission permission = permission_of(rules, way->tags, directions[i]);

		own.open[i] = permission == PERMISSION_OWN ||
			      (permission != PERMISSION_DENIED && !unfit);
	}
	obey_one_way(rules, way, own.open);
	own.profile = way->structure == STRUCTURE_FERRY ? ferry_profile(osm, way)
							: road_profile(rules, way, own.grade);
	return own;
}

bool
rules_take_link(const struct rules *rules, const struct link *link)
{
	return link->modes.count == 0 || lists(link->modes, rules->mode->entry.name);
}
