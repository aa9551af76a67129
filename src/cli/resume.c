/* resume.c - fellway --resume=list. */
#include "base/path.h"
#include "cli/cli.h"
#include "session/recovery.h"

static void
describe(struct text *out, const struct session *session)
{
	const struct map_settings *map = &session->document.settings->map;
	const word_list files = map->files.count > 0 ? map->files : map->levels;
	size_t waypoints = 0;

	EACH (plan, session->document.plans)
		waypoints += plan->waypoints.count;
	text_add(out, "%zu waypoint%s on %s", waypoints, waypoints == 1 ? "" : "s",
		 files.count > 0 ? files.at[0] : "a generated world");
	if (session->plan_file != NULL)
		text_add(out, ", from %s", session->plan_file);
}

int
cli_list_unsaved(struct error *err)
{
	struct arena arena = {0};
	const kept_work_list kept = recovery_list(&arena);
	struct text out = {0};
	int rc;

	EACH (work, kept) {
		const int number = (int)(work - kept.at) + 1;
		const size_t start = out.count;
		struct session session;
		struct label when = {""};
		struct tm parts;

		if (localtime_r(&work->saved, &parts) != NULL)
			strftime(when.text, sizeof(when.text), "%Y-%m-%d %H:%M", &parts);
		text_add(&out, "%2d  %s  ", number, when.text);
		if (session_configure(&session, &(struct launch){.resume = number}, err) == 0)
			describe(&out, &session);
		else
			text_add(&out, "%s", err->text);
		text_disarm(out.at + start);
		text_add(&out, "\n");
		session_release(&session);
	}
	if (kept.count == 0)
		text_add(&out, "There is no unsaved work.\n");
	else
		text_add(&out, "\n--resume=N opens one. They are kept in %s.\n",
			 path_folder(&arena, kept.at->path));
	rc = cli_print(&out, err);
	text_free(&out);
	arena_free(&arena);
	return rc;
}
