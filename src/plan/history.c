#include "plan/history.h"

#include <stdlib.h>

enum { HISTORY_BYTES = 256 << 20 };

/* An array had so many items, and holds only those from first up to end. */
struct stretch_kept {
	size_t count, first, end;
};

/* One of a document's arrays, whatever its type. */
struct items {
	char *at;
	size_t count, size;
};

/* In the order of a snapshot's kept. A plan that the document lacks has no waypoints. */
static struct items
items_of(const struct document *document, size_t which)
{
	const struct plan *plan = which > 0 && which <= document->plans.count
					  ? &document->plans.at[which - 1]
					  : &(struct plan){0};

	if (which == 0)
		return (struct items){(char *)document->units.at, document->units.count,
				      sizeof(struct unit)};
	return (struct items){(char *)plan->waypoints.at, plan->waypoints.count,
			      sizeof(struct waypoint)};
}

/* Frees the old ones. */
static void
replace_items(struct document *document, size_t which, void *at, size_t count)
{
	free(items_of(document, which).at);
	if (which == 0) {
		document->units.at = at;
		document->units.capacity = document->units.count = count;
	} else {
		struct plan *plan = &document->plans.at[which - 1];

		plan->waypoints.at = at;
		plan->waypoints.capacity = plan->waypoints.count = count;
	}
}

static bool
agree_at(struct items a, struct items b, size_t index)
{
	return index < b.count && memcmp(a.at + index * a.size, b.at + index * a.size, a.size) == 0;
}

static void
make_delta(struct snapshot *snapshot, const struct document *next)
{
	struct document *document = &snapshot->document;

	snapshot->kept = memory_new(document->plans.count + 1, sizeof(*snapshot->kept));
	snapshot->bytes = sizeof(*snapshot) + document->plans.count * sizeof(struct plan);
	for (size_t which = 0; which <= document->plans.count; which++) {
		const struct items own = items_of(document, which), later = items_of(next, which);
		size_t first = 0, end = own.count;

		while (first < end && agree_at(own, later, first))
			first++;
		while (first < end && agree_at(own, later, end - 1))
			end--;
		snapshot->kept[which] = (struct stretch_kept){own.count, first, end};
		snapshot->bytes += (end - first) * own.size;
		replace_items(document, which,
			      memory_copy(own.at + first * own.size, end - first, own.size),
			      end - first);
	}
}

static void
make_whole(struct snapshot *snapshot, const struct document *next)
{
	struct document *document = &snapshot->document;

	for (size_t which = 0; which <= document->plans.count; which++) {
		const struct items own = items_of(document, which), later = items_of(next, which);
		const struct stretch_kept kept = snapshot->kept[which];
		char *all = memory_new(kept.count, own.size);

		if (later.count > 0)
			memcpy(all, later.at,
			       (kept.count < later.count ? kept.count : later.count) * own.size);
		if (own.at != NULL)
			memcpy(all + kept.first * own.size, own.at,
			       (kept.end - kept.first) * own.size);
		replace_items(document, which, all, kept.count);
	}
	free(snapshot->kept);
	snapshot->kept = NULL;
	snapshot->bytes = 0;
}

static void
push(struct history *history, snapshot_array *snapshots, struct document document,
     const char *change)
{
	if (snapshots->count > 0) {
		make_delta(&ARRAY_LAST(*snapshots), &document);
		history->bytes += ARRAY_LAST(*snapshots).bytes;
	}
	ARRAY_PUSH(*snapshots, (struct snapshot){.document = document, .change = change});
}

static struct snapshot
pop(struct history *history, snapshot_array *snapshots)
{
	const struct snapshot newest = snapshots->at[--snapshots->count];

	if (snapshots->count > 0) {
		history->bytes -= ARRAY_LAST(*snapshots).bytes;
		make_whole(&ARRAY_LAST(*snapshots), &newest.document);
	}
	return newest;
}

/* The oldest so many. */
static void
forget(struct history *history, snapshot_array *snapshots, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		history->bytes -= snapshots->at[i].bytes;
		document_release(&snapshots->at[i].document);
		free(snapshots->at[i].kept);
	}
	ARRAY_DROP(*snapshots, count);
}

void
history_record(struct history *history, struct document before, const char *change)
{
	forget(history, &history->future, history->future.count);
	if (history->bytes > HISTORY_BYTES)
		forget(history, &history->past, history->past.count / 4);
	push(history, &history->past, before, change);
}

void
history_merge(struct history *history)
{
	struct snapshot last;

	if (history->past.count < 2)
		return;
	last = pop(history, &history->past);
	document_release(&last.document);
}

static const char *
travel(struct history *history, snapshot_array *from, snapshot_array *to, struct document *document)
{
	struct snapshot snapshot;

	if (from->count == 0)
		return NULL;
	snapshot = pop(history, from);
	push(history, to, *document, snapshot.change);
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
