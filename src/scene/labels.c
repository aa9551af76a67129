/*
 * labels.c - greedy label placement, by rank, on a grid of characters.
 *
 * No label covers a route, a symbol or another label. Of the places beside its point that are free,
 * each takes the one that hides the least of the roads.
 */
#include <stdlib.h>

#include "scene/looks.h"

enum claim { FREE, CROSSED /* by a lesser line */, MARGIN, TAKEN, LABELLED };

struct placer {
	struct scene *scene;
	struct box all;
	uint8_t *claims;
	int counts[MARK_KINDS];
};

static void
claim(struct placer *placer, struct box box, enum claim claim)
{
	box = box_overlap(box, placer->all);
	for (int y = box.y0; y < box.y1; y++)
		for (uint8_t *at = placer->claims + (ptrdiff_t)y * placer->all.x1 + box.x0,
			     *end = at + (box.x1 - box.x0);
		     at < end; at++)
			*at = claim > *at ? (uint8_t)claim : *at;
}

/* The cells of lesser lines that it would hide; or -1 if it meets a claim as strong as barred. */
static int
cost_of(const struct placer *placer, struct box box, enum claim barred)
{
	int cost = 0;

	if (!box_covers(placer->all, box))
		return -1;
	for (int x = box.x0; x < box.x1; x++) {
		const uint8_t claim = placer->claims[(ptrdiff_t)box.y0 * placer->all.x1 + x];

		if (claim >= barred)
			return -1;
		cost += claim;
	}
	return cost;
}

static struct box
box_at(struct cell spot, int width)
{
	return (struct box){spot.x, spot.y, spot.x + width, spot.y + 1};
}

static void
claim_line(struct placer *placer, const struct line *line)
{
	const struct scene *scene = placer->scene;
	const struct vec *at = scene->points.at + line->first;
	const bool bold = line->style >= LINE_RECORDED;
	const double half = bold ? 0.5 : 0;

	for (size_t i = 1; i < line->count; i++) {
		struct vec a = at[i - 1], b = at[i];
		int steps;

		if (!segment_clip((struct box){-1, -1, scene->width + 1, scene->height + 1}, &a,
				  &b))
			continue;
		steps = 1 + (int)(vec_distance(a, b) / scene->letter * (bold ? 2 : 1));
		for (int step = 0; step <= steps; step++) {
			const struct vec point = vec_between(a, b, (double)step / steps);

			claim(placer,
			      box_spanning(
				      scene_spot(scene, vec_sub(point, (struct vec){half, half})),
				      scene_spot(scene, vec_add(point, (struct vec){half, half}))),
			      bold ? TAKEN : CROSSED);
		}
	}
}

/* Sets the label of one that stands beside its point. */
static void
place_beside(const struct placer *placer, struct mark *mark, int width, enum claim barred)
{
	const struct cell spot = scene_spot(placer->scene, mark->at);
	const int gap = mark_looks[mark->kind].symbol != 0 ? 2 : 1, right = spot.x + gap,
		  left = spot.x + 1 - gap - width, middle = spot.x - width / 2;
	const struct cell tries[] = {{right, spot.y, 0},
				     {left, spot.y, 0},
				     {middle, spot.y - 1, 0},
				     {middle, spot.y + 1, 0},
				     {spot.x + 1, spot.y - 1, 0},
				     {spot.x + 1, spot.y + 1, 0},
				     {spot.x - width, spot.y - 1, 0},
				     {spot.x - width, spot.y + 1, 0},
				     {right + 1, spot.y, 0},
				     {left - 1, spot.y, 0}};
	int least = INT32_MAX;

	for (int i = 0; i < (int)COUNT_OF(tries); i++) {
		const int cost = cost_of(placer, box_at(tries[i], width), barred);

		/* Each later place has to be clearly better. */
		if (cost >= 0 && cost + 2 * i < least) {
			least = cost + 2 * i;
			mark->label = box_at(tries[i], width);
		}
	}
}

/* Whether one of its kind has been labelled within so many columns. */
static bool
has_neighbour(const struct placer *placer, const struct mark *mark, double columns)
{
	for (const struct mark *other = mark;
	     other-- > placer->scene->marks.at && other->kind == mark->kind;)
		if (!box_is_empty(other->label) &&
		    vec_distance(other->at, mark->at) < columns * placer->scene->letter)
			return true;
	return false;
}

/* Whether a waypoint or the like stands on it, and so says all that it would. */
static bool
is_named_already(const struct placer *placer, const struct mark *mark)
{
	for (const struct mark *other = placer->scene->marks.at; other->kind < MARK_CORNER; other++)
		if (other->text != NULL &&
		    vec_distance(other->at, mark->at) < 2 * placer->scene->letter &&
		    text_same(text_unaccented(&placer->scene->arena, other->text),
			      text_unaccented(&placer->scene->arena, mark->text)))
			return true;
	return false;
}

static void
place_optional(struct placer *placer, struct mark *mark, int width)
{
	const struct mark_look *look = &mark_looks[mark->kind];
	const struct cell spot = scene_spot(placer->scene, mark->at);
	const struct box centred = box_at((struct cell){spot.x - width / 2, spot.y, 0}, width);

	if (look->symbol != 0 && cost_of(placer, box_at(spot, 1), LABELLED) < 0)
		return;
	if (!look->centred && !is_named_already(placer, mark))
		place_beside(placer, mark, width, mark->kind <= MARK_HOUR ? TAKEN : MARGIN);
	else if (look->centred &&
		 cost_of(placer, centred, mark->kind == MARK_HEIGHT ? CROSSED : MARGIN) >= 0)
		mark->label = centred;
	mark->shown = look->symbol != 0 && !box_is_empty(mark->label) &&
		      cost_of(placer, box_at(spot, 1), TAKEN) >= 0;

	if (mark->shown)
		claim(placer, box_at((struct cell){spot.x - 1, spot.y, 0}, 3), TAKEN);
}

static void
place(struct placer *placer, struct mark *mark, label_measure *measure, void *context)
{
	const struct mark_look *look = &mark_looks[mark->kind];
	const bool full = look->area > 0 &&
			  placer->counts[mark->kind] * look->area >= box_area(placer->all);

	if (mark->kind == MARK_WIND || mark->kind == MARK_FLOW)
		mark->shown = cost_of(placer,
				      box_at(scene_spot(placer->scene, mark->at),
					     mark->kind == MARK_WIND ? 2 : 1),
				      mark->kind == MARK_WIND ? MARGIN : TAKEN) >= 0;
	if (mark->text == NULL || full ||
	    (look->apart > 0 && has_neighbour(placer, mark, look->apart)))
		return;
	if (mark->kind < MARK_WARNING)
		place_beside(placer, mark, measure(context, mark), TAKEN);
	else
		place_optional(placer, mark, measure(context, mark));
	if (box_is_empty(mark->label))
		return;
	placer->counts[mark->kind]++;
	claim(placer,
	      (struct box){mark->label.x0 - 1, mark->label.y0, mark->label.x1 + 1, mark->label.y1},
	      LABELLED);
	claim(placer, box_grow(mark->label, 1), MARGIN);
}

static int
compare_marks(const void *one, const void *other)
{
	const struct mark *a = one, *b = other;

	if (a->kind != b->kind)
		return a->kind < b->kind ? -1 : 1;
	if (a->rank != b->rank)
		return a->rank < b->rank ? -1 : 1;
	return a->at.y != b->at.y ? (a->at.y > b->at.y) - (a->at.y < b->at.y)
				  : (a->at.x > b->at.x) - (a->at.x < b->at.x);
}

void
scene_place_labels(struct scene *scene, struct box reserved, label_measure *measure, void *context)
{
	struct placer placer = {scene,
				{0, 0, (int)(scene->width / scene->letter),
				 (int)(scene->height / scene->letter / CELL_ASPECT)},
				NULL,
				{0}};

	placer.claims = memory_new((size_t)box_area(placer.all), 1);
	claim(&placer, reserved, TAKEN);
	/* Labels take no notice of the preview, or they would all shift as it moves. */
	EACH (line, scene->lines)
		if (line->style >= LINE_RIVER && line->style != LINE_PREVIEW &&
		    line->style != LINE_ISOCHRONE)
			claim_line(&placer, line);
	if (scene->marks.count > 0)
		qsort(scene->marks.at, scene->marks.count, sizeof(*scene->marks.at), compare_marks);
	EACH (mark, scene->marks) {
		mark->shown = mark->kind < MARK_WARNING;
		if (mark->shown)
			claim(&placer, box_at(scene_spot(scene, mark->at), 1), TAKEN);
	}
	EACH (mark, scene->marks)
		place(&placer, mark, measure, context);
	free(placer.claims);
}
