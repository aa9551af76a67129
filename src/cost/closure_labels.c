#include "cost/closure_labels.h"

#include <stdlib.h>

static uint64_t
label_within(struct closure_labels *closures, uint64_t label, const struct zone *zone)
{
	uint32_t *set = hash_at(&closures->sets, (label & ~(uint64_t)UINT32_MAX) | zone->index);

	if (*set == 0)
		*set = (uint32_t)closures->sets.count;
	return (uint64_t)*set << 32 | (uint32_t)label;
}

void
closure_labels_apply(struct closure_labels *closures, struct cell first, int count,
		     uint64_t *labels)
{
	EACH (zone, closures->features->zones) {
		const struct cell_set *set = &zone->cells;

		if (!zone_is_timed_closure(zone) || zone->level != first.level)
			continue;
		for (size_t i = cell_set_seek(set, first.x, first.y);
		     i < set->runs.count && set->runs.at[i].y == first.y; i++)
			for (int x = int_max(set->runs.at[i].x0 - first.x, 0);
			     x < int_min(set->runs.at[i].x1 - first.x, count); x++)
				labels[x] = label_within(closures, labels[x], zone);
	}
}

/* That between the cell beside a run's end, and the one above or below the end. */
static void
take_diagonal(struct closure_labels *closures, struct passability *passability,
	      const struct zone *zone, struct box rows, struct diagonal diagonal)
{
	const struct lattice *lattice = &passability->raster->lattice;
	node_id from, to;
	int dir;

	if (!lattice_holds(lattice, diagonal.from) || !lattice_holds(lattice, diagonal.to) ||
	    zone_touches(zone, diagonal.to))
		return;
	from = lattice_node(lattice, diagonal.from);
	to = lattice_node(lattice, diagonal.to);
	dir = grid_direction(&passability->grid, passability->moves[from], from, to);
	if (dir < 0)
		return;
	passability->moves[from] &= (uint8_t) ~(1U << dir);
	passability->moves[to] &= (uint8_t) ~(1U << (DIR_SE - dir));
	/* It belongs to the strip that holds its lower end. */
	if (box_holds(rows, diagonal.to.x, int_max(diagonal.from.y, diagonal.to.y)))
		ARRAY_PUSH(closures->diagonals, diagonal);
}

void
closure_labels_take_diagonals(struct closure_labels *closures, struct passability *passability,
			      struct box rows, int level)
{
	EACH (zone, closures->features->zones) {
		const struct cell_set *set = &zone->cells;

		if (!zone_is_timed_closure(zone) || zone->level != level ||
		    passability->rules->corners == CORNERS_ALWAYS)
			continue;
		for (size_t i = cell_set_seek(set, 0, rows.y0 - 1);
		     i < set->runs.count && set->runs.at[i].y <= rows.y1; i++) {
			const struct cell_run run = set->runs.at[i];

			for (int y = run.y - 1; y <= run.y + 1; y += 2) {
				take_diagonal(closures, passability, zone, rows,
					      (struct diagonal){{run.x0 - 1, run.y, level},
								{run.x0, y, level}});
				take_diagonal(closures, passability, zone, rows,
					      (struct diagonal){{run.x1, run.y, level},
								{run.x1 - 1, y, level}});
			}
		}
	}
}

void
closure_labels_release(struct closure_labels *closures)
{
	hash_free(&closures->sets);
	free(closures->diagonals.at);
}
