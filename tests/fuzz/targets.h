/* targets.h - a harness for each parser, for libFuzzer and for the test that replays its finds. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include "stress/invariants.h"

/* It may change text. */
typedef void fuzz_function(char *text);

struct fuzz_target {
	const char *name; /* also of its folder in seeds/ */
	fuzz_function *run;
	bool uses_files; /* and so needs a scratch folder, which it cannot leave */
	const char *file; /* if not NULL, the input is saved under this name, which run is given */
};

/* Ends with a NULL name. */
extern const struct fuzz_target fuzz_targets[];

void fuzz_run(const struct fuzz_target *target, const void *bytes, size_t count);

fuzz_function fuzz_points, fuzz_quantities, fuzz_batch_lines; /* words.c */
fuzz_function fuzz_tile_maps, fuzz_formulas; /* sessions.c */
fuzz_function fuzz_commands, fuzz_text_maps, fuzz_settings, fuzz_plans; /* sessions.c */
fuzz_function fuzz_stops, fuzz_roads, fuzz_heights; /* likewise */

#endif
