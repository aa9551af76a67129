/* sessions.c - harnesses that go on from a parser to a planner, since a file must not crash it. */
#include <stdlib.h>

#include "commands/table.h"
#include "fuzz/targets.h"
#include "planner/dispatch.h"
#include "planner/life.h"
#include "planner/previewing.h"
#include "vectors/point_table.h"
#ifdef GDAL_LIBRARY
#include "vectors/osm_stream.h"
#endif

/* Anything larger is slow rather than wrong. */
enum { MOST_CELLS = 4096 };

/* The linker puts this in place of memory_available(): a machine with room for small maps alone. */
double small_memory(void) __asm__("__wrap_memory_available");

double
small_memory(void)
{
	return 65 << 20;
}

/* What any input may name. */
static void
write_maps(void)
{
	write_plan("ground.txt", "............/.##..~~~..<./.#...~~~..../======.=====/"
				 "...#......../...#..##..../......#...../............");
	write_plan("first.txt", "############/#.........>#/#..#.......#/#..#.......#/"
				"#..........#/############");
}

static void
obey(struct planner *planner, struct canvas *canvas, const char *line)
{
	struct error err;

	if (planner_command(planner, line, &err) < 0)
		check_error(&err);
	check_planner(planner);
	planner_aim_preview(planner);
	check_frame(canvas, planner);
}

static int
start(struct planner *planner, const struct launch *launch, struct error *err)
{
	const struct source *source;

	if (session_open(&planner->session, launch, err) < 0)
		return -1;
	source = map_gazetteer(planner->session.map).source;
	if ((double)source->georef.width * source->georef.height > MOST_CELLS)
		return error_set(err, "the map is too large to fuzz");
	if (session_begin(&planner->session, NULL, err) < 0)
		return -1;
	return planner_start(planner, &repertoire, false, err);
}

/* Runs lines as they would run at the prompt. Returns whether the planner opened. */
static bool
open_and_obey(struct launch launch, const char *lines)
{
	struct planner *planner = memory_new(1, sizeof(*planner));
	char *script = memory_copy(lines, strlen(lines) + 1, 1), *rest = script;
	struct canvas canvas = {.depth = DEPTH_FULL, .unicode = true};
	struct error err;
	bool opened;

	launch.threads = 1;
	opened = start(planner, &launch, &err) == 0;
	if (opened) {
		canvas_reset(&canvas, 60, 20);
		obey(planner, &canvas, "");
		for (const char *line;
		     !planner->quitting && (line = text_take_line(&rest)) != NULL;)
			obey(planner, &canvas, line);
	} else {
		check_error(&err);
	}
	planner_release(planner);
	canvas_release(&canvas);
	free(planner);
	free(script);
	return opened;
}

void
fuzz_commands(char *text)
{
	static const char *const path = "settings.yaml";

	write_maps();
	write_text(path, "map: {levels: [ground.txt, first.txt], cell_size: 100m}\n"
			 "places: {ford: '6,3'}\n"
			 "units: {scout: '0,7'}\n"
			 "start: 0,0\n"
			 "sample: [ford]\n");
	require(open_and_obey((struct launch){.configs = {&path, 1}}, text));
}

void
fuzz_text_maps(char *text)
{
	static const char *const tiles = "map.tiles={T: 3, +: blocked, é: water}";
	const char *path = text_starts(text, "type") ? "input.map" : "input.txt";

	write_text(path, text);
	open_and_obey((struct launch){.maps = {&path, 1}, .assignments = {&tiles, 1}},
		      "waypoint 1,1");
}

void
fuzz_tile_maps(char *text)
{
	static const char *const tiles[] = {"map.tiles={1: blocked, mud: 3}",
					    "define.modes.ship.tiles={2: 1, rock: 0}"};
	char *const paths[] = {text};

	open_and_obey((struct launch){.maps = {(const char *const *)paths, 1},
				      .assignments = {tiles, COUNT_OF(tiles)}},
		      "waypoint 1,1\nmode ship\ninfo");
}

void
fuzz_formulas(char *text)
{
	static const char *const path = "ground.txt";
	struct text line = {0};

	write_maps();
	for (char *at = text; (at = strpbrk(at, "'\n")) != NULL;)
		*at = ' ';
	text_add(&line, "set cost.terms.own '%s'\nwaypoint 1,0", text);
	require(open_and_obey((struct launch){.maps = {&path, 1}}, line.at));
	text_free(&line);
}

void
fuzz_settings(char *text)
{
	static const char *const paths[] = {"base.yaml", "input.yaml"};

	write_maps();
	write_text(paths[0], "map: {file: ground.txt}\n");
	write_text(paths[1], text);
	open_and_obey((struct launch){.configs = {paths, COUNT_OF(paths)}},
		      "waypoint 11,7\nstep 2\nlegs\nhelp");
}

void
fuzz_plans(char *text)
{
	const struct launch launch = {.plan = "input.yaml"};

	write_maps();
	write_text(launch.plan, text);
	open_and_obey(launch, "step 3\nlegs\ncancel\nreplan\nwaypoint 11,7\nwrite");
}

void
fuzz_stops(char *text)
{
	struct arena arena = {0};
	struct point_file file = {.arena = &arena};
	struct session session = {0};
	struct error err;

	open_session(&session, "map: {generate: {size: [8, 8]}}");
	if (point_file_read(text, &map_gazetteer(session.map).source->georef, &file, &err) < 0)
		check_error(&err);
	EACH (point, file.points)
		if (session_locate(&session, *point, &(struct stop){0}, &err) < 0)
			check_error(&err);
	point_file_release(&file);
	session_release(&session);
	arena_free(&arena);
}

#ifdef GDAL_LIBRARY
static bool
accept_element(void *context, const struct osm_element *element)
{
	(void)context;
	require(element->kind < OSM_KINDS);
	return true;
}

/* Reading alone is a hundred times quicker than opening a map, and most inputs end there. */
static bool
is_readable(const char *path)
{
	const struct osm_visitor visitor = {.visit = accept_element};
	struct osm_file file = {.path = path};
	struct error err;
	int rc;

	assert_ok(gdal_load(&err), err);
	file.stream = gdal->VSIFOpenL(path, "rb");
	rc = (text_ends(path, ".pbf") ? osm_read_pbf : osm_read_xml)(&file, &visitor, &err);
	gdal->VSIFCloseL(file.stream);
	free(file.blocks.at);
	if (rc < 0)
		check_error(&err);
	return rc == 0;
}
#else
#define is_readable(path) true
#endif

void
fuzz_roads(char *text)
{
	static const char *const path = "ground.asc", *const crs = "map.crs=EPSG:4326";

	if (!is_readable(text))
		return;
	write_text(path, "ncols 6\nnrows 4\nxllcorner 1.5\nyllcorner 42.5\ncellsize 0.001\n"
			 "1 2 3 4 5 6\n2 3 4 5 6 7\n3 4 9 6 7 8\n4 5 6 7 8 9\n");
	open_and_obey((struct launch){.maps = {&path, 1}, .roads = text, .assignments = {&crs, 1}},
		      "origin 0,0\nwaypoint 5,3\nlegs\nmode vehicle\nreplan");
}

void
fuzz_heights(char *text)
{
	char *const paths[] = {text};

	open_and_obey((struct launch){.maps = {(const char *const *)paths, 1}}, "waypoint 1,1");
}
