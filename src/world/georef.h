/* georef.h - where a map's cells lie, and how far apart on the ground. */
#ifndef WORLD_GEOREF_H
#define WORLD_GEOREF_H

#include "base/utm.h"

/* An offset of x,y cells is sqrt(xx x^2 + 2 xy x y + yy y^2) metres long. */
struct metric {
	double xx, xy, yy;
};

/* Converts between a map's coordinates and WGS 84 longitude, latitude. */
struct projection {
	bool (*to_geo)(const struct projection *projection, struct vec *at);
	bool (*from_geo)(const struct projection *projection, struct vec *at);
	const char *name;
	const char *definition; /* WKT: the very text that the map's file gave, if it gave any */
	/* Between WGS 84 and a zone of UTM. */
	bool (*to_utm)(const struct projection *projection, struct utm_zone zone, struct vec *at);
	bool (*from_utm)(const struct projection *projection, struct utm_zone zone, struct vec *at);
};

/* The cells of a hexagonal tile map: every other row, or column, lies half a cell further on. */
struct stagger {
	enum { STAGGER_NONE, STAGGER_ROWS, STAGGER_COLUMNS } axis;
	int parity; /* of those that do */
};

enum { GEOREF_SAMPLES = 65 };

struct georef {
	int width, height; /* of the whole map, in cells */
	double transform[6]; /* cells to map coordinates, in GDAL's order */
	bool placed; /* whether those are coordinates that other files could share */
	const struct projection *projection; /* NULL with no CRS */
	struct metric middle;
	/* Where scale varies: GEOREF_SAMPLES squared, from edge to edge. */
	const struct metric *samples;
	bool varies_by_column;
	int turn; /* the columns that go once round the globe, if it has that many; else 0 */
	struct stagger stagger;
};

/* Cells of one size, north up, with 0,0 at the south-west corner. */
struct georef georef_plain(int width, int height, struct vec cell_size);

/* Hexes whose centres are so far apart. */
struct georef georef_staggered(int width, int height, double apart, struct stagger stagger);

/* The same place, with each side of a cell cut into so many parts. It has no metric. */
struct georef georef_divided(const struct georef *georef, int parts);

/* The transform of a raster that holds just these cells. */
void georef_extent_transform(const struct georef *georef, struct box cells, double transform[6]);

struct vec georef_to_map(const struct georef *georef, struct vec at);
struct vec georef_from_map(const struct georef *georef, struct vec map);
/*
 * The same, kept within bounds that arithmetic is safe in. Unless meridian is NaN, x is a
 * longitude, and is first brought to within half a turn of it.
 */
struct vec georef_cells_of(const struct georef *georef, struct vec map, double meridian);
/* False with no CRS, or where the projection fails. */
bool georef_to_geo(const struct georef *georef, struct vec at, struct vec *geo);
bool georef_from_geo(const struct georef *georef, struct vec geo, struct vec *at);
/* In the zone that utm has, or if it has none, in the position's own. False near a pole too. */
bool georef_to_utm(const struct georef *georef, struct vec at, struct utm *utm);

struct metric georef_metric(const struct georef *georef, struct vec at);
/* In metres, along the straight line on the map, or the shorter one across its seam. */
double georef_distance(const struct georef *georef, struct vec a, struct vec b);
/* Degrees clockwise from true north; with no CRS, from the map's own. */
double georef_bearing(const struct georef *georef, struct vec from, struct vec to);
/* A cell's width and height in metres, at the middle of the map. */
struct vec georef_cell_sides(const struct georef *georef);
/* The side of a square with that cell's area; or the distance between two hexes. */
double georef_cell_size(const struct georef *georef);
/* Holds every cell within radius metres of centre. */
struct box georef_around(const struct georef *georef, struct vec centre, double radius);
/* Whether north is towards the last row. */
bool georef_is_south_up(const struct georef *georef);

/* Metres east and north of the south-west corner, at the middle's scale. */
struct vec georef_to_plane(const struct georef *georef, struct vec at);

static inline bool
georef_is_staggered(const struct georef *georef)
{
	return georef->stagger.axis != STAGGER_NONE;
}

/* How far the cell under a position lies from where a square one would. */
static inline struct vec
georef_shift(const struct georef *georef, struct vec at)
{
	const struct stagger stagger = georef->stagger;

	if (stagger.axis == STAGGER_NONE ||
	    (int_floor(stagger.axis == STAGGER_ROWS ? at.y : at.x) & 1) != stagger.parity)
		return (struct vec){0, 0};
	return stagger.axis == STAGGER_ROWS ? (struct vec){0.5, 0} : (struct vec){0, 0.5};
}

/* Whether the shorter way between two positions leaves one side of the map for the other. */
static inline bool
georef_crosses_seam(const struct georef *georef, struct vec a, struct vec b)
{
	return georef->turn > 0 && 2 * fabs(b.x - a.x) > georef->turn;
}

/* The metric of cells whose sides on the ground are these vectors. */
static inline struct metric
metric_of(struct vec across, struct vec down)
{
	return (struct metric){vec_dot(across, across), vec_dot(across, down), vec_dot(down, down)};
}

static inline double
metric_length(struct metric metric, struct vec offset)
{
	return sqrt(metric.xx * offset.x * offset.x + 2 * metric.xy * offset.x * offset.y +
		    metric.yy * offset.y * offset.y);
}

static inline double
metric_determinant(struct metric metric)
{
	return metric.xx * metric.yy - metric.xy * metric.xy;
}

static inline struct box
georef_cells(const struct georef *georef)
{
	return (struct box){0, 0, georef->width, georef->height};
}

#endif
