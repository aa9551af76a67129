/* point.h - a place as a user writes it, before any map gives it meaning. */
#ifndef BASE_POINT_H
#define BASE_POINT_H

#include "base/utm.h"

enum point_form {
	POINT_NONE,
	POINT_CELL, /* column, row */
	POINT_MAP, /* the map's own coordinates */
	POINT_GEO, /* WGS 84 longitude, latitude */
	POINT_UTM, /* easting, northing */
	POINT_NAME,
};

struct point {
	enum point_form form;
	struct vec at;
	int level;
	const char *text; /* as written; borrowed */
	const char *name; /* what a file of points calls it, or NULL */
	struct origin origin;
	struct utm_zone zone;
};

/*
 * Reads 120,45  xy:389000,3798000  geo:42.507,1.521  3,4@1, pasted degrees
 * such as 42.507, 1.521 or 42°30'25"N 1°31'16"E, UTM or MGRS, or else a name.
 */
int point_parse(const char *text, struct point *point, struct error *err);

/* Cuts one point out of a line, in place, even if it spans several words. */
char *point_take(char **cursor);

#endif
