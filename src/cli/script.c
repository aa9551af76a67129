/* script.c - the planner without a terminal: fellway run and fellway serve. */
#include <stdlib.h>

#include "cli/cli.h"
#include "commands/table.h"
#include "export/json.h"
#include "io/file.h"
#include "planner/dispatch.h"
#include "planner/framing.h"
#include "planner/life.h"

typedef int conversation(struct planner *planner, struct line_reader *reader, struct error *err);

/* It stops at the first failure. */
static int
run_lines(struct planner *planner, struct line_reader *reader, struct error *err)
{
	enum line_result result = LINE_END;
	char *line;

	while (!planner->quitting && (result = line_reader_next(reader, &line, err)) == LINE_READ) {
		const int rc = planner_command(planner, line + (*line == ':'), err);
		struct error unwritten;

		if (planner->notice != NULL)
			cli_note("%s", planner->notice);
		planner->notice = NULL;
		if (cli_print(planner->out, rc == 0 ? err : &unwritten) < 0 || rc < 0)
			return error_locate(err, reader->origin);
	}
	return result == LINE_BAD || result == LINE_FAILED ? -1 : 0;
}

/* Makes one line of JSON of whatever a command printed. failure is NULL if it succeeded. */
static void
make_answer(struct planner *planner, const struct error *failure)
{
	struct text *out = planner->out;
	json_t *answer;

	if (failure == NULL && out->count > 0 && planner->out_is_json)
		return;
	answer = failure != NULL ? json_failure(failure) : json_pack("{ss}", "status", "ok");
	if (failure == NULL && out->count > 0)
		json_object_set_new(answer, "text", json_string(out->at));
	if (failure == NULL && planner->notice != NULL)
		json_object_set_new(answer, "note", json_words(planner->notice));
	out->count = 0;
	json_add_line(out, answer);
}

static int
serve_lines(struct planner *planner, struct line_reader *reader, struct error *err)
{
	enum line_result result = LINE_END;
	char *line;

	while (!planner->quitting &&
	       (result = line_reader_next(reader, &line, err)) < LINE_FAILED) {
		const bool failed = result == LINE_BAD ||
				    planner_command(planner, line + (*line == ':'), err) < 0;

		make_answer(planner, failed ? err : NULL);
		planner->notice = NULL;
		if (cli_print(planner->out, err) < 0)
			return -1;
	}
	return result == LINE_FAILED || planner->broken ? -1 : 0;
}

static int
converse(const struct options *options, const char *path, conversation *take_lines,
	 struct error *err)
{
	struct planner *planner;
	struct line_reader reader;
	struct text out = {0};
	int rc;

	if (line_reader_open(&reader, path, err) < 0)
		return -1;
	planner = memory_new(1, sizeof(*planner));
	planner->out = &out;
	rc = session_open(&planner->session, &options->launch, err);
	ARRAY_PUSH(planner->session.inputs, path);
	if (rc == 0 && (rc = session_begin(&planner->session, NULL, err)) == 0 &&
	    (rc = planner_start(planner, &repertoire, false, err)) == 0) {
		if (planner->session.warning != NULL)
			cli_note("%s", planner->session.warning);
		planner_resize(planner, options->columns, options->rows);
		rc = take_lines(planner, &reader, err);
	}
	planner_release(planner);
	free(planner);
	line_reader_close(&reader);
	text_free(&out);
	return rc;
}

int
cli_run(const struct options *options, struct error *err)
{
	if (options->arguments.count != 1)
		return error_set(err, "run takes one script, or - for standard input");
	return converse(options, options->arguments.at[0], run_lines, err);
}

int
cli_serve(const struct options *options, struct error *err)
{
	if (options->arguments.count != 0)
		return error_set(
			err, "serve reads its commands from standard input; give a map with -m");
	return converse(options, "-", serve_lines, err);
}
