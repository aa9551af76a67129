#include "support/drive.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/file.h"

static struct arena texts;
static json_t *values;

static const char *
keep(struct text *text)
{
	const char *copy = arena_text(&texts, text_string(text));

	text_free(text);
	return copy;
}

static json_t *
keep_json(json_t *value)
{
	if (values == NULL)
		values = json_array();
	json_array_append_new(values, value);
	return value;
}

/* Declares name as the text that a function's format and arguments make. */
#define EXPAND(name, format) \
	struct text expanded = {0}; \
	va_list arguments; \
	va_start(arguments, format); \
	text_add_list(&expanded, format, arguments); \
	va_end(arguments); \
	const char *const name = keep(&expanded)

const char *
formatted(const char *format, ...)
{
	EXPAND(text, format);
	return text;
}

const char *
repeated(const char *text, size_t times)
{
	struct text all = {0};

	while (times-- > 0)
		text_add_bytes(&all, text, strlen(text));
	return keep(&all);
}

size_t
count_of(const char *text, const char *part)
{
	size_t count = 0;

	for (; (text = strstr(text, part)) != NULL; text += strlen(part))
		count++;
	return count;
}

static struct outcome
run_and_keep(const char *line, const char *input)
{
	const struct outcome outcome = run_fellway(line, input);

	return (struct outcome){outcome.status, arena_text(&texts, outcome.out),
				arena_text(&texts, outcome.err)};
}

static const char *
succeed(const char *line, const char *input)
{
	const struct outcome outcome = run_and_keep(line, input);

	if (outcome.status != 0)
		fail_at(__FILE__, __LINE__, "fellway %s ended with %d: %s", line, outcome.status,
			outcome.err);
	return outcome.out;
}

struct outcome
fellway(const char *format, ...)
{
	EXPAND(line, format);
	return run_and_keep(line, NULL);
}

const char *
output_of(const char *format, ...)
{
	EXPAND(line, format);
	return succeed(line, NULL);
}

json_t *
best_route(const char *format, ...)
{
	EXPAND(line, format);
	return json_at(parse_json(output_of("route --json %s", line)), "routes.0");
}

json_t *
run_script(const char *options, const char *script)
{
	return parse_json_lines(succeed(formatted("run - %s", options), script));
}

void
check_refused(struct outcome outcome, int status, const char *part, const char *file, int line)
{
	if (outcome.status != status)
		fail_at(file, line, "the status is %d, not %d: %s%s", outcome.status, status,
			outcome.out, outcome.err);
	check_contains(outcome.err, part, file, line);
}

void
check_lacks(const char *text, const char *part, const char *file, int line)
{
	if (strstr(text, part) != NULL)
		fail_at(file, line, "\"%s\" should not be in: %s", part, text);
}

json_t *
parse_json(const char *text)
{
	json_t *value = json_loads(text, 0, NULL);

	if (value == NULL)
		fail_at(__FILE__, __LINE__, "this is not JSON: %s", text);
	return keep_json(value);
}

json_t *
parse_json_lines(const char *text)
{
	json_t *list = keep_json(json_array());
	char *rest = arena_text(&texts, text);

	for (const char *line; (line = text_take_line(&rest)) != NULL;)
		if (*line != '\0')
			json_array_append(list, parse_json(line));
	return list;
}

json_t *
json_at(json_t *value, const char *path)
{
	json_t *found = value;
	char *rest;

	for (const char *key = strtok_r(arena_text(&texts, path), ".", &rest); key != NULL;
	     key = strtok_r(NULL, ".", &rest)) {
		const long index = strtol(key, NULL, 10);

		found = json_is_array(found)
				? json_array_get(found,
						 (size_t)index +
							 (index < 0 ? json_array_size(found) : 0))
				: json_object_get(found, key);
	}
	if (found == NULL)
		fail_at(__FILE__, __LINE__, "there is no %s in: %s", path, text_at(value, ""));
	return found;
}

double
number_at(json_t *value, const char *path)
{
	require(json_is_number(json_at(value, path)));
	return json_number_value(json_at(value, path));
}

size_t
count_at(json_t *value, const char *path)
{
	require(json_is_array(json_at(value, path)));
	return json_array_size(json_at(value, path));
}

const char *
text_at(json_t *value, const char *path)
{
	enum { FLAGS = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(10) };
	const json_t *found = json_at(value, path);
	const size_t size = json_dumpb(found, NULL, 0, FLAGS);
	char *text = arena_new(&texts, size + 1, 1);

	json_dumpb(found, text, size, FLAGS);
	return json_is_string(found) ? json_string_value(found) : text;
}

const char *
read_text(const char *path)
{
	struct text text = {0};
	struct error err;

	assert_ok(file_read_text(path, SIZE_MAX, &text, &err), err);
	return keep(&text);
}

void
write_bytes(const char *path, const void *bytes, size_t count)
{
	FILE *file = fopen(path, "w");

	require(file != NULL);
	require(fwrite(bytes, 1, count, file) == count);
	require(fclose(file) == 0);
}

bool
file_exists(const char *path)
{
	return access(path, F_OK) == 0;
}

void
write_grid(const char *path, double cell_size, const char *rows)
{
	const size_t height = count_of(rows, "/") + 1;
	struct text text = {0};

	text_add(&text, "ncols %zu\nnrows %zu\nxllcorner 0\nyllcorner 0\ncellsize %.12g\n%s",
		 count_of(rows, " ") / height + 1, height, cell_size,
		 strchr(rows, '#') != NULL ? "NODATA_value -1\n" : "");
	for (; *rows != '\0'; rows++)
		if (*rows == '#')
			text_add(&text, "-1");
		else
			text_add(&text, "%c", *rows == '/' ? '\n' : *rows);
	write_text(path, formatted("%s\n", keep(&text)));
}
