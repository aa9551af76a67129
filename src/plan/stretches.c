/* stretches.c - runs of like steps, the shortest merged into their neighbours in turn. */
#include "plan/stretches.h"

#include <stdlib.h>
#include <string.h>

#include "search/heap.h"

#define LEAST_SHARE 0.04 /* of its leg; a shorter run is only an aside */
#define LEAST_OFF_PATH 300.0 /* metres; so much with no path is told, however long the leg */

/* A stretch, in a list that is being shortened. */
struct part {
	struct stretch stretch;
	struct part *before, *after;
	bool merged;
};

const char *
stretch_word(const struct route_point *point)
{
	if (point->footing.word != NULL)
		return point->footing.word;
	return point->kind <= STEP_ACCESS ? "open ground" : "road";
}

static bool
same_text(const char *a, const char *b)
{
	return a == b || (a != NULL && b != NULL && strcmp(a, b) == 0);
}

static double
length_of(const struct part *part)
{
	return part->stretch.to->distance - part->stretch.from->distance;
}

/* Whether two stretches, end to end, could be told in one line. */
static bool
may_join(const struct stretch *first, const struct stretch *second)
{
	const struct route_point *a = first->sample, *b = second->sample;

	if (second->from->leave > second->from->arrive || a->blocked != b->blocked ||
	    a->speed != b->speed)
		return false;
	/* Of links, only a ferry's own steps run on. */
	return (a->kind != STEP_LINK && b->kind != STEP_LINK) ||
	       (a->kind == b->kind && second->from->footing.sealed);
}

static bool
are_alike(const struct stretch *first, const struct stretch *second)
{
	return may_join(first, second) &&
	       same_text(stretch_word(first->sample), stretch_word(second->sample)) &&
	       same_text(first->sample->name, second->sample->name);
}

/* Makes a part of its neighbour's, which keeps its kind. */
static void
absorb(struct part *keeper, struct part *part)
{
	if (part == keeper->after)
		keeper->stretch.to = part->stretch.to;
	else
		keeper->stretch.from = part->stretch.from;
	if (part->before != NULL)
		part->before->after = part->after;
	if (part->after != NULL)
		part->after->before = part->before;
	part->merged = true;
}

/* One of the same kind if there is one, or else the longer. NULL if neither may take it. */
static struct part *
keeper_for(const struct part *part)
{
	struct part *before = part->before != NULL &&
					      may_join(&part->before->stretch, &part->stretch)
				      ? part->before
				      : NULL;
	struct part *after = part->after != NULL && may_join(&part->stretch, &part->after->stretch)
				     ? part->after
				     : NULL;
	const char *word = stretch_word(part->stretch.sample);
	bool like_before, like_after;

	if (before == NULL || after == NULL)
		return before != NULL ? before : after;
	like_before = same_text(stretch_word(before->stretch.sample), word);
	like_after = same_text(stretch_word(after->stretch.sample), word);
	if (like_before != like_after)
		return like_before ? before : after;
	return length_of(before) >= length_of(after) ? before : after;
}

static void
merge_short(struct part *parts, size_t count, double leg_length)
{
	struct heap heap = {0};

	for (uint32_t i = 0; i < count; i++)
		heap_push(&heap, (struct heap_item){.key = (float)length_of(&parts[i]), .id = i});
	while (heap.count > 0) {
		const struct heap_item item = heap_pop(&heap);
		struct part *part = &parts[item.id], *keeper;
		const bool off_path = part->stretch.sample->kind <= STEP_ACCESS;

		if (part->merged || item.key != (float)length_of(part) ||
		    item.key >=
			    fmin(LEAST_SHARE * leg_length, off_path ? LEAST_OFF_PATH : INFINITY) ||
		    (keeper = keeper_for(part)) == NULL)
			continue;
		absorb(keeper, part);
		if (keeper->after != NULL && are_alike(&keeper->stretch, &keeper->after->stretch))
			absorb(keeper, keeper->after);
		if (keeper->before != NULL && are_alike(&keeper->before->stretch, &keeper->stretch))
			absorb(keeper, keeper->before);
		heap_push(&heap, (struct heap_item){.key = (float)length_of(keeper),
						    .id = (uint32_t)(keeper - parts)});
	}
	free(heap.at);
}

void
route_stretches(const struct route *route, size_t leg, stretch_array *stretches)
{
	const struct route_point *first = route->points.at + (route_leg_start(route, leg));
	const struct route_point *last = route->points.at + route->arrivals.at[leg];
	ARRAY(struct part) parts = {0};

	for (const struct route_point *at = first; at < last; at++) {
		const struct stretch step = {at, at + 1, at + 1};
		struct stretch *run = parts.count > 0 ? &ARRAY_LAST(parts).stretch : NULL;

		if (run != NULL && are_alike(run, &step))
			run->to = step.to;
		else
			ARRAY_PUSH(parts, (struct part){.stretch = step});
	}
	for (size_t i = 1; i < parts.count; i++) {
		parts.at[i - 1].after = &parts.at[i];
		parts.at[i].before = &parts.at[i - 1];
	}
	merge_short(parts.at, parts.count, last->distance - first->distance);
	stretches->count = 0;
	EACH (part, parts)
		if (!part->merged)
			ARRAY_PUSH(*stretches, part->stretch);
	free(parts.at);
}

/* As Douglas and Peucker cut a line: at the point that strays furthest, if that is far; or NULL. */
static const struct route_point *
cut_of(struct stretch stretch, const struct georef *georef, double leg_length)
{
	enum { NOTABLE_HEIGHT = 100 }; /* metres above both ends, or below both; it counts first */
	const struct route_point *from = stretch.from, *to = stretch.to, *cut = NULL;
	const struct vec a = georef_to_plane(georef, from->at), b = georef_to_plane(georef, to->at);
	/* A path leads the walker round its bends. */
	const double far = fmax(3 * georef_cell_size(georef),
				leg_length * (stretch.sample->kind <= STEP_ACCESS ? 0.03 : 0.1));
	double most = 1;

	for (const struct route_point *at = from + 1; at < to && stretch.sample->kind != STEP_LINK;
	     at++) {
		const struct vec p = georef_to_plane(georef, at->at);
		const double aside = vec_distance(p, vec_between(a, b, segment_nearest(a, b, p)));
		const double beyond = fmaxf(at->height - fmaxf(from->height, to->height),
					    fminf(from->height, to->height) - at->height);
		const double strays = beyond > NOTABLE_HEIGHT ? beyond : aside / far;

		if (strays > most && !at->footing.sealed) {
			most = strays;
			cut = at;
		}
	}
	return cut;
}

void
route_stages(const struct route *route, size_t leg, const struct georef *georef,
	     stretch_array *stages)
{
	const double length = route->points.at[route->arrivals.at[leg]].distance -
			      route->points.at[route_leg_start(route, leg)].distance;
	stretch_array whole = {0};

	route_stretches(route, leg, &whole);
	stages->count = 0;
	EACH (stretch, whole) {
		for (struct stretch stage = *stretch; stage.from < stretch->to;
		     stage.from = stage.to) {
			stage.to = stretch->to;
			for (const struct route_point *cut;
			     (cut = cut_of(stage, georef, length)) != NULL;)
				stage.to = cut;
			ARRAY_PUSH(*stages, stage);
		}
	}
	free(whole.at);
}
