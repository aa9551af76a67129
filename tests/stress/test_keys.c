/*
 * Seeded random keys, commands, clicks and resizes, through a planner with its worker.
 *
 * FELLWAY_KEYS is how many, with a whole typed command as one. They come in rounds, each on a
 * fresh planner. FELLWAY_ROUND is the first round's seed, and FELLWAY_TRACE prints what is done.
 */
#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "planner/dispatch.h"
#include "planner/framing.h"
#include "planner/life.h"
#include "planner/schedule.h"
#include "screens/screens.h"
#include "stress/invariants.h"
#include "stress/miniatures.h"
#include "stress/phrases.h"

enum { USUAL_KEYS = 3000, ROUND_KEYS = 200 };

struct round {
	struct planner *planner;
	struct canvas canvas;
	uint32_t seed;
	bool hurried; /* it does not wait for the worker, and so may differ from run to run */
};

static int
from_environment(const char *name, int usual)
{
	const char *text = getenv(name);

	return text != NULL ? (int)strtol(text, NULL, 10) : usual;
}

static void trace(const char *format, ...) PRINTF_LIKE(1, 2);

static void
trace(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	if (getenv("FELLWAY_TRACE") != NULL)
		vfprintf(stderr, format, arguments);
	va_end(arguments);
}

static void
press(struct round *round, key_code key)
{
	struct planner *planner = round->planner;

	/* No line with a slash is entered, so every file written is in the scratch folder. */
	if (key == PRESS_ENTER && planner->prompt.open &&
	    strchr(text_string(&planner->prompt.line), '/') != NULL)
		key = PRESS_ESCAPE;
	/* A key that is held until a job ends would get past that. */
	if (planner->job != NULL && !planner->prompt.open && (key == '/' || key == PRESS_TAB))
		return;
	planner_key(planner, key);
	frame_arrange(&round->canvas, planner);
}

static void
type_command(struct round *round)
{
	struct text line = {0};

	phrase_command(round->planner, &round->seed, &line);
	trace(":%s\n", line.at);
	if (round->planner->prompt.open || planner_screen(round->planner) == &quit_screen)
		press(round, PRESS_ESCAPE);
	press(round, ':');
	for (const char *at = line.at; *at != '\0';)
		press(round, text_next(&at));
	press(round, PRESS_ENTER);
	text_free(&line);
}

static void
click(struct round *round)
{
	const struct pane map = frame_map_pane(&round->canvas, round->planner);
	const int column = random_below(&round->seed, map.width);
	const int row = random_below(&round->seed, map.height);

	trace("click %d,%d\n", column, row);
	if (map.width > 0 && map.height > 0 && planner_shows_map_keys(round->planner))
		planner_click(round->planner, column, row);
}

static void
resize(struct round *round)
{
	struct canvas *canvas = &round->canvas;
	const bool tiny = random_below(&round->seed, 3) == 0;
	const int width = 1 + random_below(&round->seed, tiny ? 8 : 140);
	const int height = 1 + random_below(&round->seed, tiny ? 6 : 45);

	trace("resize %dx%d\n", width, height);
	canvas->depth = random_below(&round->seed, DEPTH_FULL + 1);
	canvas->unicode = random_below(&round->seed, 2);
	canvas_reset(canvas, width, height);
	frame_arrange(canvas, round->planner);
}

static void
act(struct round *round)
{
	const int roll = random_below(&round->seed, 100);

	if (roll < 4) {
		resize(round);
	} else if (roll < 14) {
		click(round);
	} else if (roll < 32) {
		type_command(round);
	} else {
		const key_code key = phrase_key(round->planner, &round->seed);

		trace(key > ' ' && key < 0x7f ? "key %c\n" : "key %#x\n", (int)key);
		press(round, key);
	}
}

/* The seed, and not the clock, says when alarms are due. */
static void
update(struct planner *planner, bool ring)
{
	for (int alarm = 0; alarm < ALARM_COUNT; alarm++)
		if (planner->alarms[alarm] > 0)
			planner->alarms[alarm] = ring ? 1 : work_now_ms() + 1000.0 * DAY;
	planner_update(planner, 0);
}

static void
wait_for_worker(struct planner *planner)
{
	while (planner->task != TASK_NONE) {
		worker_collect(planner->worker, -1);
		update(planner, false);
	}
}

static void
play(struct round *round, int keys)
{
	struct planner *planner = round->planner;
	struct text first = saved_form(&planner->session);

	canvas_reset(&round->canvas, 80, 24);
	check_frame(&round->canvas, planner);
	while (keys-- > 0) {
		act(round);
		check_planner(planner);
		planner->quitting = planner->discarding = false;
		update(planner, random_below(&round->seed, 3) == 0);
		planner->quitting = false;
		if (random_below(&round->seed, 4) == 0 || !round->hurried)
			wait_for_worker(planner);
		check_planner(planner);
		check_frame(&round->canvas, planner);
	}
	wait_for_worker(planner);
	check_reopening(&planner->session);
	check_undoing(planner, &first);
	text_free(&first);
}

static void
random_keys_break_nothing(void **state)
{
	int number = from_environment("FELLWAY_ROUND", 0);

	for (int left = from_environment("FELLWAY_KEYS", USUAL_KEYS); left > 0;
	     left -= ROUND_KEYS, number++) {
		struct round round = {.seed = (uint32_t)number, .hurried = number % 2 != 0};

		print_message("round %d\n", number);
		require(scratch_enter(state) == 0);
		round.planner = miniature_open(number % MINIATURE_COUNT);
		play(&round, int_min(left, ROUND_KEYS));
		planner_release(round.planner);
		free(round.planner);
		canvas_release(&round.canvas);
		require(scratch_leave(state) == 0);
	}
}

static void
a_leg_is_as_fresh_when_opened_as_when_saved(void **state)
{
	static const char *const zigzag[] = {
		"set cost.model risk", "replan",	 "waypoint 50,20", "waypoint 12,20",
		"waypoint 40,20",      "waypoint 55,21", "reorder"};
	struct planner *planner = miniature_open(0);
	struct error err;

	(void)state;
	require(document_plan(&planner->session.document)->waypoints.count > 1);
	assert_ok(planner_command(planner, "set journey.speed optimal", &err), err);
	check_reopening(&planner->session);

	/* These legs are cut from one route, so each sets off at the speed that ended the last. */
	for (size_t i = 0; i < COUNT_OF(zigzag); i++) {
		assert_ok(planner_command(planner, zigzag[i], &err), err);
		wait_for_worker(planner);
	}
	check_reopening(&planner->session);
	planner_release(planner);
	free(planner);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(random_keys_break_nothing),
		TEST(a_leg_is_as_fresh_when_opened_as_when_saved),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
