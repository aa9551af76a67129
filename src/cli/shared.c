/* shared.c - what the subcommands have in common: their points, their map and their output. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/cli.h"
#include "vectors/vector.h"

int
cli_print(struct text *text, struct error *err)
{
	const bool written = fwrite(text_string(text), 1, text->count, stdout) == text->count &&
			     fflush(stdout) == 0;

	text->count = 0;
	return written ? 0
		       : error_set(err, "standard output cannot be written: %s", strerror(errno));
}

void
cli_note(const char *format, ...)
{
	struct text text = {0};
	va_list arguments;

	text_add(&text, "fellway: ");
	va_start(arguments, format);
	text_add_list(&text, format, arguments);
	va_end(arguments);
	text_disarm(text.at);
	fprintf(stderr, "%s\n", text.at);
	text_free(&text);
}

void
cli_note_snaps(const struct stop *stops, size_t count)
{
	for (const struct stop *stop = stops; stop < stops + count; stop++)
		if (stop->moved > 0)
			cli_note("%s was moved %s, to %s", stop_label(stop).text,
				 label_length(stop->moved).text, cell_label(stop->cell).text);
}

/* A position that was pasted without quotes comes as several words. Returns how many, or 0. */
static size_t
parse_words(const char *const *words, size_t count, struct point *point, struct arena *arena)
{
	enum { MOST_WORDS = 5 };
	const char *joined = words[0];
	struct point longer;
	struct error unread;
	size_t taken = 0;

	if (point_parse(joined, &longer, &unread) == 0 && longer.form != POINT_NAME)
		return 0;
	for (size_t i = 1; i < count && i < MOST_WORDS; i++) {
		joined = arena_format(arena, "%s %s", joined, words[i]);
		if (point_parse(joined, &longer, &unread) == 0 &&
		    (longer.form == POINT_GEO || longer.form == POINT_UTM)) {
			*point = longer;
			taken = i + 1;
		}
	}
	return taken;
}

int
cli_read_points(const struct options *options, struct session *session, point_list *points,
		struct error *err)
{
	struct point_file file = {.arena = &session->arena};
	char *rest;
	int rc = 0;

	for (size_t i = 0; i < options->files.points.count && rc == 0; i++) {
		ARRAY_PUSH(session->inputs, options->files.points.at[i]);
		rc = point_file_read(options->files.points.at[i],
				     &map_gazetteer(session->map).source->georef, &file, err);
	}
	rest = file.notes.at;
	for (const char *note; rc == 0 && rest != NULL && (note = text_take_line(&rest)) != NULL;)
		cli_note("%s", note);
	*points = (point_list){arena_copy(&session->arena, file.points.at, file.points.count,
					  sizeof(struct point)),
			       file.points.count};
	point_file_release(&file);
	return rc;
}

int
cli_take_point(const struct options *options, size_t *next, point_list filed, struct arena *arena,
	       struct point *point, struct error *err)
{
	const char *word = options->arguments.at[*next];
	const size_t taken = parse_words(options->arguments.at + *next,
					 options->arguments.count - *next, point, arena);

	*next += taken > 0 ? taken : 1;
	if (strchr(word, '.') != NULL && access(word, R_OK) == 0)
		return error_set(err,
				 "%s is a file, not a point; give a map with -m, or a file of "
				 "points with --points",
				 word);
	if (taken == 0 && point_parse(word, point, err) < 0)
		return -1;
	for (size_t i = 0; i < filed.count && point->form == POINT_NAME; i++)
		if (filed.at[i].name != NULL && text_same(filed.at[i].name, word))
			*point = filed.at[i];
	return 0;
}

static int
gather_points(const struct options *options, struct session *session, point_array *points,
	      struct error *err)
{
	point_list filed;
	bool chosen = false;

	if (cli_read_points(options, session, &filed, err) < 0)
		return -1;
	for (size_t next = 0; next < options->arguments.count;) {
		ARRAY_PUSH(*points, (struct point){0});
		if (cli_take_point(options, &next, filed, &session->arena, &ARRAY_LAST(*points),
				   err) < 0)
			return -1;
		chosen |= ARRAY_LAST(*points).name != NULL;
	}
	for (size_t i = 0; i < filed.count && !chosen; i++)
		ARRAY_PUSH(*points, filed.at[i]);
	return 0;
}

int
cli_stops(const struct options *options, struct session *session, size_t least, stop_array *stops,
	  struct error *err)
{
	/* A field's sources are not legs, and cost next to nothing. */
	const size_t most = options->subcommand == SUB_FIELD ? SIZE_MAX : LIMIT_WAYPOINTS;
	point_array points = {0};
	int rc = gather_points(options, session, &points, err);

	if (rc == 0 && points.count < least && options->launch.plan != NULL)
		rc = error_set(err,
			       "-p lends its map and settings, but points are still needed; to "
			       "export the plan itself: echo export FILE | fellway run -p PLAN -");
	if (rc == 0 && points.count < least)
		rc = error_set(err,
			       "at least %s needed, such as 120,45 or geo:42.507,1.521; see "
			       "fellway --help",
			       least == 1 ? "one point is" : "two points are");
	if (rc == 0 && points.count > most)
		rc = error_set(err, "there are %zu points, and the limit is %zu", points.count,
			       most);
	for (size_t i = 0; i < points.count && rc == 0; i++) {
		ARRAY_PUSH(*stops, (struct stop){0});
		rc = session_locate(session, points.at[i], &ARRAY_LAST(*stops), err);
	}
	free(points.at);
	return rc;
}

int
cli_load(struct session *session, const stop_array *stops, int fields, struct network *network,
	 struct error *err)
{
	struct purpose purpose = {.fields = fields};
	const char *unused;

	for (size_t i = 0; stops != NULL && i < stops->count; i++)
		purpose.focus = box_union(purpose.focus,
					  box_spanning(stops->at[i].cell, stops->at[i].cell));
	if (session_load(session, purpose, err) < 0)
		return -1;
	if (session->warning != NULL)
		cli_note("%s", session->warning);
	if (session_network(session, GRAPH_STRATEGIC, network, err) < 0)
		return -1;
	unused = rules_unused(graph_rules(network->graph), &session->arena);
	if (unused != NULL)
		cli_note("%s", unused);
	return 0;
}
