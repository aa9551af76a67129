/* dispatch.c - running commands: their arguments, their turns, and their undoing. */
#include <stdlib.h>

#include "app/command.h"

bool
call_has_more(const struct call *call)
{
	return call->rest[strspn(call->rest, " \t")] != '\0';
}

int
call_usage(struct call *call)
{
	return error_set(call->err, "write it as: %s %s", call->command->name,
			 call->command->usage);
}

int
call_finish(struct call *call)
{
	if (!call_has_more(call))
		return 0;
	call_usage(call);
	return error_wrap(call->err, "\"%.*s\" is left over", CLIPPED(text_trim(call->rest), 40));
}

/* Cuts off the most words that are a mapped place's name, so that one needs no quotes; or NULL. */
static char *
take_place(struct call *call)
{
	char *start = call->rest + strspn(call->rest, " \t");

	for (char *end = start + strnlen(start, LIMIT_NAME); end > start; end--) {
		const char after = *end;
		size_t count;

		if (after != ' ' && after != '\0')
			continue;
		*end = '\0';
		if (strchr(start, ' ') != NULL &&
		    atlas_find_places(&call->session->map.source->atlas, start, &count) != NULL) {
			call->rest = end + (after != '\0');
			return start;
		}
		*end = after;
	}
	return NULL;
}

int
call_take_stop(struct call *call, struct stop *stop)
{
	const char *place = take_place(call),
		   *text = place != NULL ? place : point_take(&call->rest);
	struct point point;

	*stop = (struct stop){.cell = call->planner->cursor};
	if (text == NULL)
		return call->planner->out != NULL ? call_usage(call) : 0;
	if (point_parse(arena_text(&call->session->arena, text), &point, call->err) < 0)
		return -1;
	return session_locate(call->session, point, stop, call->err);
}

const char *
call_take_rest(struct call *call)
{
	char *text = text_trim(call->rest);
	const size_t length = strlen(text);

	call->rest = text + length;
	if (length >= 2 && text[0] == '"' && text[length - 1] == '"')
		return arena_format(&call->session->arena, "%.*s", (int)length - 2, text + 1);
	return length > 0 ? arena_text(&call->session->arena, text) : NULL;
}

const char *
as_word(struct arena *arena, const char *name)
{
	return arena_format(arena, strchr(name, ' ') != NULL ? "\"%s\" " : "%s ", name);
}

int
call_ask(struct call *call, const char *start)
{
	if (call->planner->out != NULL)
		return call_usage(call);
	prompt_open(&call->planner->prompt,
		    arena_format(&call->session->arena, "%s %s", call->command->name, start));
	return 0;
}

int
planner_change(struct planner *planner, const char *name, change_function *change, void *context,
	       struct error *err)
{
	struct session *session = &planner->session;
	struct document before;
	struct error second;
	int rc;

	planner_quiesce(planner);
	before = document_copy(&session->document);
	rc = change(context, err);
	if (rc == 0 && session->document.settings != before.settings)
		rc = command_check_bindings(session->document.settings, err);
	rc = session_conclude(session, before, name, rc, err);
	return planner_refresh(planner, rc == 0 ? err : &second) < 0 ? -1 : rc;
}

static int
run_call(void *context, struct error *err)
{
	struct call *call = context;

	call->err = err;
	return call->command->run(call) < 0 ? -1 : call_finish(call);
}

static int
run_words(struct planner *planner, char *words, const char *line, int count, struct error *err)
{
	char *name = text_take_word(&words);
	struct call call = {.planner = planner,
			    .session = &planner->session,
			    .rest = words,
			    .count = int_max(count, 1),

			    .err = err};

	if (name == NULL)
		return 0;
	if (text_ends(name, "!") && name[1] != '\0') {
		name[strlen(name) - 1] = '\0';
		call.forced = true;
	}
	call.command = command_named(name, err);
	if (call.command == NULL)
		return -1;
	if (call.command->effect == EFFECT_VIEW)
		return run_call(&call, err);
	if (planner->job != NULL) {
		ARRAY_PUSH(planner->typed_ahead,
			   (struct typed_ahead){memory_copy(line, strlen(line) + 1, 1),
						planner->cursor, count});
		return 0;
	}
	planner->screen_coming = call.command->effect == EFFECT_OPENS;
	if (call.command->effect == EFFECT_CHANGES)
		return planner_change(planner, call.command->name, run_call, &call, err);
	planner_quiesce(planner);
	return run_call(&call, err);
}

static int
run_counted(struct planner *planner, const char *line, int count, struct error *err)
{
	char *words = memory_copy(line, strlen(line) + 1, 1);
	const int rc = run_words(planner, words, line, count, err);

	free(words);
	return rc;
}

int
planner_command(struct planner *planner, const char *line, struct error *err)
{
	return run_counted(planner, line, 1, err);
}

void
planner_run_line(struct planner *planner, const char *line, int count)
{
	struct error err;

	if (run_counted(planner, line, count, &err) < 0)
		planner_complain(planner, &err);
}

static void
key_at_prompt(struct planner *planner, key_code key)
{
	const bool asked = planner_screen(planner) == &quit_screen;
	const enum prompt_event event = prompt_key(&planner->prompt, key);

	if (event == PROMPT_COMPLETE)
		command_complete(planner);
	if (event == PROMPT_ENTERED)
		planner_run_line(planner, text_string(&planner->prompt.line), 1);
	if (event != PROMPT_EDITED && event != PROMPT_COMPLETE &&
	    planner_screen(planner) == &quit_screen && !planner->prompt.open && asked)
		screens_close(planner, planner->screens.count - 1);
}

/* The first Ctrl-C asks about unsaved work, and a second leaves it for --resume. */
static void
interrupt(struct planner *planner)
{
	const bool asked = planner_screen(planner) == &quit_screen;

	if (planner->job != NULL)
		planner_run_line(planner, "cancel", 1);
	planner_run_line(planner, asked ? "quit-keeping" : "quit", 1);
}

bool
planner_holds_keys(const struct planner *planner)
{
	return planner->job != NULL && (planner->screen_coming || planner->typed_ahead.count > 0);
}

void
planner_key(struct planner *planner, key_code key)
{
	const char *line = command_for_key(planner->session.document.settings,
					   planner_screen(planner)->keymap, key);
	const int count = planner->count;

	if (planner->prompt.open) {
		key_at_prompt(planner, key);
		return;
	}
	if (planner_holds_keys(planner) && key != CONTROL('c') &&
	    (line == NULL || strcmp(line, "cancel") != 0)) {
		ARRAY_PUSH(planner->held_keys, key);
		return;
	}
	planner->count = 0;
	planner->message.text[0] = '\0';
	planner->untouched = false;
	if (planner->keys_shown && line != NULL &&
	    (strcmp(line, "keys") == 0 || strcmp(line, "cancel") == 0))
		line = strcmp(line, "keys") == 0 ? "help" : NULL;
	planner->keys_shown = false;
	if (key == CONTROL('c'))
		interrupt(planner);
	else if (line != NULL)
		planner_run_line(planner, line, count);
	else if (planner_screen(planner) == &quit_screen) /* or a stray letter might discard */
		screens_close(planner, planner->screens.count - 1);
	else if (key >= '0' && key <= '9')
		planner->count = int_min(10 * count + (int)(key - '0'), 9999);
}

void
planner_paste(struct planner *planner, const char *text)
{
	char *copy = memory_copy(text, strlen(text) + 1, 1), *line;
	struct text command = {0};

	for (char *blank = copy; (blank = strpbrk(blank, "\t\r\n")) != NULL;)
		*blank = ' ';
	copy[text_fit(copy, LIMIT_LINE)] = '\0';
	text_disarm(copy);
	if (planner->prompt.open) {
		if (planner->prompt.line.count < LIMIT_LINE)
			prompt_replace(&planner->prompt, planner->prompt.caret, copy);
	} else if (!planner_shows_map_keys(planner) || *(line = text_trim(copy)) == '\0') {
		planner_say(planner, "Nothing here takes pasted text; press : to paste a command.");
	} else {
		planner->message.text[0] = '\0';
		text_add(&command, strchr(line, '"') != NULL ? "goto %s" : "goto \"%s\"", line);
		planner_run_line(planner, command.at, 1);
	}
	text_free(&command);
	free(copy);
}

static int
find_requested(struct job *job, struct searcher *searcher, struct error *err)
{
	return route_find(job->network, searcher, &job->request, &job->result, err);
}

struct job *
job_new(struct planner *planner, const char *title)
{
	struct job *job = memory_new(1, sizeof(*job));

	job->title = title;
	job->run = find_requested;
	job->network = planner->network;
	job->request = route_request_for(planner->network, NULL, 0);
	job->searcher = &planner->session.map.router.searcher;
	return job;
}

void
job_free(struct job *job)
{
	if (job == NULL)
		return;
	if (job->release != NULL)
		job->release(job->payload);
	free(job->payload);
	free(job->stops.at);
	route_result_release(&job->result);
	plan_release(&job->plan);
	arena_free(&job->arena);
	free(job);
}

static void
work_on_job(void *context, struct progress *progress)
{
	struct job *job = context;

	job->searcher->progress = progress;
	job->rc = job->run(job, job->searcher, &job->err);
	job->searcher->progress = NULL;
}

int
job_start(struct planner *planner, struct job *job, struct error *err)
{
	job->request.stops = job->stops.at;
	job->request.count = job->stops.count;
	planner_quiesce(planner);
	/* What was asked for comes before the preview. */
	if (memory_check(searcher_bytes_wanted(job->searcher, job->network.graph), job->title,
			 err) < 0)
		planner_drop_preview(planner);
	planner->job = job;
	planner->task = TASK_JOB;
	planner->task_began = work_now_ms();
	worker_start(planner->worker, work_on_job, job);
	return planner->worker == NULL ? job_finish(planner, err) : 0;
}

struct finishing {
	struct planner *planner;
	struct job *job;
};

static int
finish_as_change(void *context, struct error *err)
{
	const struct finishing *finishing = context;

	return finishing->job->finish(finishing->planner, finishing->job, err);
}

int
job_finish(struct planner *planner, struct error *err)
{
	struct finishing finishing = {planner, planner->job};
	struct job *job = planner->job;
	int rc = job->rc;

	planner->job = NULL;
	planner->task = TASK_NONE;
	if (rc < 0)
		*err = job->err;
	else if (job->change != NULL)
		rc = planner_change(planner, job->change, finish_as_change, &finishing, err);
	else
		rc = job->finish(planner, job, err);
	job_free(job);
	return rc;
}
