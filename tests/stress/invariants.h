/* invariants.h - what must hold whatever was typed or opened. A breach fails the test. */
#ifndef TESTS_STRESS_INVARIANTS_H
#define TESTS_STRESS_INVARIANTS_H

#include "screens/frame.h"
#include "support/support.h"

/* It says something, and nothing that could drive a terminal. */
void check_error(const struct error *err);
/* The cursor is on the map, and every plan is a tree. */
void check_planner(const struct planner *planner);
/* Draws a frame, which must hold nothing that could drive a terminal. */
void check_frame(struct canvas *canvas, struct planner *planner);

/* The work as a plan file in the working folder would hold it. Free it. */
struct text saved_form(struct session *session);
/* Saved and opened again, the work is the same. */
void check_reopening(struct session *session);
/* With every change undone, the work has this saved form; and redone, the one it had. */
void check_undoing(struct planner *planner, const struct text *first);

#endif
