#include "session/path_codec.h"

#include <stdlib.h>

#include "base/line.h"

static const char *const compass[LANE_COUNT] = {"NW", "N", "NE", "W", "E", "SW", "S", "SE"};
static const char *const kinds[] = {
	[STEP_OPEN] = "", [STEP_ACCESS] = "join:", [STEP_ROAD] = "road:", [STEP_LINK] = "link:"};

static const char chord_prefix[] = "line:";

/* The compass point from one mark to the next, or -1 if it is no plain step. */
static int
heading(const struct path_mark *from, const struct path_mark *to)
{
	for (int dir = 0; dir < LANE_COUNT && to->kind == STEP_OPEN && to->level == from->level;
	     dir++)
		if (to->role == POINT_AT_NODE &&
		    to->at.x == from->at.x + direction_offsets[dir].x &&
		    to->at.y == from->at.y + direction_offsets[dir].y)
			return dir;
	return -1;
}

/* To a ten-thousandth, but never rounded into the next cell. */
static double
short_form(double at)
{
	return fmin(round(at * 1e4) / 1e4, floor(at) + 0.9999) - 0.5;
}

const char *
path_encode(struct arena *arena, const mark_array *marks)
{
	struct text text = {0};
	const char *copy;

	for (size_t i = 0; i < marks->count;) {
		const struct path_mark *mark = &marks->at[i];
		const int dir = i > 0 ? heading(mark - 1, mark) : -1;
		const size_t first = i++;

		while (dir >= 0 && i < marks->count &&
		       heading(&marks->at[i - 1], &marks->at[i]) == dir)
			i++;
		if (mark->role == POINT_ON_CHORD)
			continue;
		if (mark->role == POINT_AT_CORNER)
			text_add(&text, " %s%.12g,%.12g", chord_prefix,
				 chord_corner(mark->at).x - 0.5, chord_corner(mark->at).y - 0.5);
		else if (dir >= 0)
			text_add(&text, " %s%zu", compass[dir], i - first);
		else
			text_add(&text, " %s%.12g,%.12g", kinds[mark->kind], short_form(mark->at.x),
				 short_form(mark->at.y));
		if (dir < 0 && mark->level > 0)
			text_add(&text, "@%d", mark->level);
	}
	copy = arena_text(arena, text_string(&text) + (text.count > 0));
	text_free(&text);
	return copy;
}

static bool
is_on_some_map(struct vec at)
{
	return at.x >= 0 && at.y >= 0 && at.x <= LIMIT_MAP_SIDE && at.y <= LIMIT_MAP_SIDE;
}

static bool
take_position(const char *word, mark_array *marks)
{
	struct path_mark mark = {0};
	double level = 0;

	for (enum step_kind kind = STEP_ACCESS; kind <= STEP_LINK; kind++)
		if (text_starts(word, kinds[kind]))
			mark.kind = kind;
	word += strlen(kinds[mark.kind]);
	if (!number_take(&word, &mark.at.x) || *word++ != ',' || !number_take(&word, &mark.at.y))
		return false;
	if (*word == '@' && (word++, !number_take(&word, &level)))
		return false;
	mark.at = vec_add(mark.at, (struct vec){0.5, 0.5});
	mark.level = (int)clamp(level, 0, LIMIT_LEVELS);
	ARRAY_PUSH(*marks, mark);
	return *word == '\0' && mark.level == level && is_on_some_map(mark.at);
}

static bool
take_chord(const char *word, mark_array *marks, size_t most)
{
	struct path_mark end;
	struct line_piece piece;
	struct vec from;

	if (marks->count == 0 || !take_position(word, marks))
		return false;
	end = marks->at[--marks->count];
	end.at = chord_corner(end.at);
	from = chord_corner(ARRAY_LAST(*marks).at);
	for (struct line_walk walk = line_walk(from, end.at); line_next(&walk, &piece);) {
		if (marks->count == most)
			return false;
		ARRAY_PUSH(*marks,
			   (struct path_mark){just_inside(vec_between(from, end.at, piece.to),
							  cell_under(piece.middle, 0)),
					      end.level, STEP_OPEN,
					      piece.to == 1 ? POINT_AT_CORNER : POINT_ON_CHORD});
	}
	return true;
}

static bool
take_steps(const char *word, mark_array *marks, size_t most)
{
	const size_t letters = strcspn(word, "0123456789");
	const char *number = word + letters;
	double count;

	for (int dir = 0; dir < LANE_COUNT; dir++) {
		const struct vec step = {direction_offsets[dir].x, direction_offsets[dir].y};

		if (strlen(compass[dir]) != letters || !text_starts(word, compass[dir]))
			continue;
		if (marks->count == 0 || !number_take(&number, &count) || *number != '\0' ||
		    count + (double)marks->count > (double)most)
			return false;
		for (size_t i = 0; i < (size_t)count; i++) {
			const struct path_mark last = ARRAY_LAST(*marks);

			ARRAY_PUSH(*marks, (struct path_mark){vec_add(last.at, step), last.level,
							      STEP_OPEN, POINT_AT_NODE});
		}
		return is_on_some_map(ARRAY_LAST(*marks).at);
	}
	return false;
}

static bool
take_word(const char *word, mark_array *marks, size_t most)
{
	if (text_starts(word, chord_prefix))
		return take_chord(word + strlen(chord_prefix), marks, most);
	return strchr(word, ',') != NULL ? take_position(word, marks)
					 : take_steps(word, marks, most);
}

int
path_decode(const char *text, mark_array *marks, size_t *budget, struct error *err)
{
	char *copy = memory_copy(text, strlen(text) + 1, 1), *rest = copy;
	const char *word;
	int rc = 0;

	marks->count = 0;
	while (rc == 0 && (word = text_take_word(&rest)) != NULL)
		if (marks->count == *budget || !take_word(word, marks, *budget))
			rc = error_set(err,
				       "\"%.*s\" is not a position such as 3,4 or steps such as "
				       "NE2, or it is past the limit of %d in a file",
				       CLIPPED(word, 40), LIMIT_SAVED_STEPS);
	*budget -= marks->count;
	free(copy);
	return rc;
}
