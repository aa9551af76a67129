/* export.h - routes, bands and networks, in files that other programs open. */
#ifndef EXPORT_EXPORT_H
#define EXPORT_EXPORT_H

#include "export/formats.h"
#include "plan/bands.h"
#include "plan/site_routes.h"
#include "scene/overlay.h"

struct export_line {
	const char *name;
	const struct route *route;
	const struct stop *stops; /* one more than it has legs; all have names */
};

/* Each kind of file takes the parts that it can hold. Free the two arrays. */
struct export
{
	struct network network;
	stop_array points; /* all have names; of a network, they are its sites */
	ARRAY(struct export_line) lines;
	const struct bands *bands;
	const struct site_routes *sites;
	word_list inputs; /* that must not be replaced */
	struct progress *progress; /* or NULL */
	/* For a picture. */
	int level;
	double time;
	struct overlay_source overlay;
	const struct pyramid *pyramid; /* or NULL, and it makes its own */
};

/* In the format that the extension names. The only raster that it has is a network's density. */
int export_write(const struct export *export, enum content content, const char *path,
		 struct error *err);

static inline const struct world *
export_world(const struct export *export)
{
	return graph_world(export->network.graph);
}

static inline const struct settings *
export_settings(const struct export *export)
{
	return graph_rules(export->network.graph)->settings;
}

static inline bool
export_has_heights(const struct export *export)
{
	return export_world(export)->raster.layers[LAYER_HEIGHT] != NULL ||
	       !world_is_resident(export_world(export));
}

/* The writers, each in a file of its own. */
int export_vectors(const struct export *export, enum content content, const char *path,
		   struct error *err);
int export_picture(const struct export *export, const char *path, struct error *err);
int export_card(const struct export *export, const char *path, struct error *err);
int export_printed_card(const struct export *export, const char *path, struct error *err);

#endif
