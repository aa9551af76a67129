#include "cli/cli.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/report.h"
#include "io/json.h"
#include "io/vector.h"
#include "io/yaml.h"
#include "term/loop.h"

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
		if (point_file_read(*path, &session->map.source->georef, file, err) < 0)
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
	unused = rules_unused(network->graph->rules, &session->arena);
	if (unused != NULL)
		cli_note("%s", unused);
	return 0;
}

int
cli_info(const struct options *options, struct session *session, struct error *err)
{
	struct loaded_map *map = &session->map;
	struct text text = {0};
	struct rules rules;
	int rc = session_load(session, (struct purpose){0}, err);
	/* Of a map too large to read, the header is still worth giving. */
	const bool huge = rc < 0 && err->kind == ERROR_MEMORY;

	(void)options;
	if (rc == 0)
		rc = rules_init(&rules, map->settings, map->world, NULL, err);
	if (rc == 0 || huge)
		report_map(&text, map, rc == 0 ? &rules : NULL);
	if (huge)
		text_add(&text, "not read   %s\n", err->text);
	if (rc == 0 || huge)
		rc = cli_print(&text, err);
	text_free(&text);
	return rc;
}

int
cli_config(const struct options *options, struct session *session, struct error *err)
{
	const struct value all = schema_complete(&session->arena, &settings_schema,
						 &session->document.settings->tree);
	struct text text = {0};
	int rc;

	(void)options;
	yaml_format(&all, NULL, &text);
	rc = cli_print(&text, err);
	text_free(&text);
	return rc;
}

static int
run_planner(const struct options *options, struct error *err)
{
	const char *first[2];
	struct arena arena = {0};
	size_t count = 0;
	int rc;

	if (!isatty(STDOUT_FILENO) || !isatty(STDIN_FILENO))
		return cli_render(options, err);
	if (options->files.points.count > 1)
		return error_set(err, "the planner takes one file of points; join them into one");
	if (options->files.points.count == 1)
		first[count++] = arena_format(&arena, "import %s", options->files.points.at[0]);
	if (options->files.track != NULL)
		first[count++] = arena_format(&arena, "track %s", options->files.track);
	rc = loop_run(&options->launch, (word_list){first, count}, err);
	arena_free(&arena);
	return rc;
}

static int
run_in_session(const struct options *options, struct error *err)
{
	static int (*const functions[SUB_COUNT])(const struct options *, struct session *,
						 struct error *) = {
		[SUB_ROUTE] = cli_route,   [SUB_FIELD] = cli_field, [SUB_BATCH] = cli_batch,
		[SUB_MATRIX] = cli_matrix, [SUB_INFO] = cli_info,   [SUB_CONFIG] = cli_config,
	};
	struct session session;
	int rc = (options->subcommand == SUB_CONFIG ? session_configure : session_open)(
		&session, &options->launch, err);

	if (rc == 0)
		rc = functions[options->subcommand](options, &session, err);
	session_release(&session);
	return rc;
}

static int
run(const struct options *options, struct error *err)
{
	struct text text = {0};
	int rc;

	if (options->list_unsaved)
		return cli_list_unsaved(err);
	if (options->subcommand == SUB_PLANNER && !options->help && !options->version)
		return run_planner(options, err);
	if (options->help)
		options_help(&text);
	else if (options->version)
		text_add(&text, "fellway " PACKAGE_VERSION ", built " GDAL_NOTE "\n");
	else if (options->subcommand == SUB_RUN || options->subcommand == SUB_RENDER)
		return (options->subcommand == SUB_RUN ? cli_run : cli_render)(options, err);
	else
		return run_in_session(options, err);
	rc = cli_print(&text, err);
	text_free(&text);
	return rc;
}

int
cli_main(int count, char **words)
{
	struct options options;
	struct error err;
	int rc = options_parse(&options, count, words, &err);

	json_start();
	/* A file that grows too large is then a failed write, which can be cleaned up. */
	signal(SIGXFSZ, SIG_IGN);
	if (rc == 0)
		rc = run(&options, &err);
	if (rc < 0 && err.kind == ERROR_NO_ROUTE && options.json &&
	    options.subcommand <= SUB_FIELD) {
		struct text text = {0};
		struct error unwritten;

		json_add_line(&text, json_failure(&err));
		cli_print(&text, &unwritten);
		text_free(&text);
	}
	if (rc < 0)
		cli_note("%s%s", err.kind == ERROR_NO_ROUTE ? "no route: " : "", err.text);
	options_release(&options);
	return rc < 0 ? error_status(&err) : 0;
}
