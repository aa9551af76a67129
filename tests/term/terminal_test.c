/* The real program on a pseudo-terminal. */
#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "support/drive.h"

#define TAKE_SCREEN "\x1b[?1049h"
#define LEAVE_SCREEN "\x1b[?1049l"
#define ASK_RECEIPT "\x1b[5n"
#define RECEIPT "\x1b[0n"

/* Only a failing test waits this long. */
enum { TIMEOUT_MS = 30000 };

struct line {
	int descriptor;
	pid_t child;
	const char *heard; /* since it was last spoken to */
};

static void
set_size(const struct line *line, unsigned short columns, unsigned short rows)
{
	require(ioctl(line->descriptor, TIOCSWINSZ, &(struct winsize){rows, columns, 0, 0}) == 0);
}

static _Noreturn void
become_planner(const struct line *line, const char *variable)
{
	const char *program = getenv("FELLWAY"), *name = ptsname(line->descriptor);
	const int terminal = setsid() > 0 && name != NULL ? open(name, O_RDWR) : -1;

	ioctl(terminal, TIOCSCTTY, 0);
	for (int stream = 0; stream < 3; stream++)
		dup2(terminal, stream);
	close(line->descriptor);
	unsetenv("NO_COLOR");
	unsetenv("ESCDELAY");
	setenv("TERM", "xterm-256color", 1);
	putenv((char *)variable);
	signal(SIGTSTP, SIG_DFL);
	if (program != NULL)
		execl(program, "fellway", "-c", "s.yaml", (char *)NULL);
	_exit(127);
}

/* variable is NAME=VALUE, for its environment. */
static struct line
call_up(const char *variable)
{
	struct line line = {posix_openpt(O_RDWR | O_NOCTTY), 0, ""};

	if (line.descriptor < 0)
		skip();
	require(grantpt(line.descriptor) == 0 && unlockpt(line.descriptor) == 0);
	set_size(&line, 80, 24);
	write_text("s.yaml", "map: {generate: {size: [300, 200], sea_level: 0}}\nstart: "
			     "'100,100'\nplaces: {Café: '50,50'}\n");
	line.child = fork();
	if (line.child == 0)
		become_planner(&line, variable);
	require(line.child > 0);
	return line;
}

/* False after so long a silence, or once the line has closed. */
static bool
hear(struct line *line, int milliseconds)
{
	struct pollfd waiting = {.fd = line->descriptor, .events = POLLIN};
	char bytes[1 << 14];
	const ssize_t got = poll(&waiting, 1, milliseconds) > 0
				    ? read(line->descriptor, bytes, sizeof(bytes))
				    : 0;

	if (got > 0)
		line->heard = formatted("%s%.*s", line->heard, (int)got, bytes);
	return got > 0;
}

static void
await(struct line *line, const char *text)
{
	while (strstr(line->heard, text) == NULL) {
		if (!hear(line, TIMEOUT_MS)) {
			kill(line->child, SIGKILL);
			fail_at(__FILE__, __LINE__, "the planner never showed %s",
				text + (*text == '\x1b'));
		}
	}
}

static struct line
connect_with(const char *variable)
{
	struct line line = call_up(variable);

	await(&line, "quit");
	return line;
}

static void
say(struct line *line, const char *keys)
{
	line->heard = "";
	require(write(line->descriptor, keys, strlen(keys)) == (ssize_t)strlen(keys));
}

static int
exit_status(const struct line *line)
{
	int status;

	for (int waited = 0; waitpid(line->child, &status, WNOHANG) == 0; waited += 10) {
		if (waited > TIMEOUT_MS)
			kill(line->child, SIGKILL);
		poll(NULL, 0, 10);
	}
	require(WIFEXITED(status));
	return WEXITSTATUS(status);
}

static void
assert_ends_cleanly(struct line *line)
{
	struct termios modes;

	await(line, LEAVE_SCREEN);
	assert_int_equal(exit_status(line), 0);
	require(tcgetattr(line->descriptor, &modes) == 0);
	assert_int_equal(modes.c_lflag & (ICANON | ECHO), ICANON | ECHO);
	close(line->descriptor);
}

static void
quit(struct line *line)
{
	say(line, ":quit!\r");
	assert_ends_cleanly(line);
}

static void
quitting_and_signals_restore_the_terminal(void **state)
{
	static const int signals[] = {SIGINT, SIGTERM, SIGQUIT, SIGHUP};
	struct line line = connect_with("LANG=C");

	(void)state;
	say(&line, "q");
	assert_ends_cleanly(&line);
	for (size_t i = 0; i < COUNT_OF(signals); i++) {
		line = connect_with("LANG=C");
		require(kill(line.child, signals[i]) == 0);
		assert_ends_cleanly(&line);
	}
}

static void
suspending_gives_the_screen_back_and_takes_it_again(void **state)
{
	struct line line = connect_with("LANG=C");

	(void)state;
	say(&line, "\x1a");
	await(&line, LEAVE_SCREEN);
	require(kill(line.child, SIGCONT) == 0);
	await(&line, TAKE_SCREEN);
	await(&line, "quit");
	quit(&line);
}

static void
a_zoom_held_back_for_a_receipt_is_drawn_once_it_comes(void **state)
{
	struct line line = connect_with("LANG=C");

	(void)state;
	await(&line, ASK_RECEIPT);
	say(&line, RECEIPT "+");
	await(&line, ASK_RECEIPT);
	say(&line, "+" RECEIPT);
	await(&line, ASK_RECEIPT);
	say(&line, RECEIPT "q");
	assert_ends_cleanly(&line);
}

static void
a_resize_is_followed_whatever_columns_says(void **state)
{
	struct line line = connect_with("COLUMNS=80");

	(void)state;
	assert_lacks(line.heard, "overlay");
	set_size(&line, 2, 2);
	set_size(&line, 200, 50);
	await(&line, "overlay");
	quit(&line);
}

static void
a_dropped_line_keeps_the_work_for_resume(void **state)
{
	struct line line = connect_with("LANG=C");

	(void)state;
	say(&line, ":waypoint 120,100 hut\r:waypoint 120,110\r??");
	await(&line, "HELP");
	close(line.descriptor);
	exit_status(&line);
	assert_string_equal(text_at(run_script("--resume", "print plan"), "0.waypoints.1.name"),
			    "hut");
}

static size_t
count_unsaved(void)
{
	glob_t found = {0};
	const size_t count = glob(".local/state/fellway/*.yaml", 0, NULL, &found) == 0
				     ? found.gl_pathc
				     : 0;

	globfree(&found);
	return count;
}

static void
a_killed_planner_s_work_is_not_mixed_with_another_s(void **state)
{
	struct line killed = connect_with("LANG=C"), other = connect_with("LANG=C");

	(void)state;
	say(&killed, ":waypoint 120,100 first\r");
	say(&other, ":waypoint 130,100 second\r");
	for (int waited = 0; count_unsaved() < 2; waited += 10) {
		require(waited < TIMEOUT_MS);
		hear(&killed, 5);
		hear(&other, 5);
	}
	assert_refused(fellway("info --resume"), 2, "no unsaved work");
	require(kill(killed.child, SIGKILL) == 0 && waitpid(killed.child, NULL, 0) == killed.child);
	close(killed.descriptor);
	say(&other, "qd");
	assert_ends_cleanly(&other);
	assert_int_equal(count_unsaved(), 1);
	assert_string_equal(text_at(run_script("--resume", "print plan"), "0.waypoints.1.name"),
			    "first");
}

static void
an_idle_planner_falls_silent(void **state)
{
	struct line line = connect_with("LANG=C");

	(void)state;
	say(&line, "lll");
	require(hear(&line, TIMEOUT_MS));
	for (int frames = 0; hear(&line, 1100); frames++)
		require(frames < 10);
	quit(&line);
}

static void
an_arrow_key_split_after_its_escape_is_still_an_arrow(void **state)
{
	struct line line = connect_with("LANG=C");

	(void)state;
	say(&line, "\x1b");
	poll(NULL, 0, 150);
	say(&line, "[Cw:write p.yaml\r");
	await(&line, "Saved");
	quit(&line);
	assert_true(number_at(run_script("-p p.yaml", "print plan"), "0.waypoints.1.cell.0") > 100);
}

static void
saving_the_settings_reloads_them(void **state)
{
	struct line line = connect_with("LANG=C");

	(void)state;
	write_text("new.yaml", formatted("%scost: {model: hiking}\n", read_text("s.yaml")));
	require(rename("new.yaml", "s.yaml") == 0);
	await(&line, "hiki");
	quit(&line);
}

static void
colour_and_characters_suit_the_terminal(void **state)
{
	struct line line = connect_with("LC_ALL=xx_XX.UTF-8");

	(void)state;
	assert_contains(line.heard, "\x1b[38;5;");
	assert_contains(line.heard, "Cafe");
	quit(&line);
	line = connect_with("TERM=xterm");
	assert_lacks(line.heard, "\x1b[38;5;");
	assert_contains(line.heard, "\x1b[36m");
	quit(&line);
	line = connect_with("NO_COLOR=0");
	assert_lacks(line.heard, "\x1b[38;5;");
	assert_lacks(line.heard, "\x1b[48;5;");
	quit(&line);
}

static void
a_terminal_that_will_not_do_is_refused(void **state)
{
	struct line line = call_up("TERM=dumb");

	(void)state;
	await(&line, "fellway render");
	assert_int_equal(exit_status(&line), 2);
	close(line.descriptor);
}

static void
an_unknown_terminal_is_taken_for_a_common_one(void **state)
{
	struct line line;

	(void)state;
	/* When newterm() fails, curses loses the screen that it had begun. */
	setenv("ASAN_OPTIONS", "detect_leaks=0", 1);
	line = connect_with("TERM=no-such-terminal");
	unsetenv("ASAN_OPTIONS");
	assert_contains(line.heard, "\x1b[38;5;");
	quit(&line);
}

static void
a_paste_and_the_keypad_reach_the_prompt_as_text(void **state)
{
	struct line line = connect_with("LANG=C");

	(void)state;
	assert_contains(line.heard, "\x1b[?2004h");
	say(&line, "\x1b[200~qd\r\x1b[201~:\x1b[200~pasted\r\x1b[201~\x1bOk\x1bOm\x1bOq");
	await(&line, "+-1");
	say(&line, "\x07q");
	await(&line, "\x1b[?2004l");
	assert_ends_cleanly(&line);
}

static void
a_late_receipt_is_not_left_for_the_shell(void **state)
{
	struct line line = connect_with("LANG=C");

	(void)state;
	say(&line, RECEIPT "+");
	await(&line, ASK_RECEIPT);
	say(&line, "q");
	while (hear(&line, 300))
		assert_lacks(line.heard, LEAVE_SCREEN);
	say(&line, RECEIPT);
	assert_ends_cleanly(&line);
}

static void
a_slow_command_shows_its_progress_and_can_be_called_off(void **state)
{
	struct line line = connect_with("LANG=C");

	(void)state;
	say(&line, ":patrol you 105,100\r:step 9000000\r");
	await(&line, "rking");
	say(&line, "jjjF");
	await(&line, "Then:");
	say(&line, "\x1b");
	await(&line, "cancelled");
	quit(&line);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(quitting_and_signals_restore_the_terminal),
		TEST(suspending_gives_the_screen_back_and_takes_it_again),
		TEST(a_zoom_held_back_for_a_receipt_is_drawn_once_it_comes),
		TEST(a_resize_is_followed_whatever_columns_says),
		TEST(a_dropped_line_keeps_the_work_for_resume),
		TEST(a_killed_planner_s_work_is_not_mixed_with_another_s),
		TEST(an_idle_planner_falls_silent),
		TEST(an_arrow_key_split_after_its_escape_is_still_an_arrow),
		TEST(saving_the_settings_reloads_them),
		TEST(colour_and_characters_suit_the_terminal),
		TEST(a_terminal_that_will_not_do_is_refused),
		TEST(an_unknown_terminal_is_taken_for_a_common_one),
		TEST(a_paste_and_the_keypad_reach_the_prompt_as_text),
		TEST(a_late_receipt_is_not_left_for_the_shell),
		TEST(a_slow_command_shows_its_progress_and_can_be_called_off),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
