/* plan.c - commands that choose among plans, and undo. */
#include <stdlib.h>

#include "commands/handlers.h"

int
cmd_plan(struct call *call)
{
	struct document *document = &call->session->document;
	const char *name = call_take_rest(call);
	const struct plan *known = name != NULL ? document_find_plan(document, name) : NULL;
	const int most = planner_rules(call->planner)->plans;

	if (name == NULL)
		return call_usage(call);
	if (known == NULL && name_check(name, call->err) < 0)
		return -1;
	if (known == NULL && (int)document->plans.count >= most)
		return error_set(call->err, "%s can hold only %d plan%s; drop one first",
				 most < LIMIT_PLANS ? "at your skill you" : "a file", most,
				 most > 1 ? "s" : "");
	document->active = known != NULL ? (size_t)(known - document->plans.at)
					 : document->plans.count;
	if (known == NULL)
		ARRAY_PUSH(document->plans, plan_begin(name, document->units.at->cell));
	document_plan(document)->hidden = false;
	planner_say(call->planner, "Plan %s (%zu of %zu).", document_plan(document)->name,
		    document->active + 1, document->plans.count);
	return 0;
}

int
cmd_next_plan(struct call *call)
{
	const struct document *document = &call->session->document;

	if (document->plans.count == 1) {
		prompt_open(&call->planner->prompt, "plan ");
		return 0;
	}
	return planner_command(
		call->planner,
		arena_format(
			&call->session->arena, "plan %s",
			document->plans.at[(document->active + 1) % document->plans.count].name),
		call->err);
}

static struct plan *
take_plan(struct call *call)
{
	const char *name = call_take_rest(call);
	struct plan *plan = name != NULL ? document_find_plan(&call->session->document, name)
					 : planner_plan(call->planner);

	if (plan == NULL)
		error_write(call->err, ERROR_INPUT, "there is no plan \"%.*s\"", CLIPPED(name, 60));
	return plan;
}

int
cmd_hide(struct call *call)
{
	struct plan *plan = take_plan(call);

	if (plan == NULL)
		return -1;
	plan->hidden = call->command->argument != 0;
	return 0;
}

int
cmd_drop(struct call *call)
{
	struct document *document = &call->session->document;
	struct plan *plan = take_plan(call);
	size_t index;

	if (plan == NULL)
		return -1;
	if (document->plans.count == 1)
		return error_set(call->err, "that is the only plan; clear empties it");
	index = (size_t)(plan - document->plans.at);
	plan_release(plan);
	memmove(plan, plan + 1, (--document->plans.count - index) * sizeof(*plan));
	document->active -= document->active > 0 && document->active >= index;
	return 0;
}

int
cmd_undo(struct call *call)
{
	struct session *session = call->session;
	const bool redo = call->command->argument != 0;
	const char *change = NULL, *more;
	struct error second;
	int done = 0;

	if (call_finish(call) < 0)
		return -1;
	call->planner->playing = false;
	for (; done < call->count && (more = (redo ? history_redo : history_undo)(
					      &session->history, &session->document)) != NULL;
	     done++)
		change = more;
	if (change == NULL)
		return error_set(call->err, "there is nothing to %s", call->command->name);
	planner_say(call->planner, "%s %s.", redo ? "Redid" : "Undid", change);
	if (session_settle(session, call->err) == 0)
		return planner_refresh(call->planner, call->err);
	/* A file that the other state needs may have gone. */
	while (done-- > 0)
		(redo ? history_undo : history_redo)(&session->history, &session->document);
	session_resettle(session);
	planner_refresh(call->planner, &second);
	return -1;
}
