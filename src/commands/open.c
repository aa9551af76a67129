/* open.c - opening another map, scenario or plan, or adding a file to this one. */
#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"
#include "commands/handlers.h"
#include "planner/life.h"
#include "session/file_use.h"

/* It is loaded beside the work in hand, which stays if it fails. */
struct opening {
	struct named_files files;
	struct arena names;
	const struct command *commands;
	int threads;
	struct session session;
};

static void
release_opening(void *payload)
{
	struct opening *opening = payload;

	session_release(&opening->session);
	named_files_release(&opening->files);
	arena_free(&opening->names);
}

static int
load(struct job *job, struct searcher *searcher, struct error *err)
{
	struct opening *opening = job->payload;
	struct launch launch = {.threads = opening->threads, .progress = job->progress};

	(void)searcher;

	named_files_launch(&opening->files, &launch);
	if (session_open(&opening->session, &launch, err) < 0 ||
	    session_begin(&opening->session, NULL, err) < 0)
		return -1;
	return command_check_bindings(opening->commands, opening->session.document.settings, err);
}

static int
add_lines(struct planner *planner, const struct named_files *files, struct arena *arena,
	  struct error *err)
{
	if (files->points.count > 0 &&
	    planner_command(planner, arena_format(arena, "import %s", files->points.at[0]), err) <
		    0)
		return -1;
	return files->track != NULL
		       ? planner_command(planner, arena_format(arena, "track %s", files->track),
					 err)
		       : 0;
}

static int
take_up(struct planner *planner, struct job *job, struct error *err)
{
	struct opening *opening = job->payload;

	if (planner_adopt(planner, &opening->session, err) < 0)
		return -1;
	arena_absorb(&planner->session.arena, &opening->names);
	/* The map is open by now, and stays so. */
	if (add_lines(planner, &opening->files, &planner->session.arena, err) < 0) {
		planner_complain(planner, err);
		planner->notice = planner->message.text;
	}
	return 0;
}

/* The whole rest may be one name with spaces in it. */
static int
take_files(struct call *call, struct opening *opening)
{
	struct arena *arena = &opening->names;
	const bool alone = access(path_resolve(arena, NULL, text_trim(call->rest)), F_OK) == 0;

	for (const char *name;
	     (name = alone ? call_take_rest(call) : text_take_word(&call->rest)) != NULL;)
		if (named_files_add(&opening->files,
				    *name == '~' ? path_resolve(arena, NULL, name)
						 : arena_text(arena, name),
				    call->err) < 0)
			return -1;
	return opening->files.points.count > 1
		       ? error_set(call->err, "a plan takes one file of points; join them into one")
		       : 0;
}

static int
set_roads(void *context, struct error *err)
{
	struct call *call = context;

	return planner_set(call->planner, "roads.file", value_text(call->rest), err);
}

static int
add_to_this(struct call *call, struct opening *opening)
{
	struct call roads = *call;

	if (opening->files.roads != NULL) {
		roads.rest = arena_text(&call->session->arena, opening->files.roads);
		if (planner_change(call->planner, "open", set_roads, &roads, call->err) < 0)
			return -1;
	}
	return add_lines(call->planner, &opening->files, &opening->names, call->err);
}

int
cmd_open(struct call *call)
{
	struct opening *opening;
	struct job *job;
	int rc;

	if (!call_has_more(call))
		return call_ask(call, "");
	job = job_new(call->planner, "Opening");
	job->payload = opening = memory_new(1, sizeof(*opening));
	job->release = release_opening;
	job->run = load;
	job->finish = take_up;
	opening->commands = call->planner->repertoire->commands;
	opening->threads = map_state(call->session->map).threads;
	rc = take_files(call, opening);
	if (rc == 0 && opening->files.maps.count + opening->files.configs.count == 0 &&
	    opening->files.plan == NULL)
		rc = add_to_this(call, opening);
	else if (rc == 0 && session_is_unsaved(call->session) && !call->forced &&
		 call->planner->out == NULL)
		rc = error_set(call->err,
			       "there is unsaved work; write saves it, and open! drops it");
	else if (rc == 0)
		return job_start(call->planner, job, call->err);
	job_free(job);
	return rc;
}
