/* cut_off.h - why there is no way between two stops. */
#ifndef PLAN_CUT_OFF_H
#define PLAN_CUT_OFF_H

#include "plan/stop.h"

/* What to say after "no way leads from A to B". */
const char *explain_cut_off(const struct graph *graph, const struct stop *from,
			    const struct stop *to, double range);

#endif
