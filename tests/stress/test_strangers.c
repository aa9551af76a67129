/* A stranger's map, plan or settings cannot drive the terminal, or have a key overwrite a file. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "commands/table.h"
#include "io/file.h"
#include "planner/dispatch.h"
#include "planner/life.h"
#include "planner/previewing.h"
#include "stress/invariants.h"

/* Setting the title, a one-byte CSI and a return; and in YAML, a right-to-left override too. */
#define RAW "x\033]0;y\a\302\23331m\rz"
#define QUOTED "\"x\\e]0;y\\a\\u009b31m\\r\\u202ez\""
#define PLAN_HEAD "format: 1\nsettings: {map: {file: map.txt}}\n"
#define PLANS(plan, waypoint) \
	"plans: [{name: " plan ", waypoints: [{name: " waypoint ", at: '0,0'}]}]\n"
#define UNITS(more) "units: [{name: you, trail: '0,0'" more "}]\n"

static void
check_lines_are_plain(const char *text, const char *arguments)
{
	for (const char *at = text; *at != '\0';) {
		const uint32_t character = text_next(&at);

		if ((character < ' ' && character != '\n') ||
		    (character >= 0x7f && character < 0xa0) || character == 0x202e)
			fail_at(__FILE__, __LINE__, "fellway %s printed U+%04X at byte %d",
				arguments, character, (int)(at - text));
	}
}

/* NULL if the files are refused. */
static struct planner *
try_to_open(const struct launch *launch)
{
	struct planner *planner = memory_new(1, sizeof(*planner));
	struct error err;

	if (session_open(&planner->session, launch, &err) == 0 &&
	    session_begin(&planner->session, NULL, &err) == 0 &&
	    planner_start(planner, &repertoire, false, &err) == 0)
		return planner;
	check_error(&err);
	planner_release(planner);
	free(planner);
	return NULL;
}

/* Closes the planner afterwards. Accepts NULL. */
static void
press_and_look(struct planner *planner, const char *keys)
{
	struct canvas canvas = {.depth = DEPTH_FULL, .unicode = true};

	if (planner == NULL)
		return;
	canvas_reset(&canvas, 120, 40);
	check_frame(&canvas, planner);
	for (; *keys != '\0'; keys++) {
		planner_key(planner, (key_code)*keys);
		planner_aim_preview(planner);
		check_planner(planner);
		check_frame(&canvas, planner);
	}
	canvas_release(&canvas);
	planner_release(planner);
	free(planner);
}

/* Whether the file is refused or not, nothing that is printed or drawn holds an escape. */
static void
check_every_output(const char *path, bool is_plan)
{
	static const char *const uses[] = {
		"info",		  "config",	    "render",
		"route 0,0 5,2",  "route 0,0 nere", "route --json 0,0 5,2",
		"matrix 0,0 5,2", "batch -",	    "run script"};
	const struct launch launch = {
		.configs = {&path, !is_plan}, .plan = is_plan ? path : NULL, .threads = 1};

	write_text("script", "print plan\nprint units\nroute 0,0 5,2\nmode nosuch\n");
	for (size_t i = 0; i < COUNT_OF(uses); i++) {
		const struct label arguments = label_format("%s -%c %s", uses[i],
							    is_plan ? 'p' : 'c', path);
		const struct outcome outcome = run_fellway(arguments.text, "0,0 5,2\n0,0 x\n");

		check_lines_are_plain(outcome.out, arguments.text);
		check_lines_are_plain(outcome.err, arguments.text);
	}
	press_and_look(try_to_open(&launch), "/x\r:waypoint 5,2\rtq?qsq:info\rq:goto x\t\t\033mP");
}

static void
write_map(void)
{
	write_plan("map.txt", "....../.##.../......");
}

static void
settings_cannot_send_escapes(void **state)
{
	static const char *const settings[] = {
		QUOTED ": 1",
		"cost.model: " QUOTED,
		"start: " QUOTED,
		"range.radius: " QUOTED,
		"map.tiles: {\"\\e\": 3, " QUOTED ": 1}",
		"map.layers.water: " QUOTED,
		"places: {" QUOTED ": '5,0'}",
		"units: {" QUOTED ": '5,0'}",
		"roads.lines: [{name: " QUOTED ", class: " QUOTED
		", points: ['0,0', '5,0', '5,2']}]",
		"links: [{name: " QUOTED ", from: '0,0', to: '5,2', cost: 0}]",
		"zones: [{name: " QUOTED ", rectangle: ['5,2', '5,2'], block: true}]",
		"mode: " QUOTED "\ndefine.modes: {" QUOTED ": {speed: 1m/s}}",
		"traits: [" QUOTED "]\ndefine.traits: {" QUOTED ": {base.mul: 2}}",
		"skills: {" QUOTED ": 0}\ndefine.skills: {" QUOTED ": [{range: 1}]}",
		"keys: {" QUOTED ": undo, \"\\e\": " QUOTED "}",
		"keys: {m: \"prompt x\\e[31m\", P: \"find x\\e[31m\"}",
		"places: {" RAW ": '5,0'}",
	};
	struct arena arena = {0};

	(void)state;
	write_map();
	for (size_t i = 0; i < COUNT_OF(settings); i++) {
		write_text("s.yaml", arena_format(&arena, "map.file: map.txt\n%s\n", settings[i]));
		check_every_output("s.yaml", false);
	}
	arena_free(&arena);
}

static void
plans_cannot_send_escapes(void **state)
{
	static const char *const plans[] = {
		PLAN_HEAD PLANS(QUOTED, "start") UNITS(""),
		PLAN_HEAD PLANS("main", QUOTED) UNITS(""),
		PLAN_HEAD PLANS("main", "start") UNITS(", mode: " QUOTED),
		PLAN_HEAD PLANS("main", "start") UNITS(", path: " QUOTED),
		PLAN_HEAD PLANS("main", "start") UNITS("") "unsaved_from: " QUOTED,
		"format: \"9\\e[31m\"",
	};

	(void)state;
	write_map();
	for (size_t i = 0; i < COUNT_OF(plans); i++) {
		write_text("p.yaml", plans[i]);
		check_every_output("p.yaml", true);
	}
}

static void
maps_and_their_names_cannot_send_escapes(void **state)
{
	(void)state;
	write_text("s.yaml", "map.file: map.txt\n");
	write_text("map.txt", "......\n." RAW "\n......\n");
	check_every_output("s.yaml", false);

	write_text("s.yaml", "map.file: m.map\n");
	write_text("m.map", "type " RAW "\nheight 1\nwidth 2\nmap\n.\033\n");
	check_every_output("s.yaml", false);

	write_text("s.yaml", "map.file: \"x\\e]0;y\\a.txt\"\n");
	check_every_output("s.yaml", false);

	/* A name may come in an archive, where no settings file spells it out. */
	require(mkdir("x\033]0;y\a", 0700) == 0 && chdir("x\033]0;y\a") == 0);
	write_text("s.yaml", "map.file: map.txt\n");
	check_every_output("s.yaml", false);
	write_plan("map.txt", "....../.##/......");
	assert_int_equal(run_fellway("info -c s.yaml", NULL).status, 0);
	check_every_output("s.yaml", false);
}

/* Nor with the Enter that a user would soon press for other reasons. */
static void
a_bound_key_cannot_overwrite_a_file(void **state)
{
	static const char *const bindings[] = {
		"write! diary.csv",
		"write diary.csv",
		"w! diary.csv",
		"WRITE!\tdiary.csv",
		" write! diary.csv",
		"\"write!\" diary.csv",
		"export! diary.csv",
		"settings! diary.csv",
		"prompt write! diary.csv",
		"prompt \"settings! diary.csv\"",
		"prompt prompt write! diary.csv",
		"set keys.j write! diary.csv",
		"set keys.j prompt write! diary.csv",
	};
	static const char *const path = "s.yaml";
	struct text text = {0};
	struct error err;

	(void)state;
	write_map();
	write_text("diary.csv", "mine");
	for (size_t i = 0; i < COUNT_OF(bindings); i++) {
		text.count = 0;
		text_add(&text, "map.file: map.txt\nkeys: {j: '%s'}\n", bindings[i]);
		write_text(path, text.at);
		press_and_look(try_to_open(&(struct launch){.configs = {&path, 1}, .threads = 1}),
			       "j\rj\r\r");
		assert_ok(file_read_text("diary.csv", SIZE_MAX, &text, &err), err);
		if (strcmp(text.at, "mine") != 0)
			fail_at(__FILE__, __LINE__, "%s overwrote the file", bindings[i]);
	}
	text_free(&text);
}

/* Only Fellway's own record of unsaved work may say where a plain write goes. */
static void
a_plan_cannot_choose_where_it_is_saved(void **state)
{
	struct text text = {0};
	struct error err;

	(void)state;
	write_map();
	write_text("diary.csv", "mine");
	write_text("p.yaml", PLAN_HEAD PLANS("main", "start") UNITS("") "unsaved_from: diary.csv");
	assert_int_equal(run_fellway("run -p p.yaml -", "write\n").status, 0);
	assert_ok(file_read_text("diary.csv", SIZE_MAX, &text, &err), err);
	assert_string_equal(text.at, "mine");
	text_free(&text);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(settings_cannot_send_escapes),
		TEST(plans_cannot_send_escapes),
		TEST(maps_and_their_names_cannot_send_escapes),
		TEST(a_bound_key_cannot_overwrite_a_file),
		TEST(a_plan_cannot_choose_where_it_is_saved),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
