/* cli.h - the subcommands, and what they share. Each returns 0, or -1 with err set. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "cli/options.h"

/* The whole program: returns its exit status. */
int cli_main(int count, char **words);

int cli_route(const struct options *options, struct session *session, struct error *err);
int cli_field(const struct options *options, struct session *session, struct error *err);
int cli_batch(const struct options *options, struct session *session, struct error *err);
int cli_matrix(const struct options *options, struct session *session, struct error *err);
int cli_first(const struct options *options, struct session *session, struct error *err);
int cli_info(const struct options *options, struct session *session, struct error *err);
int cli_config(const struct options *options, struct session *session, struct error *err);
int cli_run(const struct options *options, struct error *err);
int cli_serve(const struct options *options, struct error *err);
int cli_render(const struct options *options, struct error *err);

int cli_list_unsaved(struct error *err);

/* Those of all the --points files. They last as long as the session. */
int cli_read_points(const struct options *options, struct session *session, point_list *points,
		    struct error *err);
/* Takes one point from the arguments, and steps past its words. It may name one of those filed. */
int cli_take_point(const struct options *options, size_t *next, point_list filed,
		   struct arena *arena, struct point *point, struct error *err);
/*
 * The points of the command line, then of each --points file, unless the first name some of the
 * second; least of them or more.
 */
int cli_stops(const struct options *options, struct session *session, size_t least,
	      stop_array *stops, struct error *err);
/* Reads as much of the map as legs between stops need, which may be NULL for all. */
int cli_load(struct session *session, const stop_array *stops, int fields, struct network *network,
	     struct error *err);

/* Writes text to standard output, and empties it. */
int cli_print(struct text *text, struct error *err);
/* A line on standard error. */
void cli_note(const char *format, ...) PRINTF_LIKE(1, 2);
void cli_note_snaps(const struct stop *stops, size_t count);

#endif
