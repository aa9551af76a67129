/* export.h - routes and waypoints, in files that other programs open. */
#ifndef EXPORT_EXPORT_H
#define EXPORT_EXPORT_H

#include "scene/overlay.h"

struct export_point {
	const char *name;
	struct cell cell;
};

struct export_line {
	const char *name;
	const struct route *route;
};

struct export
{
	const struct world *world;
	const struct settings *settings;
	ARRAY(struct export_point) points;
	ARRAY(struct export_line) lines;
	word_list inputs; /* that must not be replaced */
	struct progress *progress; /* or NULL */
	/* For a picture. */
	struct network network;
	int level;
	double time;
	struct overlay_source overlay;
	const struct pyramid *pyramid; /* or NULL, and it makes its own */
};

/* GPX, GeoJSON, KML, CSV or PNG, as the extension says. */
int export_write(const struct export *export, const char *path, struct error *err);

/* In picture.c. */
int export_picture(const struct export *export, const char *path, struct error *err);

#endif
