/* console.h - a planner with keys and a screen, but no terminal. */
#ifndef TESTS_CONSOLE_H
#define TESTS_CONSOLE_H

#include "commands/table.h"
#include "planner/dispatch.h"
#include "planner/life.h"
#include "planner/previewing.h"
#include "planner/schedule.h"
#include "screens/frame.h"
#include "support/drive.h"

struct console {
	struct planner planner;
	struct canvas canvas;
	struct pane map;
};

/* On these settings, kept in settings.yaml, at 80 by 24 in monochrome. */
struct console *console_open(const char *yaml);
/* The same with a worker, as at a terminal, so that keys can get ahead of it. */
struct console *console_open_threaded(const char *yaml);
/* On a saved plan. */
struct console *console_open_plan(const char *path);
/* On level floor, with the traveller at start. more is further YAML. */
struct console *console_open_floor(int width, int height, const char *start, const char *more);
void console_close(struct console *console);
void console_resize(struct console *console, int width, int height, enum depth depth);

/* Characters, and names such as <Enter>. Then any preview is found, and the screen drawn. */
void press(struct console *console, const char *keys);
/* Runs a line of the prompt, which must succeed. */
void command(struct console *console, const char *format, ...) PRINTF_LIKE(2, 3);
/* Does what is waiting on an alarm, without the wait. */
void ring(struct console *console, enum alarm alarm);

const char *screen_text(const struct console *console);
const char *map_text(const struct console *console);
/* From some text on the screen, which must be there, to the end of its row; spaces are squeezed. */
const char *row_from(const struct console *console, const char *text);
/* The name of the screen, as its title gives it. */
const char *screen_title(const struct console *console);
/* What the map shows at one of its cells. */
const struct glyph *glyph_at(const struct console *console, struct cell cell);
const char *message(const struct console *console);

/* The plan in hand, as its waypoints with their parents: "start(0,0) a(3,4)<start". */
const char *plan_outline(const struct console *console);
double plan_cost(const struct console *console);

#endif
