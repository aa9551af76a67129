/* writer.h - writing a vector file through GDAL, a layer and a feature at a time. */
#ifndef EXPORT_WRITER_H
#define EXPORT_WRITER_H

#include "export/export.h"
#include "io/gdal.h"

struct misread_text;

struct writer {
	const struct export *export;
	const struct format *format;
	const struct georef *georef;
	const char *folder; /* in memory */
	GDALDatasetH dataset;
	OGRSpatialReferenceH crs; /* or NULL for none */
	bool in_degrees, heights, failed;
	double midnight; /* Unix time, or NaN with no date */
	const char *first_layer;
	OGRLayerH layer;
	OGRFeatureH feature;
	size_t features; /* that have been ended */
	ARRAY(struct misread_text) misread;
	struct arena arena;
};

int writer_open(struct writer *writer, const struct export *export, const char *path,
		struct error *err);
/* Puts the file in place, if all went well, and releases the writer. */
int writer_close(struct writer *writer, const char *path, struct error *err);

/* fields lists names, each after a letter for its type: s, i or r. */
void writer_layer(struct writer *writer, const char *name, OGRwkbGeometryType type,
		  const char *fields);
/* These fill in the feature in hand. The text stays text, whatever the format would make of it. */
void writer_text(struct writer *writer, const char *name, const char *text);
void writer_number(struct writer *writer, const char *name, double number, int decimals);
/* These end it. The first takes the geometry, which may be NULL. */
void writer_feature(struct writer *writer, OGRGeometryH geometry);
void writer_point(struct writer *writer, struct vec at, double height);

/* type is that of a line or a ring. */
OGRGeometryH writer_line(struct writer *writer, OGRwkbGeometryType type,
			 const struct polygon *line);
OGRGeometryH writer_route_line(struct writer *writer, const struct route *route, size_t first,
			       size_t last);
/* A feature for each of the export's points. */
void writer_waypoints(struct writer *writer);
/* In UTC. Empty with no date. */
struct label writer_timestamp(const struct writer *writer, double time);

/* In gpx.c and steps_csv.c. */
void write_gpx(struct writer *writer);
void write_steps(struct writer *writer);

#endif
