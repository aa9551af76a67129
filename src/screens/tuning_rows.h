/* tuning_rows.h - the settings that can be tuned on this map, in groups, and how each turns. */
#ifndef SCREENS_TUNING_ROWS_H
#define SCREENS_TUNING_ROWS_H

#include "planner/planner.h"

struct tuning_row {
	char key[LIMIT_NAME + 32];
	const char *group;
	struct label name; /* within its group */
	const struct setting *row;
	const char *trait, *tile; /* that it switches, or prices; or NULL */
	char tiles[LIMIT_NAME + 32]; /* the key of the entries that tile is one of */
	struct label value; /* empty if it is not set */
	struct label implied; /* what it then comes to, if that is known */
	bool changed; /* since the panel was opened */
};

typedef ARRAY(struct tuning_row) tuning_row_array;

/* Overwrites rows. */
void tuning_rows_gather(tuning_row_array *rows, const struct planner *planner);
/* What it is set to in a tree, or else its default; "" if it has none. */
const char *tuning_row_value_in(const struct tuning_row *tuning_row, const struct value *tree);

/* In tuning_turns.c. What it would read after some turns. */
struct label tuning_row_turned(const struct tuning_row *tuning_row, const struct planner *planner,
			       int turns);
/* How far along its slider it is, from 0 to 1; NaN if it has none. */
double tuning_row_share(const struct tuning_row *tuning_row);

static inline const char *
tuning_row_shown(const struct tuning_row *tuning_row)
{
	return tuning_row->value.text[0] != '\0' ? tuning_row->value.text
						 : tuning_row->implied.text;
}

#endif
