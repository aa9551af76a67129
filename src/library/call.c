/* call.c - keeping a host and the engine from disturbing each other. */
#include <locale.h>
#include <stdio.h>

#include "io/gdal_leave.h"
#include "library/handles.h"

_Static_assert(FELLWAY_BAD_INPUT == ERROR_INPUT + 1 && (int)FELLWAY_NO_ROADS == ERROR_KINDS,
	       "a status is one more than its kind of error");

enum { REPORT_MS = 10 };

const char *
fellway_version(void)
{
	return PACKAGE_VERSION;
}

static void
tell_host(struct progress *progress)
{
	struct listener *listener = (struct listener *)progress;

	if (pthread_equal(pthread_self(), listener->thread) == 0 ||
	    work_now_ms() < listener->due_ms)
		return;
	if (!listener->function(listener->context, clamp(progress->share, 0, 1)))
		progress->cancelled = true;
	listener->due_ms = work_now_ms() + REPORT_MS;
}

struct progress *
listener_begin(struct listener *listener)
{
	if (listener->function == NULL)
		return NULL;
	listener->progress.cancelled = false;
	listener->progress.listener = tell_host;
	listener->thread = pthread_self();
	listener->due_ms = 0;
	progress_report(&listener->progress, 0);
	return &listener->progress;
}

void
host_call_enter_engine(struct host_call *call)
{
	pthread_mutex_lock(&call->map->engine_lock);
	call->in_engine = true;
}

void
host_call_leave_engine(struct host_call *call)
{
	call->in_engine = false;
	pthread_mutex_unlock(&call->map->engine_lock);
}

struct running {
	struct host_call *call;
	struct error err;
	int rc;
};

static void
run(void *context)
{
	struct running *running = context;
	struct host_call *call = running->call;

	if (call->access != ACCESS_NONE && call->map->broken)
		running->rc = error_as(&running->err, ERROR_MEMORY,
				       "a change to this map could be neither finished nor taken "
				       "back; free it, and open it again");
	else
		running->rc = call->function(call, &running->err);
}

static void
run_locked(struct running *running)
{
	struct host_call *call = running->call;

	if (call->access != ACCESS_NONE)
		(call->access == ACCESS_ALONE ? pthread_rwlock_wrlock
					      : pthread_rwlock_rdlock)(&call->map->lock);
	call->exhausted = !memory_guard(run, running);
	if (call->exhausted) {
		running->rc = error_as(&running->err, ERROR_MEMORY,
				       "out of memory; try map.window or a smaller grid.size");
		if (call->access == ACCESS_ALONE || call->in_engine)
			call->map->broken = true;
	}
	if (call->in_engine)
		host_call_leave_engine(call);
	if (call->access != ACCESS_NONE)
		pthread_rwlock_unlock(&call->map->lock);
}

fellway_status
host_call_run(struct host_call *call, fellway_error *out)
{
	/* With a decimal comma, numbers would be misread. */
	const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), own = uselocale(plain);
	struct running running;

	running.call = call;
	if (call->access != ACCESS_NONE && call->map == NULL)
		running.rc = error_set(&running.err, "the handle is NULL");
	else
		run_locked(&running);
	gdal_leave();
	uselocale(own);
	if (plain != (locale_t)0)
		freelocale(plain);
	if (running.rc == 0)
		return FELLWAY_OK;
	if (out != NULL) {
		out->status = (fellway_status)(running.err.kind + 1);
		snprintf(out->message, sizeof(out->message), "%s", running.err.text);
	}
	return (fellway_status)(running.err.kind + 1);
}

int
stop_at(const fellway_map *map, fellway_point point, struct stop *stop, struct error *err)
{
	const struct source *source = map_gazetteer(map->map).source;
	const struct vec at = {point.x + 0.5, point.y + 0.5};

	if (!(at.x >= 0 && at.x <= source->georef.width && at.y >= 0 &&
	      at.y <= source->georef.height) ||
	    point.level < 0 || point.level >= source->levels)
		return error_as(err, ERROR_OFF_MAP,
				"%g,%g@%d is off the map, whose cells run from 0,0@0 to %d,%d@%d",
				point.x, point.y, point.level, source->georef.width - 1,
				source->georef.height - 1, source->levels - 1);
	/* The far edges belong to the map too. */
	*stop = (struct stop){.cell = {int_min((int)at.x, source->georef.width - 1),
				       int_min((int)at.y, source->georef.height - 1), point.level}};
	stop->offset = vec_sub(at, cell_centre(stop->cell));
	return 0;
}
