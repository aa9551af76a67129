/*
 * map.h - a map opened under some settings: as much of it as is needed, its edits and its graphs.
 *
 * One thread at a time may call these. Any number may search the networks that they give.
 */
#ifndef ENGINE_MAP_H
#define ENGINE_MAP_H

#include "maps/arrays.h"
#include "plan/network.h"

struct map;

/* What is to be done with the map, which decides how much of it to read. */
struct purpose {
	/* With a range, only the ground round these cells is needed. */
	struct box focus; /* empty for all of it */
	bool roams; /* the focus will move, so read all if that is cheap */
	int fields; /* held at once, for the estimate of memory */
};

/* Reads none of its cells. Borrows the settings; and arrays, which may be NULL. */
int map_open(const struct settings *settings, const struct cell_arrays *arrays, int threads,
	     struct map **out, struct error *err);
/* Accepts NULL. */
void map_free(struct map *map);
/* Where reading and building report, and are called off; or NULL. */
void map_watch(struct map *map, struct progress *progress);

/* Reads the cells. On failure, any earlier world stays. */
int map_load(struct map *map, struct purpose purpose, struct error *err);
/* Reads another part of the map, if a leg from this cell could leave the part in hand. */
int map_cover(struct map *map, struct cell cell, struct error *err);
/* Reads its files again. On failure it is as it was. */
int map_reopen(struct map *map, struct error *err);

/* Redoes only what the new settings affect. On failure, nothing has changed. */
int map_change(struct map *map, const struct settings *settings, struct error *err);
/* Lets go of its edits and its settings, but for those it was read under, and takes equal ones. */
int map_rebind(struct map *map, const struct settings *settings, struct error *err);
/* Refuses an edit that would do nothing that the user could have meant. */
int map_check_edit(struct map *map, const struct edit *edit, struct error *err);
/* Undoes and applies edits until the newest is this one. They outlast a change of world. */
void map_set_edits(struct map *map, const struct edit *edits);

/* Valid until the map next changes. mode is NULL for the settings' own. */
int map_network(struct map *map, const char *mode, enum graph_kind kind, struct network *network,
		struct error *err);

/* Its source, and the settings in force. */
struct gazetteer map_gazetteer(const struct map *map);
/* NULL until it is loaded. */
const struct world *map_world(const struct map *map);

struct map_state {
	bool partial; /* the world is only the part round the focus */
	unsigned loads; /* how many worlds there have been */
	int threads;
	double load_ms, prepare_ms;
};

struct map_state map_state(const struct map *map);

#endif
