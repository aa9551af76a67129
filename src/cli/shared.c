/* shared.c - what the subcommands have in common: their points, their map and their output. */
#include <errno.h>
#include <stdio.h>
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

/* A position that was pasted without quotes comes as two words. */
static bool
parse_two_words(const char *const *words, struct point *point, struct arena *arena)
{
	struct error unread;

	return (point_parse(words[0], point, &unread) < 0 || point->form == POINT_NAME) &&
	       point_parse(arena_format(arena, "%s %s", words[0], words[1]), point, &unread) == 0 &&
	       point->form == POINT_GEO;
}

static int
gather_points(const struct options *options, struct session *session, struct point_file *file,
	      struct error *err)
{
	char *rest;

	EACH (word, options->arguments) {
		if (strchr(*word, '.') != NULL && access(*word, R_OK) == 0)
			return error_set(err,
					 "%s is a file, not a point; give a map with -m, or a file "
					 "of points with --points",
					 *word);
		ARRAY_PUSH(file->points, (struct point){0});
		if (word < &ARRAY_LAST(options->arguments) &&
		    parse_two_words(word, &ARRAY_LAST(file->points), file->arena))
			word++;
		else if (point_parse(*word, &ARRAY_LAST(file->points), err) < 0)
			return -1;
	}
	EACH (path, options->files.points) {
		ARRAY_PUSH(session->inputs, *path);
		if (point_file_read(*path, &map_gazetteer(session->map).source->georef, file, err) <
		    0)
			return -1;
	}
	rest = file->notes.at;
	for (const char *note; rest != NULL && (note = text_take_line(&rest)) != NULL;)
		cli_note("%s", note);
	return 0;
}

int
cli_stops(const struct options *options, struct session *session, size_t least, stop_array *stops,
	  struct error *err)
{
	/* A field's sources are not legs, and cost next to nothing. */
	const size_t most = options->subcommand == SUB_FIELD ? SIZE_MAX : LIMIT_WAYPOINTS;
	struct point_file file = {.arena = &session->arena};
	int rc = gather_points(options, session, &file, err);
	const point_array points = file.points;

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
	point_file_release(&file);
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
