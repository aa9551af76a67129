/* stage.h - a map opened under some settings, as much of it as is needed. */
#ifndef APP_STAGE_H
#define APP_STAGE_H

#include "plan/router.h"

/* What is to be done with the map, which decides how much of it to read. */
struct purpose {
	/* With a range, only the ground round these cells is needed. */
	struct box focus; /* empty for all of it */
	bool roams; /* the focus will move, so read all if that is no burden */
	int fields; /* held at once, for the estimate of memory */
};

struct stage {
	const struct settings *settings;
	struct source *source;
	struct world *world; /* NULL until loaded */
	struct router router;
	struct purpose purpose;
	bool partial; /* the world is only the part round the focus */
	int threads;
	struct progress *progress; /* or NULL */
	double load_ms;
	unsigned loads; /* how many worlds there have been */
};

/* Opens the map without reading its cells. Release the stage even on failure. */
int stage_open(struct stage *stage, const struct settings *settings, int threads,
	       struct error *err);
void stage_release(struct stage *stage);

/* Reads the cells. On failure, any earlier world stays. */
int stage_load(struct stage *stage, struct purpose purpose, struct error *err);
/* Reads another part of the map, if a leg from this cell could leave the part in hand. */
int stage_cover(struct stage *stage, struct cell cell, struct error *err);

/* Redoes only what the new settings affect. On failure, nothing has changed. */
int stage_change(struct stage *stage, const struct settings *settings, struct error *err);

static inline struct gazetteer
stage_gazetteer(const struct stage *stage)
{
	return (struct gazetteer){stage->source, stage->settings};
}

#endif
