/* miniatures.h - the five scenarios, on maps small enough to search thousands of times. */
#ifndef TESTS_STRESS_MINIATURES_H
#define TESTS_STRESS_MINIATURES_H

#include "planner/planner.h"

/* Each has at least this many columns and rows. */
enum { MINIATURE_COUNT = 6, MINIATURE_SIDE = 20, MINIATURE_ROWS = 18 /* that all of them have */ };

/* Writes miniature.yaml, to be given to -c after the scenario that this returns. */
const char *miniature_write(int index);
/* An interactive planner on one, with its worker. Release it and free it. */
struct planner *miniature_open(int index);

#endif
