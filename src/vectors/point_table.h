/* point_table.h - stops from a file of any kind, and from a table as spreadsheets save it. */
#ifndef VECTORS_POINT_TABLE_H
#define VECTORS_POINT_TABLE_H

#include "base/arena.h"
#include "base/memory.h"
#include "base/point.h"
#include "base/text.h"
#include "world/georef.h"

typedef ARRAY(struct point) point_array;

/* Zero all but arena, which gets the points' text. */
struct point_file {
	struct arena *arena;
	point_array points;
	struct text notes; /* a line on each thing that was left out */
};

/* Appends a file's stops. docs/formats.md says which those are. */
int point_file_read(const char *path, const struct georef *georef, struct point_file *file,
		    struct error *err);
void point_file_release(struct point_file *file);

/* Zeroed, it is empty. It borrows its text. */
struct point_table {
	ARRAY(const char *) cells;
	ARRAY(size_t) row_ends;
};

bool point_table_has_headings(const struct point_table *table);
/* Appends a point for each row under the headings. */
int point_table_read(const struct point_table *table, const char *path, const struct georef *georef,
		     struct point_file *file, struct error *err);
int point_table_read_csv(const char *path, const struct georef *georef, struct point_file *file,
			 struct error *err);
void point_table_release(struct point_table *table);

#endif
