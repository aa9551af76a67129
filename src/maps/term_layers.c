#include "maps/term_layers.h"

#include "cost/terms.h"
#include "world/viewshed.h"

struct making {
	struct world *world;
	const struct settings *settings;
	size_t index; /* of the term */
	struct progress *progress;
};

static int
blame(const struct making *making, struct error *err)
{
	const struct term_settings *term = &making->settings->cost.terms.at[making->index];
	const struct value *formula = value_get(settings_term_tree(making->settings, making->index),
						"formula");

	if (err->kind == ERROR_CANCELLED)
		return -1;
	error_prepend(err, "cost.terms.%.*s", CLIPPED(term->entry.name, 60));
	return error_locate(err, formula != NULL ? formula->origin : term->entry.origin);
}

static int
mark_seen(const struct making *making, float *values, struct error *err)
{
	const struct term_settings *term = &making->settings->cost.terms.at[making->index];
	const struct world *world = making->world;
	const struct lattice *lattice = &world->raster.lattice;
	struct lookout lookout = {.eye = term->eye, .target = term->target, .range = INFINITY};

	if (term->range.word == AMOUNT_NUMBER)
		lookout.range = quantity_metres(term->range.quantity,
						georef_cell_size(world->georef));
	EACH (point, term->seen_from) {
		struct point bare = *point;

		bare.origin = (struct origin){0};
		if (progress_cancelled(making->progress))
			return error_cancelled(err);
		if (locate_cell((struct gazetteer){world->source, making->settings}, bare,
				&lookout.cell, err) < 0)
			return -1;
		if (!lattice_holds(lattice, lookout.cell))
			return error_set(err, "%s is outside map.window; widen that", point->text);
		viewshed_mark(&world->raster, world->georef, lookout, world->threads,
			      (struct sightings){values + lattice_node(lattice, lookout.cell),
						 lattice->stride});
	}
	return 0;
}

static int
evaluate(const struct making *making, const struct formula_inputs *inputs, float *values,
	 struct box cells, int level, struct error *err)
{
	return formula_evaluate(
		&(struct formula_job){&making->settings->cost.terms.at[making->index], inputs,
				      making->world, values, cells, level, making->progress},
		err);
}

static int
make_one(const struct making *making, struct formula_inputs *inputs, float **values,
	 struct error *err)
{
	const struct term_settings *term = &making->settings->cost.terms.at[making->index];
	const struct lattice *lattice = &making->world->raster.lattice;

	if (memory_check((double)(lattice->count * (1 + term->layers.count) * sizeof(float)),
			 "this term", err) < 0) {
		error_append(err, "; choose a part of the map with map.window");
		return -1;
	}
	*values = pages_new(lattice->count, sizeof(**values));
	if (term->formula == NULL)
		return mark_seen(making, *values, err);
	if (formula_inputs_read(inputs, term, making->world, making->progress, err) < 0)
		return -1;
	for (int level = 0; level < lattice->levels; level++)
		if (evaluate(making, inputs, *values, lattice->box, level, err) < 0)
			return -1;
	if (!formula_follows_edits(term))
		formula_inputs_release(inputs);
	return 0;
}

static int
check_name(const struct making *making, struct error *err)
{
	const char *name = making->settings->cost.terms.at[making->index].entry.name;

	for (int term = 0; term < TERM_OWN; term++)
		if (text_same(term_name(making->settings, term), name))
			return error_set(err, "a built-in term has that name; choose another");
	return *name != '\0' && text_is_plain(name) && strlen(name) <= LIMIT_TERM_NAME &&
			       strpbrk(name, ". ") == NULL
		       ? 0
		       : error_set(err, "a term's name is one word of up to %d letters",
				   LIMIT_TERM_NAME);
}

/* The index of the term of that name in the settings in hand, if only its weight differs; or -1. */
static int
find_unchanged(const struct term_layers *layers, const struct making *making)
{
	static const char *const keys[] = {"formula", "layers", "seen_from",
					   "eye",     "target", "range"};
	const struct settings *old = layers->settings;
	const struct value *tree = settings_term_tree(making->settings, making->index);

	for (size_t i = 0; old != NULL && i < old->cost.terms.count; i++) {
		const struct value *had = settings_term_tree(old, i);
		bool same = strcmp(had->key, tree->key) == 0 &&
			    (old->cost.terms.at[i].formula != NULL ||
			     !settings_differ(old, making->settings, "places"));

		for (size_t key = 0; key < COUNT_OF(keys); key++)
			same &= value_equal(value_get(had, keys[key]), value_get(tree, keys[key]));
		if (same)
			return (int)i;
	}
	return -1;
}

int
term_layers_make(struct term_layers *layers, struct world *world, const struct settings *settings,
		 struct progress *progress, struct error *err)
{
	struct term_layers made = {settings, .changes_seen = layers->changes_seen,
				   .rewound = layers->rewound};
	struct making making = {world, settings, 0, progress};
	float *values[LIMIT_TERMS] = {NULL}, **held = world->raster.layers + LAYER_TERM;
	int kept[LIMIT_TERMS] = {0}, rc = 0;

	for (; making.index < settings->cost.terms.count && rc == 0; making.index++) {
		const size_t i = making.index;

		kept[i] = find_unchanged(layers, &making) + 1;
		if (check_name(&making, err) < 0 ||
		    (kept[i] == 0 && make_one(&making, &made.inputs[i], &values[i], err) < 0))
			rc = blame(&making, err);
	}
	for (int i = 0; i < LIMIT_TERMS && rc == 0; i++) {
		if (kept[i] == 0)
			continue;
		values[i] = held[kept[i] - 1];
		made.inputs[i] = layers->inputs[kept[i] - 1];
		held[kept[i] - 1] = NULL;
		layers->inputs[kept[i] - 1] = (struct formula_inputs){{NULL}};
	}
	for (int i = 0; i < LIMIT_TERMS; i++) {
		pages_free(rc == 0 ? held[i] : values[i]);
		held[i] = rc == 0 ? values[i] : held[i];
	}
	term_layers_release(rc == 0 ? layers : &made);
	if (rc == 0)
		*layers = made;
	return rc;
}

/* Copies a level's new values over its old, and returns the cells that differed. */
static struct box
take_differences(const struct lattice *lattice, int level, const float *now, float *old)
{
	const struct box all = lattice->box;
	struct box changed = {0};

	for (int y = all.y0; y < all.y1; y++) {
		const node_id first = lattice_node(lattice, (struct cell){all.x0, y, level});

		for (int x = 0; x < all.x1 - all.x0; x++)
			if (now[first + (node_id)x] != old[first + (node_id)x])
				changed = box_union(changed, (struct box){all.x0 + x, y,
									  all.x0 + x + 1, y + 1});
		memcpy(old + first, now + first, (size_t)(all.x1 - all.x0) * sizeof(*old));
	}
	return changed;
}

static int
look_again(const struct making *making, float *values, struct error *err)
{
	struct world *world = making->world;
	const struct lattice *lattice = &world->raster.lattice;
	float *now = pages_new(lattice->count, sizeof(*now));
	const int rc = mark_seen(making, now, err);

	for (int level = 0; level < lattice->levels && rc == 0; level++)
		world_note_change(world, take_differences(lattice, level, now, values), level,
				  BY_TERM);
	pages_free(now);
	return rc;
}

static int
follow_one(const struct term_layers *layers, const struct making *making, struct error *err)
{
	const struct world *world = making->world;
	const struct term_settings *term = &making->settings->cost.terms.at[making->index];
	const struct formula_inputs *inputs = &layers->inputs[making->index];
	float *values = world->raster.layers[LAYER_TERM + making->index];
	bool walls = layers->rewound;

	if (term->formula != NULL && !formula_follows_edits(term))
		return 0;
	for (int level = 0;
	     term->formula != NULL && layers->rewound && level < world->raster.lattice.levels;
	     level++)
		if (evaluate(making, inputs, values, world->raster.lattice.box, level, err) < 0)
			return -1;
	for (size_t i = layers->changes_seen; i < world->changes.count; i++) {
		const struct change *change = &world->changes.at[i];

		if (change->cause != BY_EDIT || box_is_empty(change->box))
			continue;
		walls |= change->kind <= EDIT_WATER;
		if (term->formula != NULL &&
		    evaluate(making, inputs, values, change->box, change->level, err) < 0)
			return -1;
	}
	return term->formula == NULL && walls ? look_again(making, values, err) : 0;
}

int
term_layers_follow(struct term_layers *layers, struct world *world, struct error *err)
{
	struct making making = {world, layers->settings, 0, NULL};

	if (layers->changes_seen == world->changes.count && !layers->rewound)
		return 0;
	for (; making.index < layers->settings->cost.terms.count; making.index++)
		if (follow_one(layers, &making, err) < 0)
			return blame(&making, err);
	layers->changes_seen = world->changes.count;
	layers->rewound = false;
	return 0;
}

void
term_layers_release(struct term_layers *layers)
{
	for (int i = 0; i < LIMIT_TERMS; i++)
		formula_inputs_release(&layers->inputs[i]);
}
