#include "grid/components.h"

#include <stdlib.h>

enum { OPEN = 0xff };

void
components_init(struct components *components, int width)
{
	*components = (struct components){.width = width};
	/* With a cell to spare at each side, which is never in a component. */
	components->above = memory_new((size_t)width + 2, sizeof(*components->above));
	memset(components->above, 0xff, ((size_t)width + 2) * sizeof(*components->above));
}

void
components_release(struct components *components)
{
	free(components->runs.at);
	free(components->row_ends.at);
	free(components->contacts.at);
	free(components->blocks.at);
	free(components->merged.at);
	free(components->newest.at);
	free(components->above);
	*components = (struct components){0};
}

static uint32_t
root_of(struct components *components, uint32_t component)
{
	uint32_t *merged = components->merged.at;

	while (merged[component] != component)
		component = merged[component] = merged[merged[component]];
	return component;
}

/* Notes a contact, unless it is known. Each is listed under its later component. */
static void
add_contact(struct components *components, uint32_t one, uint32_t other)
{
	const uint32_t a = one < other ? one : other, b = one < other ? other : one;

	for (uint32_t link = components->newest.at[b]; link != 0;
	     link = components->contacts.at[link - 1].next)
		if (components->contacts.at[link - 1].a == a)
			return;
	ARRAY_PUSH(components->contacts, (struct contact){a, b, components->newest.at[b]});
	components->newest.at[b] = (uint32_t)components->contacts.count;
}

/* The components above that a run's cells have moves to, with some repeats. */
typedef ARRAY(uint32_t) component_array;

static void
look_up(const struct components *components, const uint8_t *moves, struct run run,
	component_array *met)
{
	const uint32_t *above = components->above + 1;
	uint32_t last = NO_COMPONENT;

	met->count = 0;
	for (int x = run.x0; x < run.x1; x++) {
		if (above[x - 1] == last && above[x] == last && above[x + 1] == last)
			continue;
		for (int dir = DIR_NW; dir <= DIR_NE; dir++) {
			const uint32_t component = above[x + dir - DIR_N];

			if ((moves[x] >> dir & 1) != 0 && component != last &&
			    component != NO_COMPONENT) {
				ARRAY_PUSH(*met, component);
				last = component;
			}
		}
	}
}

/* Joins the run to all that it meets in its own block, or starts a component. */
static uint32_t
choose_component(struct components *components, uint64_t block, const component_array *met)
{
	uint32_t own = NO_COMPONENT;

	EACH (component, *met) {
		uint32_t root;

		if (components->blocks.at[*component] != block)
			continue;
		root = root_of(components, *component);
		if (own != NO_COMPONENT)
			components->merged.at[root > own ? root : own] = root > own ? own : root;
		own = root < own ? root : own;
	}
	if (own == NO_COMPONENT) {
		own = (uint32_t)components->merged.count;
		ARRAY_PUSH(components->merged, own);
		ARRAY_PUSH(components->blocks, block);
		ARRAY_PUSH(components->newest, 0);
	}
	return own;
}

static void
remember_last_row(struct components *components)
{
	const size_t rows = components->row_ends.count;

	memset(components->above + 1, 0xff, (size_t)components->width * sizeof(*components->above));
	for (size_t i = rows > 1 ? components->row_ends.at[rows - 2] : 0;
	     i < components->runs.count; i++) {
		const struct run run = components->runs.at[i];

		for (int x = run.x0; x < run.x1; x++)
			components->above[x + 1] = run.component;
	}
}

void
components_add_row(struct components *components, struct component_row row)
{

	component_array met = {0};

	for (int x = 0; x < components->width;) {
		struct run run = {.x0 = x};

		if (row.open[x++] != OPEN)
			continue;
		while (x < components->width && (row.moves[x] >> DIR_W & 1) != 0 &&
		       row.blocks[x] == row.blocks[run.x0])
			x++;
		run.x1 = x;
		look_up(components, row.moves, run, &met);
		run.component = choose_component(components, row.blocks[run.x0], &met);
		EACH (component, met)
			if (components->blocks.at[*component] != row.blocks[run.x0])
				add_contact(components, run.component, *component);
		if (run.x0 > 0 && (row.moves[run.x0] >> DIR_W & 1) != 0)
			add_contact(components, run.component,
				    ARRAY_LAST(components->runs).component);
		ARRAY_PUSH(components->runs, run);
	}
	ARRAY_PUSH(components->row_ends, components->runs.count);
	remember_last_row(components);
	free(met.at);
}

/* Lists the contacts afresh, as merged numbers them, without those of the first components. */
static void
renumber_contacts(struct components *components, uint32_t forgotten)
{
	const uint32_t *merged = components->merged.at;
	const struct contact *contacts = components->contacts.at;
	const size_t count = components->contacts.count;

	components->contacts.count = 0;
	EACH (newest, components->newest)
		*newest = 0;
	for (size_t i = 0; i < count; i++)
		if (contacts[i].a >= forgotten)
			add_contact(components, merged[contacts[i].a - forgotten],
				    merged[contacts[i].b - forgotten]);
}

void
components_finish(struct components *components)
{
	uint32_t *merged = components->merged.at;

	/* A draft only ever merges into an earlier one. */
	components->count = 0;
	for (uint32_t draft = 0; draft < components->merged.count; draft++) {
		merged[draft] = merged[draft] == draft ? components->count++
						       : merged[merged[draft]];
		components->blocks.at[merged[draft]] = components->blocks.at[draft];
	}
	EACH (run, components->runs)
		run->component = merged[run->component];
	renumber_contacts(components, 0);
}

void
components_resume(struct components *components, size_t rows, uint32_t count)
{
	const size_t runs = rows > 0 ? components->row_ends.at[rows - 1] : 0;

	ARRAY_DROP(components->row_ends, rows);
	EACH (end, components->row_ends)
		*end -= runs;
	ARRAY_DROP(components->runs, runs);
	EACH (run, components->runs)
		run->component -= count;
	components->blocks.count = components->count;
	ARRAY_DROP(components->blocks, count);
	components->merged.count = components->newest.count = components->blocks.count;
	for (uint32_t draft = 0; draft < components->merged.count; draft++)
		components->merged.at[draft] = draft;
	renumber_contacts(components, count);
	remember_last_row(components);
}
