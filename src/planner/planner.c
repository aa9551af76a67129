#include "planner/planner.h"

void
planner_say(struct planner *planner, const char *format, ...)
{
	struct text text = {0};
	va_list arguments;

	va_start(arguments, format);
	text_add_list(&text, format, arguments);
	va_end(arguments);
	error_write(&planner->message, ERROR_INPUT, "%s", text_string(&text));
	planner->message_is_error = false;
	text_free(&text);
}

void
planner_complain(struct planner *planner, const struct error *err)
{
	planner->message = *err;
	planner->message_is_error = err->kind != ERROR_CANCELLED;
}

struct stop
planner_cursor_stop(const struct planner *planner)
{
	const struct cell cell = planner->cursor;
	const struct atlas_place *place = atlas_place_in(&planner_world(planner)->source->atlas,
							 cell);
	struct vec at = place != NULL ? place->at : cell_centre(cell);

	if (cell_equal(cell_under(planner->pointed, cell.level), cell) &&
	    vec_dot(planner->pointed, planner->pointed) > 0)
		at = planner->pointed;
	return (struct stop){cell, .back = vec_sub(at, cell_centre(cell))};
}

double
planner_time(const struct planner *planner)
{
	const struct document *document = &planner->session.document;

	return fmax(0, document->settings->journey.depart + document->elapsed + planner->scrub);
}

void
planner_set_alarm(struct planner *planner, enum alarm alarm, double milliseconds)
{
	planner->alarms[alarm] = work_now_ms() + milliseconds;
}

void
planner_announce(const struct planner *planner, const char *work)
{
	if (planner->watcher != NULL)
		planner->watcher(planner->watcher_context, planner, work);
}
