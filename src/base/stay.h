/* stay.h - a rest or a night at a stop. */
#ifndef BASE_STAY_H
#define BASE_STAY_H

#include "base/quantity.h"

/* Zeroed, none has been given. */
struct stay {
	double length, until; /* seconds; one is NaN */
};

/* Reads 45min, 07:30, +1d 07:30 or none; and writes the same. */
int stay_parse(const char *text, struct stay *stay, struct error *err);
struct label stay_label(struct stay stay);

bool stay_is_given(struct stay stay);
bool stay_equal(struct stay a, struct stay b);
/* When one who is ready to begin it at time leaves. */
double stay_end(struct stay stay, double time);

#endif
