/* world.h - everything that exists: a map's cells, and what lies on them. */
#ifndef WORLD_WORLD_H
#define WORLD_WORLD_H

#include "world/features.h"

enum edit_kind {
	EDIT_WALL,
	EDIT_FLOOR,
	EDIT_WATER, /* these three change the rectangle between two cells */
	EDIT_ROAD,
	EDIT_DEMOLISH,
	EDIT_REVEAL, /* all that is round a cell */
	EDIT_LOOK, /* all that is in sight of it */
	EDIT_FRICTION, /* of a rectangle; only the library makes these, so they have no name */
};

extern const char *const edit_names[];

/*
 * One change to the map as it was read. Edits never change once made, and each
 * points to the one before, so a whole history is one pointer.
 */
struct edit {
	const struct edit *earlier;
	size_t depth; /* how many edits this one is, counting itself */
	enum edit_kind kind;
	LIST(struct cell) cells;
	double radius; /* in metres, of a reveal or a look */
	float friction;
};

static inline bool
edit_reveals(enum edit_kind kind)
{
	return kind == EDIT_REVEAL || kind == EDIT_LOOK;
}

enum change_cause {
	BY_EDIT, /* or its undoing */
	BY_CLOSURE,
	BY_RISK, /* a zone or an override */
	BY_TERM, /* what is in sight has changed */
};

/* What something done to a world touched. */
struct change {
	enum change_cause cause;
	enum edit_kind kind;
	struct box box; /* the cells that changed */
	struct box roads; /* holds some edges that came or went */
	struct roads_mark mark; /* the roads before it */
	int level;
};

struct world {
	struct source *source;
	const struct georef *georef;
	/* Holds no cells, only its extent, when the map is read in strips. */
	struct raster raster;
	double relief; /* metres that the terrain model calls a height of 1 */
	struct roads roads;
	struct obstacles obstacles;
	struct link_array stairs; /* those that the map itself marks */
	struct features features;
	int threads;

	const struct edit *edits;
	ARRAY(struct journal) journals;
	/* Only grows. A cache keeps the count it has seen, and reads on. */
	ARRAY(struct change) changes;
};

struct world_request {
	struct box extent;
	bool in_strips;
	int threads;
	struct progress *progress;
};

/* Borrows source. Place features with features_locate() afterwards. */
int world_load(struct source *source, const struct settings *settings, struct world_request request,
	       struct world **out, struct error *err);
/* Accepts NULL. */
void world_free(struct world *world);

static inline bool
world_is_resident(const struct world *world)
{
	return world->raster.surface != NULL;
}

/*
 * Calls visit with each of a run of rasters that, between them, hold the whole
 * world. rows says which of a raster's rows are its own; it has more, above and
 * below. A resident world is a single raster.
 */
typedef void strip_visitor(void *context, const struct raster *raster, struct box rows);

int world_visit_strips(const struct world *world, strip_visitor *visit, void *context,
		       struct progress *progress, struct error *err);

/* Refuses an edit that would do nothing that the user could have meant. */
int world_check_edit(struct world *world, const struct edit *edit, struct error *err);
/* Undoes and applies edits until the newest is this one, which may be NULL. */
void world_set_edits(struct world *world, const struct edit *edits);

/* For world_free(). */
void world_drop_journals(struct world *world);
/* Undoes every edit, and forgets that anything ever changed. No graph of it may remain. */
void world_rewind(struct world *world);

/* Lists among its changes something other than an edit. */
void world_note_change(struct world *world, struct box cells, int level, enum change_cause cause);
/* As features_extend(), and lists what that touches among the changes. */
int world_extend_features(struct world *world, const struct settings *earlier,
			  const struct settings *settings, struct error *err);

/* Raises the knowledge round a cell, by EDIT_REVEAL or EDIT_LOOK. */
void world_reveal(struct world *world, enum edit_kind kind, struct cell centre, double radius);

/* The user's own place in a cell, or else the most prominent that is mapped there; or NULL. */
const char *world_place_at(const struct world *world, struct cell cell);

/* The map's own stairs come first, and then the settings' links. */
static inline size_t
world_link_count(const struct world *world)
{
	return world->stairs.count + world->features.links.count;
}

static inline const struct link *
world_link(const struct world *world, size_t index)
{
	return index < world->stairs.count ? &world->stairs.at[index]
					   : &world->features.links.at[index - world->stairs.count];
}

/* The mapped place that one who stands there would say they were at, or NULL. */
const char *world_landmark_near(const struct world *world, struct vec at);

#endif
