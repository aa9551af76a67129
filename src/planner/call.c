#include "planner/call.h"

#include <sys/stat.h>

#include "base/path.h"
#include "io/output.h"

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
		    atlas_find_places(&map_gazetteer(call->session->map).source->atlas, start,
				      &count) != NULL) {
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

	if (text == NULL) {
		*stop = planner_cursor_stop(call->planner);
		return call->planner->out != NULL ? call_usage(call) : 0;
	}
	*stop = (struct stop){.name = NULL};
	if (point_parse(arena_text(call->arena, text), &point, call->err) < 0)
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

const char *
call_take_path(struct call *call)
{
	return path_resolve(&call->session->arena, NULL, call_take_rest(call));
}

int
call_take_output(struct call *call, const char **path)
{
	const char *named, *own = call->session->plan_file;
	struct stat status;

	*path = NULL;
	if (!call_has_more(call))
		return call_ask(call, "");
	named = call_take_path(call);
	if (!call->forced && call->planner->out == NULL && stat(named, &status) == 0 &&
	    !(text_same(call->command->name, "write") && own != NULL && same_file(named, own)))
		return error_set(call->err, "%s exists; %s! replaces it", path_name(named),
				 call->command->name);
	*path = named;
	return 0;
}

int
call_take_waypoint(struct call *call, int *waypoint)
{
	const struct plan *plan = planner_plan(call->planner);
	const char *name = strchr(call->command->usage, ' ') != NULL ? text_take_word(&call->rest)
								     : call_take_rest(call);
	struct spelling spelling = {.typed = name};

	*waypoint = name != NULL ? plan_find(plan, name)
				 : plan_find_at(plan, call->planner->cursor);
	if (name == NULL && call->planner->out != NULL)
		return call_usage(call);
	if (*waypoint != NO_WAYPOINT)
		return 0;
	*waypoint = plan->anchor;
	if (name == NULL)
		return 0;
	EACH (other, plan->waypoints)
		spelling_consider(&spelling, other->name);
	return error_set(call->err, "there is no waypoint \"%.*s\"; the nearest name is %s",
			 CLIPPED(name, 60), spelling.nearest);
}
