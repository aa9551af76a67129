#include "planner/autosave.h"

enum { DELAY_MS = 300 };

void
autosave_note_change(struct planner *planner)
{
	if (planner->autosave.enabled && planner->alarms[ALARM_SAVE] == 0 &&
	    planner->autosave.revision != planner->session.document.revision)
		planner_set_alarm(planner, ALARM_SAVE, DELAY_MS);
}

static void
write_out(void *context, struct progress *progress)
{
	struct autosave *autosave = context;

	(void)progress;
	autosave->failed = recovery_save(&autosave->recovery, &autosave->arena, &autosave->text,
					 &autosave->err) < 0;
}

void
autosave_write(struct planner *planner)
{
	struct autosave *autosave = &planner->autosave;
	struct session *session = &planner->session;

	if (!worker_collect(autosave->worker, 0)) {
		planner_set_alarm(planner, ALARM_SAVE, DELAY_MS / 3.0);
		return;
	}
	if (!session_is_unsaved(session)) {
		recovery_close(&autosave->recovery, false);
	} else if (autosave->revision != session->document.revision) {
		autosave->text.count = 0;
		autosave->failed = session_format(session, NULL, &autosave->text, &autosave->err) <
				   0;
		if (!autosave->failed)
			worker_start(autosave->worker, write_out, autosave);
		/* To come back and see how it went. */
		planner_set_alarm(planner, ALARM_SAVE, DELAY_MS);
	} else if (autosave->failed) {
		planner_complain(planner, &autosave->err);
		error_prepend(&planner->message, "unsaved work is not being kept");
	}
	autosave->revision = session->document.revision;
}

void
autosave_close(struct planner *planner, bool keep)
{
	struct autosave *autosave = &planner->autosave;

	worker_collect(autosave->worker, -1);
	if (autosave->failed)
		autosave->revision = 0;
	if (autosave->enabled && keep)
		autosave_write(planner);
	worker_free(autosave->worker);
	recovery_close(&autosave->recovery, keep);
	text_free(&autosave->text);
	arena_free(&autosave->arena);
}
