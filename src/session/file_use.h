/* file_use.h - taking each of some files for what it is. */
#ifndef SESSION_FILE_USE_H
#define SESSION_FILE_USE_H

#include "session/session.h"

typedef ARRAY(const char *) word_array;

/* Zeroed, it is empty. It borrows the names. */
struct named_files {
	word_array maps, configs, points;
	const char *plan, *roads, *track;
};

/* path may also be the name of a scenario. */
int named_files_add(struct named_files *files, const char *path, struct error *err);
/* Lends a launch all but the points and the track. */
void named_files_launch(const struct named_files *files, struct launch *launch);
void named_files_release(struct named_files *files);

#endif
