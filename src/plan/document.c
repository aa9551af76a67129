#include "plan/document.h"

#include <stdlib.h>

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
