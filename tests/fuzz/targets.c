#include "fuzz/targets.h"

#include <limits.h>
#include <stdlib.h>

#include "support/drive.h"

const struct fuzz_target fuzz_targets[] = {
	{"points", fuzz_points, false, NULL},
	{"quantities", fuzz_quantities, false, NULL},
	{"batch_lines", fuzz_batch_lines, false, NULL},
	{"commands", fuzz_commands, true, NULL},
	{"text_maps", fuzz_text_maps, true, NULL},
	{"settings", fuzz_settings, true, NULL},
	{"plans", fuzz_plans, true, NULL},
	{"point_tables", fuzz_stops, true, "input.csv"},
	{"gpx", fuzz_stops, true, "input.gpx"},
	{"osm_xml", fuzz_roads, true, "input.osm"},
	{"osm_pbf", fuzz_roads, true, "input.osm.pbf"},
	{"ascii_grids", fuzz_heights, true, "input.asc"},
	{"tmx", fuzz_tile_maps, true, "input.tmx"},
	{"tmj", fuzz_tile_maps, true, "input.tmj"},
	{"tile_ids", fuzz_tile_maps, true, "input.csv"},
	{"formulas", fuzz_formulas, true, NULL},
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
	const char *given = target->file != NULL ? target->file : bytes;
	/* Of the exact size, so that reading past its end is caught. */
	const size_t length = given != NULL
				      ? strnlen(given, target->file != NULL ? NAME_MAX : count)
				      : 0;
	char *text = memory_new(length + 1, 1);

	if (length > 0)
		memcpy(text, given, length);
	if (target->uses_files) {
		remove_slashes(text);
		require(scratch_enter(NULL) == 0);
	}
	if (target->file != NULL)
		write_bytes(target->file, bytes, count);
	target->run(text);
	if (target->uses_files)
		require(scratch_leave(NULL) == 0);
	free(text);
}
