/* support.h - what every test needs: cmocka, a scratch folder, and ways to run Fellway. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/text.h"
#include "session/session.h"

/* Each runs in an empty folder, which is also its home. */
#define TEST(function) cmocka_unit_test_setup_teardown(function, scratch_enter, scratch_leave)

int scratch_enter(void **state);
int scratch_leave(void **state);

/* Ends the test as failed. Unlike cmocka's fail(), it is known not to return. */
_Noreturn void fail_at(const char *file, int line, const char *format, ...) PRINTF_LIKE(3, 4);

#define require(condition) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, "%s", #condition))
/* For a call that returns 0, or -1 with err set. */
#define assert_ok(call, err) ((call) == 0 ? (void)0 : fail_at(__FILE__, __LINE__, "%s", (err).text))
/* Within a share of the expected value; infinities must be equal. */
#define assert_near(value, expected, share) check_near(value, expected, share, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_near(double value, double expected, double share, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

void write_text(const char *path, const char *text);
/* A text map, from its rows between slashes. */
void write_plan(const char *path, const char *rows);
void write_flat_plan(const char *path, int width, int height);

/* A session on these settings, given as YAML, with its map read. Release it. */
void open_session(struct session *session, const char *yaml);

struct outcome {
	int status;
	const char *out, *err; /* valid until the next run */
};

/* The whole program, in a child process. arguments are words, or "several in quotes". */
struct outcome run_fellway(const char *arguments, const char *input);

#endif
