/* drive.h - running Fellway as a user does, and reading what it answers. */
#ifndef TESTS_DRIVE_H
#define TESTS_DRIVE_H

#include <jansson.h>

#include "support/support.h"

/* All that these return lasts as long as the test program. */

struct outcome fellway(const char *format, ...) PRINTF_LIKE(1, 2);
/* What a run that must succeed prints. */
const char *output_of(const char *format, ...) PRINTF_LIKE(1, 2);
/* The first route of fellway route, given the rest of its arguments. */
json_t *best_route(const char *format, ...) PRINTF_LIKE(1, 2);
/* A list of what a script that must succeed prints. */
json_t *run_script(const char *options, const char *script);

#define cost_of(...) number_at(best_route(__VA_ARGS__), "cost")
#define length_of(...) number_at(best_route(__VA_ARGS__), "length_m")

/* A run ends with this status, and its message has this part. */
#define assert_refused(outcome, status, part) \
	check_refused(outcome, status, part, __FILE__, __LINE__)
#define assert_script_refused(options, script, status, part) \
	assert_refused(run_fellway("run - " options, script), status, part)
#define assert_lacks(text, part) check_lacks(text, part, __FILE__, __LINE__)

void check_refused(struct outcome outcome, int status, const char *part, const char *file,
		   int line);
void check_lacks(const char *text, const char *part, const char *file, int line);

json_t *parse_json(const char *text);
/* A list, with a value for each line. */
json_t *parse_json_lines(const char *text);

/* A path is keys and indices between dots, such as "routes.0.cells.-1". It must exist. */
json_t *json_at(json_t *value, const char *path);
double number_at(json_t *value, const char *path);
size_t count_at(json_t *value, const char *path);
/* A string as it is, and anything else as compact JSON. */
const char *text_at(json_t *value, const char *path);

const char *formatted(const char *format, ...) PRINTF_LIKE(1, 2);
const char *repeated(const char *text, size_t times);
size_t count_of(const char *text, const char *part);

const char *read_text(const char *path);
void write_bytes(const char *path, const void *bytes, size_t count);
bool file_exists(const char *path);
/* An ASCII grid with its corner at 0,0, from its rows between slashes; # is no data. */
void write_grid(const char *path, double cell_size, const char *rows);

#endif
