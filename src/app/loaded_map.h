/* map.h - a map opened under some settings, as much of it as is needed. */
#ifndef APP_LOADED_MAP_H
#define APP_LOADED_MAP_H

#include "plan/router.h"

/* What is to be done with the map, which decides how much of it to read. */
struct purpose {
	/* With a range, only the ground round these cells is needed. */
	struct box focus; /* empty for all of it */
	bool roams; /* the focus will move, so read all if that is cheap */
	int fields; /* held at once, for the estimate of memory */
};

struct loaded_map {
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

/* Opens the map without reading its cells. Release the map even on failure. */
int loaded_map_open(struct loaded_map *map, const struct settings *settings, int threads,
		    struct error *err);
void loaded_map_release(struct loaded_map *map);

/* Reads the cells. On failure, any earlier world stays. */
int loaded_map_load(struct loaded_map *map, struct purpose purpose, struct error *err);
/* Reads another part of the map, if a leg from this cell could leave the part in hand. */
int loaded_map_cover(struct loaded_map *map, struct cell cell, struct error *err);

/* Redoes only what the new settings affect. On failure, nothing has changed. */
int loaded_map_change(struct loaded_map *map, const struct settings *settings, struct error *err);

static inline struct gazetteer
loaded_map_gazetteer(const struct loaded_map *map)
{
	return (struct gazetteer){map->source, map->settings};
}

/* Reads its files again. On failure it is as it was. */
int loaded_map_reopen(struct loaded_map *map, const struct settings *settings, struct error *err);

#endif
