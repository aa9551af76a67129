#include "cli/cli.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/confine.h"
#include "export/json.h"
#include "term/loop.h"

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
		[SUB_MATRIX] = cli_matrix, [SUB_FIRST] = cli_first, [SUB_INFO] = cli_info,
		[SUB_CONFIG] = cli_config,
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
	else if (options->subcommand == SUB_RUN)
		return cli_run(options, err);
	else if (options->subcommand == SUB_SERVE)
		return cli_serve(options, err);
	else if (options->subcommand == SUB_RENDER)
		return cli_render(options, err);
	else
		return run_in_session(options, err);
	rc = cli_print(&text, err);
	text_free(&text);
	return rc;
}

static void
run_out(void)
{
	fputs("fellway: out of memory; try map.window or a smaller grid.size\n", stderr);
	exit(2);
}

static void *
allocate(size_t size)
{
	return memory_resize(NULL, size, 1);
}

/* All that the engine leaves to whoever runs it. */
static void
own_the_process(void)
{
	memory_on_exhaustion(run_out);
	json_set_alloc_funcs(allocate, free);
	confine_gdal();
	/* A file that grows too large is then a failed write, which can be cleaned up. */
	signal(SIGXFSZ, SIG_IGN);
}

int
cli_main(int count, char **words)
{
	struct options options;
	struct error err;
	int rc;

	own_the_process();
	rc = options_parse(&options, count, words, &err);

	if (rc == 0)
		rc = run(&options, &err);
	if (rc < 0 && error_is_no_route(&err) && options.json && options.subcommand <= SUB_FIELD) {
		struct text text = {0};
		struct error unwritten;

		json_add_line(&text, json_failure(&err));
		cli_print(&text, &unwritten);
		text_free(&text);
	}
	if (rc < 0)
		cli_note("%s%s", error_is_no_route(&err) ? "no route: " : "", err.text);
	options_release(&options);
	return rc == 0 ? 0 : error_is_no_route(&err) ? 1 : 2;
}
