/* options.h - the command line. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "export/formats.h"
#include "session/file_use.h"

enum subcommand {
	SUB_PLANNER,
	SUB_ROUTE,
	SUB_FIELD,
	SUB_BATCH,
	SUB_MATRIX,
	SUB_FIRST,
	SUB_RUN,
	SUB_SERVE,
	SUB_RENDER,
	SUB_INFO,
	SUB_CONFIG,
	SUB_COUNT,
};

/* It borrows from argv. */
struct options {
	enum subcommand subcommand;
	struct launch launch;
	struct named_files files;
	word_array assignments, outputs, arguments;
	const char *nearest, *directions, *bands, *corridor, *network, *density;
	int alternatives, columns, rows;
	bool json, reorder, keep_end, round_trip, snap, allow_blocked, to, cells, sweep,
		list_unsaved, help, version;
};

/* Release the options even if this fails. */
int options_parse(struct options *options, int count, char **words, struct error *err);
void options_release(struct options *options);

/* What one of its outputs is to hold. */
enum content options_content(const struct options *options, const char *path);

void options_help(struct text *out);

#endif
