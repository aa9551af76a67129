/* land.h - seeded worlds to test on, made without any file. */
#ifndef TESTS_SEARCH_LAND_H
#define TESTS_SEARCH_LAND_H

#include "base/random.h"
#include "cost/graph.h"
#include "support/support.h"

/* What to draw. Zeroed but for its size, it is a flat floor of 1 m cells. */
struct sketch {
	int width, height, levels;
	bool wet, unknown, risky;
	struct vec sides; /* of a cell, in metres */
	double roughness; /* about the steepest gradient; 0 for no heights */
	double walls, water, voids; /* shares of the cells */
	double decades, free; /* friction's orders of magnitude, and the share with none */
};

/* Draw it, say its settings, then load it. A setting that names a map replaces the drawing. */
struct land {
	struct source drawn;
	uint32_t seed, random;
	uint8_t *surface; /* these are laid out by land_index() */
	float *layers[LAYER_COUNT];
	struct text yaml;

	struct arena arena;
	struct settings settings;
	struct source *source;
	struct world *world;
	struct rules rules;
	struct graph *graph;
};

/* How many seeds to try: so many, times FELLWAY_SOAK if that is set. */
uint32_t trials(uint32_t usual);

void land_begin(struct land *land, uint32_t seed);
void land_draw(struct land *land, struct sketch sketch);
/* Makes a drawing's cells narrow towards the north, as degrees of longitude do. */
void land_curve(struct land *land);
/* Adds a line of YAML. */
void land_say(struct land *land, const char *format, ...) PRINTF_LIKE(2, 3);
/* Decodes what has been said, which land_load() also does. */
int land_decode(struct land *land, struct error *err);
void land_load(struct land *land);
/* A flat floor with these settings, loaded. */
void land_flat(struct land *land, struct sketch sketch, const char *yaml);
void land_release(struct land *land);

/* A model, its weights and a map that suits it, all at random. */
void land_invent(struct land *land, enum model model, int longest_side, int levels);
void land_say_stencil(struct land *land);
void land_say_links(struct land *land, int count);
void land_say_roads(struct land *land, int count);
void land_say_coarse(struct land *land, enum grid_shape shape);

/* Makes one more edit, which the graph has yet to catch up with. */
void land_edit(struct land *land, enum edit_kind kind, struct cell a, struct cell b);
/* Catches up, if need be with a new graph. */
void land_refresh(struct land *land);

struct cell land_any_cell(struct land *land);
/* NO_NODE if hardly any cell is open. */
node_id land_any_node(struct land *land);

/* Fails with all that is needed to make this land again. */
#define land_check(land, condition, format, ...) \
	((condition) ? (void)0 \
		     : fail_at(__FILE__, __LINE__, "%s: " format "\nseed %u\n%s", #condition, \
			       __VA_ARGS__, (land)->seed, text_string(&(land)->yaml)))

static inline size_t
land_index(const struct land *land, struct cell cell)
{
	const struct georef *georef = &land->drawn.georef;

	return ((size_t)cell.level * (size_t)georef->height + (size_t)cell.y) *
		       (size_t)georef->width +
	       (size_t)cell.x;
}

static inline node_id
land_node(const struct land *land, int x, int y)
{
	return graph_node_at(land->graph, (struct cell){x, y, 0});
}

static inline double
land_between(struct land *land, double low, double high)
{
	return random_between(&land->random, low, high);
}

static inline int
land_below(struct land *land, int limit)
{
	return random_below(&land->random, limit);
}

static inline bool
land_chance(struct land *land, double share)
{
	return land_between(land, 0, 1) < share;
}

#endif
