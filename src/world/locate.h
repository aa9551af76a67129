/* locate.h - finding on a map the points that users write. */
#ifndef WORLD_LOCATE_H
#define WORLD_LOCATE_H

#include "world/source.h"

/* What is needed to give a point its meaning. */
struct gazetteer {
	const struct source *source;
	const struct settings *settings;
};

/* Replaces the name of a place by the point that it stands for. */
int locate_name(struct gazetteer gazetteer, struct point *point, struct error *err);

/* In map cells, on the map or off it. */
int locate_position(struct gazetteer gazetteer, struct point point, struct vec *at, int *level,
		    struct error *err);

/* Refuses a point that lies off the map. */
int locate_cell(struct gazetteer gazetteer, struct point point, struct cell *cell,
		struct error *err);

/* The part of the map that map.window asks for; all of it by default. */
int locate_extent(struct gazetteer gazetteer, struct box *extent, struct error *err);

/* Text that reads back as this cell. */
struct label cell_label(struct cell cell);
/* Likewise a position: in degrees where UTM does not reach, and as a cell with no CRS. */
struct label position_label(const struct georef *georef, struct vec at,
			    enum coordinates coordinates);

/* Overwrites line with the positions of points that are all on one level. */
int locate_line(struct gazetteer gazetteer, point_list points, struct polygon *line, int *level,
		struct error *err);

#endif
