/*
 * path_codec.h - a run of positions as one short line of text, for plan files.
 *
 *   3,4 E10 SE2 road:15.25,6.5 link:2,2@1 line:40.5,7
 *
 * A word is a position in cells, with how it was reached before it unless that
 * was across open country; or a compass point and a number of such steps. A
 * line is a chord, and stands for a mark wherever it leaves a cell.
 */
#ifndef SESSION_PATH_CODEC_H
#define SESSION_PATH_CODEC_H

#include "plan/route.h"

struct path_mark {
	struct vec at;
	int level;
	enum step_kind kind;
	enum point_role role;
};

typedef ARRAY(struct path_mark) mark_array;

const char *path_encode(struct arena *arena, const mark_array *marks);
/* Overwrites marks. *budget is how many more the whole file may hold. */
int path_decode(const char *text, mark_array *marks, size_t *budget, struct error *err);

#endif
