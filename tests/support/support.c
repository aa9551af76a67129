#include "support/support.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/cli.h"
#include "io/file.h"

static char scratch[PATH_MAX], first_folder[PATH_MAX];
static struct text captured[2];

int
scratch_enter(void **state)
{
	const char *base = getenv("TMPDIR");

	(void)state;
	snprintf(scratch, sizeof(scratch), "%s/fellway-test-XXXXXX", base != NULL ? base : "/tmp");
	if (getcwd(first_folder, sizeof(first_folder)) == NULL || mkdtemp(scratch) == NULL)
		return -1;
	setenv("HOME", scratch, 1);
	unsetenv("XDG_CONFIG_HOME");
	unsetenv("XDG_STATE_HOME");
	return chdir(scratch);
}

static int
remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
	(void)status, (void)type, (void)walk;
	return remove(path);
}

int
scratch_leave(void **state)
{
	(void)state;
	text_free(&captured[0]);
	text_free(&captured[1]);
	return chdir(first_folder) < 0 ? -1 : nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void
fail_at(const char *file, int line, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vprint_error(format, arguments);
	va_end(arguments);
	print_error("\n");
	_fail(file, line);
	abort();
}

void
check_near(double value, double expected, double share, const char *file, int line)
{
	if (value != expected &&
	    (isinf(expected) || !(fabs(value - expected) <= share * fabs(expected))))
		fail_at(file, line, "%.12g is not within %g of %.12g", value, share, expected);
}

void
check_contains(const char *text, const char *part, const char *file, int line)
{
	if (text == NULL || strstr(text, part) == NULL)
		fail_at(file, line, "\"%s\" is not in: %s", part, text != NULL ? text : "(null)");
}

void
write_text(const char *path, const char *text)
{
	FILE *file = fopen(path, "w");

	require(file != NULL);
	fputs(text, file);
	require(fclose(file) == 0);
}

void
write_plan(const char *path, const char *rows)
{
	struct text text = {0};

	text_add(&text, "%s\n", rows);
	for (char *slash = text.at; (slash = strchr(slash, '/')) != NULL;)
		*slash = '\n';
	write_text(path, text.at);
	text_free(&text);
}

void
write_flat_plan(const char *path, int width, int height)
{
	struct text text = {0};

	for (int i = 0; i < (width + 1) * height; i++)
		text_add_character(&text, i % (width + 1) < width ? '.' : '\n');
	write_text(path, text_string(&text));
	text_free(&text);
}

void
open_session(struct session *session, const char *yaml)
{
	static const char *const path = "test-settings.yaml";
	const struct launch launch = {.configs = {&path, 1}, .threads = 1};
	struct error err;

	write_text(path, yaml);
	assert_ok(session_open(session, &launch, &err), err);
	assert_ok(session_load(session, (struct purpose){.fields = 2}, &err), err);
}

static _Noreturn void
be_fellway(const char *arguments)
{
	struct text line = {0};
	ARRAY(char *) words = {0};
	char *rest;
	int status;

	text_add(&line, "fellway %s", arguments);
	rest = line.at;
	do
		ARRAY_PUSH(words, text_take_word(&rest));
	while (ARRAY_LAST(words) != NULL);
	if (freopen(".in", "r", stdin) == NULL || freopen(".out", "w", stdout) == NULL ||
	    freopen(".err", "w", stderr) == NULL)
		abort();
	status = cli_main((int)words.count - 1, words.at);
	free(words.at);
	text_free(&line);
	exit(status);
}

struct outcome
run_fellway(const char *arguments, const char *input)
{
	struct error err;
	int status = 0;
	pid_t child;

	write_text(".in", input != NULL ? input : "");
	fflush(NULL);
	child = fork();
	if (child == 0)
		be_fellway(arguments);
	require(child > 0 && waitpid(child, &status, 0) == child);
	assert_ok(file_read_text(".out", SIZE_MAX, &captured[0], &err), err);
	assert_ok(file_read_text(".err", SIZE_MAX, &captured[1], &err), err);
	/* A sanitizer exits with 1, as no route does. */
	if (!WIFEXITED(status) || strstr(text_string(&captured[1]), "Sanitizer") != NULL)
		fail_at(__FILE__, __LINE__, "fellway %s crashed: %s", arguments,
			text_string(&captured[1]));
	return (struct outcome){WEXITSTATUS(status), text_string(&captured[0]),
				text_string(&captured[1])};
}
