#include "stress/miniatures.h"

#include "commands/table.h"
#include "planner/life.h"
#include "support/support.h"

enum { SHRINKAGE = 16 };

static const struct {
	const char *scenario, *changes;
} miniatures[MINIATURE_COUNT] = {
	{"expedition", "grid: {size: 32}\ntravel: {radius: 8km}\n"},
	{"convoy", "grid: {hex_radius: 3km}\njourney: {max_wait: 2h, slot: 30min}\n"},
	{"archipelago", "view: {arrow_spacing: 2}\n"},
	{"town", "view: {arrows: unicode}\n"},
	{"skirmish", "view: {theme: light}\n"},
	{"facility", "keys: {F5: step 3, F6: waypoint lab}\n"},
};

/* The same ground in fewer cells, with the places where they were. */
static void
shrink(const struct settings *settings, struct text *yaml)
{
	const int *size = settings->map.generate.size.at;

	text_add(yaml, "map: {generate: {size: [%d, %d]}}\nplaces: {", size[0] / SHRINKAGE,
		 size[1] / SHRINKAGE);
	EACH (place, settings->places)
		if (place->at.form == POINT_CELL)
			text_add(yaml, "%s: '%d,%d', ", place->entry.name,
				 (int)place->at.at.x / SHRINKAGE, (int)place->at.at.y / SHRINKAGE);
	text_add(yaml, "}\n");
}

const char *
miniature_write(int index)
{
	const struct launch launch = {.configs = {&miniatures[index].scenario, 1}};
	struct text yaml = {0};
	struct session session;
	struct error err;

	assert_ok(session_configure(&session, &launch, &err), err);
	text_add(&yaml, "%s", miniatures[index].changes);
	if (session.document.settings->map.generate.enabled)
		shrink(session.document.settings, &yaml);
	write_text("miniature.yaml", yaml.at);
	text_free(&yaml);
	session_release(&session);
	return miniatures[index].scenario;
}

struct planner *
miniature_open(int index)
{
	const char *const configs[] = {miniature_write(index), "miniature.yaml"};
	const struct launch launch = {.configs = {configs, COUNT_OF(configs)}, .threads = 2};
	struct planner *planner = memory_new(1, sizeof(*planner));
	struct error err;

	assert_ok(session_open(&planner->session, &launch, &err), err);
	assert_ok(session_begin(&planner->session, NULL, &err), err);
	assert_ok(planner_start(planner, &repertoire, true, &err), err);
	return planner;
}
