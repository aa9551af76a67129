#include "plan/document.h"

#include <stdlib.h>

enum { HISTORY_BYTES = 256 << 20 };

struct document
document_copy(const struct document *document)
{
	struct document copy = *document;

	copy.plans.at = memory_copy(document->plans.at, document->plans.count, sizeof(struct plan));
	copy.plans.capacity = copy.plans.count;
	copy.units.at = memory_copy(document->units.at, document->units.count, sizeof(struct unit));
	copy.units.capacity = copy.units.count;
	EACH (plan, copy.plans)
		*plan = plan_copy(plan);
	return copy;
}

void
document_release(struct document *document)
{
	EACH (plan, document->plans)
		plan_release(plan);
	free(document->plans.at);
	free(document->units.at);
	*document = (struct document){0};
}

struct plan *
document_find_plan(const struct document *document, const char *name)
{
	EACH (plan, document->plans)
		if (text_same(plan->name, name))
			return plan;
	return NULL;
}

struct unit *
document_find_unit(const struct document *document, const char *name)
{
	EACH (unit, document->units)
		if (text_same(unit->name, name))
			return unit;
	return NULL;
}

int
document_check_unit(const struct document *document, const char *name, struct error *err)
{
	if (document_find_unit(document, name) != NULL)
		return error_set(err, "there is already a unit %s; choose another name", name);
	if (document->units.count == LIMIT_UNITS)
		return error_set(err, "the limit is %d units; dismiss some", LIMIT_UNITS);
	return name_check(name, err);
}

void
document_add_edit(struct document *document, struct arena *arena, struct edit edit)
{
	edit.earlier = document->edits;
	edit.depth = edit.earlier != NULL ? edit.earlier->depth + 1 : 1;
	edit.cells.at = arena_copy(arena, edit.cells.at, edit.cells.count, sizeof(struct cell));
	document->edits = arena_copy(arena, &edit, 1, sizeof(edit));
}

static size_t
bytes_of(const struct document *document)
{
	size_t bytes = sizeof(struct snapshot) + document->units.count * sizeof(struct unit);

	EACH (plan, document->plans)
		bytes += sizeof(*plan) + plan->waypoints.count * sizeof(struct waypoint);
	return bytes;
}

static void
forget(struct history *history, snapshot_array *snapshots, size_t count)
{
	if (count == 0)
		return;
	for (size_t i = 0; i < count; i++) {
		history->bytes -= bytes_of(&snapshots->at[i].document);
		document_release(&snapshots->at[i].document);
	}
	snapshots->count -= count;
	memmove(snapshots->at, snapshots->at + count, snapshots->count * sizeof(*snapshots->at));
}

void
history_record(struct history *history, struct document before, const char *change)
{
	forget(history, &history->future, history->future.count);
	if (history->bytes > HISTORY_BYTES)
		forget(history, &history->past, history->past.count / 4);
	history->bytes += bytes_of(&before);
	ARRAY_PUSH(history->past, (struct snapshot){before, change});
}

void
history_merge(struct history *history)
{
	if (history->past.count < 2)
		return;
	history->bytes -= bytes_of(&ARRAY_LAST(history->past).document);
	document_release(&history->past.at[--history->past.count].document);
}

static const char *
travel(struct history *history, snapshot_array *from, snapshot_array *to, struct document *document)
{
	struct snapshot snapshot;

	if (from->count == 0)
		return NULL;
	snapshot = from->at[--from->count];
	history->bytes += bytes_of(document) - bytes_of(&snapshot.document);
	ARRAY_PUSH(*to, (struct snapshot){*document, snapshot.change});
	*document = snapshot.document;
	return snapshot.change;
}

const char *
history_undo(struct history *history, struct document *document)
{
	return travel(history, &history->past, &history->future, document);
}

const char *
history_redo(struct history *history, struct document *document)
{
	return travel(history, &history->future, &history->past, document);
}

void
history_release(struct history *history)
{
	forget(history, &history->past, history->past.count);
	forget(history, &history->future, history->future.count);
	free(history->past.at);
	free(history->future.at);
	*history = (struct history){0};
}
