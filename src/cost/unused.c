/* unused.c - settings that were given, but that the model, the mode or the grid has no use for. */
#include "base/text.h"
#include "cost/rules.h"

const char *
rules_unused(const struct rules *rules, struct arena *arena)
{
	const struct settings *settings = rules->settings;
	const char *model = model_names[rules->model], *mode = rules->mode->entry.name;
	const bool hexes = settings->grid.shape == GRID_HEX;
	const struct {
		bool unused;
		const char *key, *cause, *subject;
	} cases[] = {
		{settings->cost.model != rules->model && settings->cost.pace.count == 0,
		 "cost.model", "%s does not walk, and is timed by its own speeds", mode},
		{rules->model != MODEL_PACE, "cost.pace", "the model is %s", model},
		{rules->model == MODEL_FRICTION, "cost.weights.base",
		 "the %s model has no such term", model},
		{rules->model == MODEL_FRICTION, "cost.weights.height",
		 "the %s model has no such term", model},
		{rules->in_seconds && settings->journey.speed.word != AMOUNT_NUMBER,
		 "journey.speed", "the %s model needs a speed, such as 4km/h", model},
		{!rules->mode->roads, "cost.off_path", "%s takes no roads", mode},
		{!rules->mode->roads && settings->roads.only, "roads.only", "%s takes no roads",
		 mode},
		{hexes && settings->grid.size.word == AMOUNT_NUMBER, "grid.size", "hexes go by %s",
		 "grid.hex_radius"},
		{hexes && settings->grid.neighbours != NEIGHBOURS_8, "grid.neighbours",
		 "a hex has %s", "six"},
		{rules->corners != settings->grid.corners, "grid.corners", "a hex has %s", "none"},
		{settings->range.turns && isinf(rules->budget.most), "range.turns", "%s is not set",
		 "range.budget"},
		{!hexes && settings->grid.size.word == AMOUNT_NUMBER &&
			 settings->grid.neighbours == NEIGHBOURS_ANY,
		 "grid.neighbours", "any is 16 wherever %s coarsens the grid", "grid.size"},
	};
	struct text notes = {0};
	const char *all;

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		if (!cases[i].unused || !settings_have(settings, cases[i].key))
			continue;
		text_add(&notes, "%s%s has no effect, as ", notes.count > 0 ? "; " : "",
			 cases[i].key);
		text_add(&notes, cases[i].cause, cases[i].subject);
	}
	all = notes.count > 0 ? arena_text(arena, notes.at) : NULL;
	text_free(&notes);
	return all;
}
