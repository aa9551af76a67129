#include "fuzz/targets.h"

#include <stdlib.h>

const struct fuzz_target fuzz_targets[] = {
	{"points", fuzz_points, false},
	{"quantities", fuzz_quantities, false},
	{"batch_lines", fuzz_batch_lines, false},
	{"commands", fuzz_commands, true},
	{"text_maps", fuzz_text_maps, true},
	{"settings", fuzz_settings, true},
	{"plans", fuzz_plans, true},
	{0},
};

/* Without a slash, or one of YAML's escapes for it, a name can only be in the working folder. */
static void
remove_slashes(char *text)
{
	for (char *at = text; *at != '\0'; at++)
		if (*at == '/' || text_starts(at, "\\x2f") || text_starts(at, "\\u002f") ||
		    text_starts(at, "\\U0000002f"))
			*at = '_';
}

void
fuzz_run(const struct fuzz_target *target, const void *bytes, size_t count)
{
	/* Of the exact size, so that reading past its end is caught. */
	const size_t length = count > 0 ? strnlen(bytes, count) : 0;
	char *text = memory_new(length + 1, 1);

	if (length > 0)
		memcpy(text, bytes, length);
	if (target->uses_files) {
		remove_slashes(text);
		require(scratch_enter(NULL) == 0);
	}
	target->run(text);
	if (target->uses_files)
		require(scratch_leave(NULL) == 0);
	free(text);
}
