#include "grid/patches.h"

#include <stdlib.h>

enum { OPEN = 0xff };

void
patches_init(struct patches *patches, int width)
{
	*patches = (struct patches){.width = width};
	/* With a cell to spare at each side, which is never in a patch. */
	patches->above = memory_new((size_t)width + 2, sizeof(*patches->above));
	memset(patches->above, 0xff, ((size_t)width + 2) * sizeof(*patches->above));
}

void
patches_release(struct patches *patches)
{
	free(patches->runs.at);
	free(patches->row_ends.at);
	free(patches->contacts.at);
	free(patches->blocks.at);
	free(patches->merged.at);
	free(patches->newest.at);
	free(patches->above);
	*patches = (struct patches){0};
}

static uint32_t
root_of(struct patches *patches, uint32_t patch)
{
	uint32_t *merged = patches->merged.at;

	while (merged[patch] != patch)
		patch = merged[patch] = merged[merged[patch]];
	return patch;
}

/* Notes a contact, unless it is known. Each is listed under its later patch. */
static void
add_contact(struct patches *patches, uint32_t one, uint32_t other)
{
	const uint32_t a = one < other ? one : other, b = one < other ? other : one;

	for (uint32_t link = patches->newest.at[b]; link != 0;
	     link = patches->contacts.at[link - 1].next)
		if (patches->contacts.at[link - 1].a == a)
			return;
	ARRAY_PUSH(patches->contacts, (struct contact){a, b, patches->newest.at[b]});
	patches->newest.at[b] = (uint32_t)patches->contacts.count;
}

/* The patches above that a run's cells have moves to, with some repeats. */
typedef ARRAY(uint32_t) patch_array;

static void
look_up(const struct patches *patches, const uint8_t *moves, struct run run, patch_array *met)
{
	const uint32_t *above = patches->above + 1;
	uint32_t last = NO_PATCH;

	met->count = 0;
	for (int x = run.x0; x < run.x1; x++) {
		if (above[x - 1] == last && above[x] == last && above[x + 1] == last)
			continue;
		for (int lane = LANE_NW; lane <= LANE_NE; lane++) {
			const uint32_t patch = above[x + lane - LANE_N];

			if ((moves[x] >> lane & 1) != 0 && patch != last && patch != NO_PATCH) {
				ARRAY_PUSH(*met, patch);
				last = patch;
			}
		}
	}
}

/* Joins the run to all that it meets in its own block, or starts a patch. */
static uint32_t
choose_patch(struct patches *patches, node_id block, const patch_array *met)
{
	uint32_t own = NO_PATCH;

	EACH (patch, *met) {
		uint32_t root;

		if (patches->blocks.at[*patch] != block)
			continue;
		root = root_of(patches, *patch);
		if (own != NO_PATCH)
			patches->merged.at[root > own ? root : own] = root > own ? own : root;
		own = root < own ? root : own;
	}
	if (own == NO_PATCH) {
		own = (uint32_t)patches->merged.count;
		ARRAY_PUSH(patches->merged, own);
		ARRAY_PUSH(patches->blocks, block);
		ARRAY_PUSH(patches->newest, 0);
	}
	return own;
}

void
patches_add_row(struct patches *patches, struct patch_row row)
{
	const size_t first = patches->runs.count;
	patch_array met = {0};

	for (int x = 0; x < patches->width;) {
		struct run run = {.x0 = x};

		if (row.open[x++] != OPEN)
			continue;
		while (x < patches->width && (row.moves[x] >> LANE_W & 1) != 0 &&
		       row.blocks[x] == row.blocks[run.x0])
			x++;
		run.x1 = x;
		look_up(patches, row.moves, run, &met);
		run.patch = choose_patch(patches, row.blocks[run.x0], &met);
		EACH (patch, met)
			if (patches->blocks.at[*patch] != row.blocks[run.x0])
				add_contact(patches, run.patch, *patch);
		if (run.x0 > 0 && (row.moves[run.x0] >> LANE_W & 1) != 0)
			add_contact(patches, run.patch, ARRAY_LAST(patches->runs).patch);
		ARRAY_PUSH(patches->runs, run);
	}
	memset(patches->above + 1, 0xff, (size_t)patches->width * sizeof(*patches->above));
	for (size_t i = first; i < patches->runs.count; i++) {
		const struct run run = patches->runs.at[i];

		for (int x = run.x0; x < run.x1; x++)
			patches->above[x + 1] = run.patch;
	}
	ARRAY_PUSH(patches->row_ends, patches->runs.count);
	free(met.at);
}

void
patches_finish(struct patches *patches)
{
	uint32_t *merged = patches->merged.at;
	const struct contact *contacts = patches->contacts.at;
	const size_t drafts = patches->contacts.count;

	/* A draft only ever merges into an earlier one. */
	for (uint32_t draft = 0; draft < patches->merged.count; draft++)
		merged[draft] = merged[draft] == draft ? patches->count++ : merged[merged[draft]];
	EACH (run, patches->runs)
		run->patch = merged[run->patch];
	patches->contacts.count = 0;
	EACH (newest, patches->newest)
		*newest = 0;
	for (size_t i = 0; i < drafts; i++)
		add_contact(patches, merged[contacts[i].a], merged[contacts[i].b]);
}

uint32_t
patches_at(const struct patches *patches, size_t row, int x)
{
	size_t low = row > 0 ? patches->row_ends.at[row - 1] : 0;
	size_t high = patches->row_ends.at[row];

	while (low < high) {
		const size_t middle = low + (high - low) / 2;
		const struct run *run = &patches->runs.at[middle];

		if (x < run->x0)
			high = middle;
		else if (x >= run->x1)
			low = middle + 1;
		else
			return run->patch;
	}
	return NO_PATCH;
}
