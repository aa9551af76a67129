#include "cli/options.h"

#include <getopt.h>
#include <limits.h>
#include <stddef.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/config.h"
#include "io/output.h"

#define FOR(subcommand) (1U << SUB_##subcommand)
#define FOR_ALL (~0U)
#define AT(member) offsetof(struct options, member)

enum option_type {
	OPTION_FLAG,
	OPTION_WORD,
	OPTION_WORDS,
	OPTION_COUNT,
	OPTION_SIZE,
	OPTION_RESUME
};

static const char *const subcommands[SUB_COUNT + 1] = {"",	 "route", "field",  "batch",
						       "matrix", "first", "run",    "serve",
						       "render", "info",  "config", NULL};

/* clang-format off */
static const struct option_row {
	const char *name;
	char letter;
	const char *argument;
	enum option_type type;
	size_t offset;
	unsigned subcommands;
	int most; /* of a count */
	const char *help;
} rows[] = {
	{"map", 'm', "FILE", OPTION_WORDS, AT(files.maps), FOR_ALL, 0, "the map; repeat it for tiles that adjoin"},
	{"config", 'c', "FILE|NAME", OPTION_WORDS, AT(files.configs), FOR_ALL, 0, "a YAML file of settings, or a scenario"},
	{"set", 's', "KEY=VALUE", OPTION_WORDS, AT(assignments), FOR_ALL, 0, "one setting, its value as YAML; repeatable"},
	{"plan", 'p', "FILE", OPTION_WORD, AT(files.plan), FOR_ALL, 0, "open a saved plan, with its map and settings"},
	{"resume", 0, NULL, OPTION_RESUME, AT(launch.resume), FOR_ALL, 0, "open unsaved work: the last, or =N of =list"},
	{"output", 'o', "FILE", OPTION_WORDS, AT(outputs), FOR(ROUTE) | FOR(FIELD) | FOR(MATRIX) | FOR(FIRST), 0,
	 "write a file, as its extension says; repeatable"},
	{"json", 0, NULL, OPTION_FLAG, AT(json), FOR(ROUTE) | FOR(FIELD) | FOR(BATCH) | FOR(FIRST) | FOR(RUN) | FOR(SERVE), 0,
	 "JSON in place of the table"},
	{"points", 0, "FILE", OPTION_WORDS, AT(files.points),
	 FOR(PLANNER) | FOR(ROUTE) | FOR(FIELD) | FOR(MATRIX) | FOR(FIRST) | FOR(RENDER), 0, "points from GPX, GeoJSON, CSV or the like"},
	{"alternatives", 'n', "N", OPTION_COUNT, AT(alternatives), FOR(ROUTE), LIMIT_ALTERNATIVES,
	 "route: compare up to N distinct routes"},
	{"reorder", 0, NULL, OPTION_FLAG, AT(reorder), FOR(ROUTE), 0, "route: visit the points in the best order"},
	{"keep-end", 0, NULL, OPTION_FLAG, AT(keep_end), FOR(ROUTE), 0, "route: keep the last point last"},
	{"round-trip", 0, NULL, OPTION_FLAG, AT(round_trip), FOR(ROUTE), 0, "route: come back to the first point"},
	{"sweep", 0, NULL, OPTION_FLAG, AT(sweep), FOR(ROUTE), 0, "route: cost against the time of departure"},
	{"allow-blocked", 0, NULL, OPTION_FLAG, AT(allow_blocked), FOR(ROUTE), 0,
	 "route: with no way, cross the least blocked ground"},
	{"corridor", 0, "FILE", OPTION_WORD, AT(corridor), FOR(ROUTE), 0, "route: how much dearer it is by way of each cell"},
	{"snap", 0, NULL, OPTION_FLAG, AT(snap), FOR(ROUTE) | FOR(FIELD) | FOR(BATCH) | FOR(MATRIX) | FOR(FIRST) | FOR(RENDER), 0,
	 "move a blocked point to the nearest open cell"},
	{"to", 0, NULL, OPTION_FLAG, AT(to), FOR(FIELD), 0, "field: cost to the points, not from them"},
	{"nearest", 0, "FILE", OPTION_WORD, AT(nearest), FOR(FIELD), 0, "field: which point is nearest, counted from 0"},
	{"directions", 0, "FILE", OPTION_WORD, AT(directions), FOR(FIELD), 0, "field: the next step there, 0 to 7 from north"},
	{"bands", 0, "1h,2h", OPTION_WORD, AT(bands), FOR(FIELD), 0, "field: polygons of all that is so near in time"},
	{"network", 0, "KIND", OPTION_WORD, AT(network), FOR(MATRIX), 0, "matrix: all, tree or nearest:K, for -o and --density"},
	{"density", 0, "FILE", OPTION_WORD, AT(density), FOR(MATRIX), 0, "matrix: how many routes cross each cell"},
	{"cells", 0, NULL, OPTION_FLAG, AT(cells), FOR(BATCH), 0, "batch: give each route's cells too"},
	{"size", 0, "80x24", OPTION_SIZE, AT(columns), FOR(RENDER) | FOR(PLANNER), 0, "render: columns and rows"},
	{"jobs", 'j', "N", OPTION_COUNT, AT(launch.threads), FOR_ALL, LIMIT_THREADS, "threads; all cores by default"},
	{"help", 'h', NULL, OPTION_FLAG, AT(help), FOR_ALL, 0, "this help"},
	{"version", 0, NULL, OPTION_FLAG, AT(version), FOR_ALL, 0, "the version, and what it was built with"},
};
/* clang-format on */

enum { FIRST_LONG = 256, LARGEST_FRAME = 2000 };

_Static_assert(COUNT_OF(rows) <= sizeof(unsigned) * CHAR_BIT, "each needs a bit");

static bool
take_count(const char **text, int most, int *count)
{
	char *end;
	const long number = strtol(*text, &end, 10);

	*count = (int)clamp((double)number, 0, most);
	*text = end;
	return number >= 1 && number <= most;
}

static int
apply(struct options *options, const struct option_row *row, const char *argument,
      struct error *err)
{
	void *member = (char *)options + row->offset;
	const char *rest = argument;

	switch (row->type) {
	case OPTION_FLAG:
		*(bool *)member = true;
		break;
	case OPTION_WORD:
		*(const char **)member = argument;
		break;
	case OPTION_WORDS:
		ARRAY_PUSH(*(word_array *)member, argument);
		break;
	case OPTION_COUNT:
		if (!take_count(&rest, row->most, member) || *rest != '\0')
			return error_set(err,
					 "--%s takes a whole number from 1 to "
					 "%d, not \"%s\"",
					 row->name, row->most, argument);
		break;
	case OPTION_RESUME:
		options->launch.resume = RESUME_NEWEST;
		options->list_unsaved = argument != NULL && text_same(argument, "list");
		if (argument != NULL && !options->list_unsaved &&
		    (!take_count(&rest, INT_MAX, member) || *rest != '\0'))
			return error_set(
				err, "--resume takes list, or a number from that list; not \"%s\"",
				argument);
		break;
	case OPTION_SIZE:
		if (!take_count(&rest, LARGEST_FRAME, &options->columns) || *rest++ != 'x' ||
		    !take_count(&rest, LARGEST_FRAME, &options->rows) || *rest != '\0')
			return error_set(err,
					 "--size takes columns and rows, up to "
					 "%d, as in 80x24; not \"%s\"",
					 LARGEST_FRAME, argument);
		break;
	}
	return 0;
}

static int
unknown_option(int code, const char *word, struct error *err)
{
	struct spelling spelling = {.typed = word + strspn(word, "-")};

	if (code == ':')
		return error_set(err, "%s needs a value after it", word);
	if (optopt >= '0' && optopt <= '9')
		return error_set(err, "a point that begins with a minus looks like "
				      "an option; put geo: or xy: before it");
	if (optopt > 0 && optopt < FIRST_LONG)
		return error_set(err, "there is no option -%c; see fellway --help", optopt);
	for (size_t i = 0; i < COUNT_OF(rows); i++)
		spelling_consider(&spelling, rows[i].name);
	return error_set(err, "there is no option %s; the nearest is --%s", word, spelling.nearest);
}

/* Sets a bit in *used for each row that was. */
static int
read_words(struct options *options, int count, char **words, unsigned *used, struct error *err)
{
	struct option longs[COUNT_OF(rows) + 1] = {{0}};
	/* The - keeps arguments in order, whatever POSIXLY_CORRECT says. */
	char shorts[2 * COUNT_OF(rows) + 3] = "-:";
	int code;

	for (size_t i = 0, next = strlen(shorts); i < COUNT_OF(rows); i++) {
		longs[i] = (struct option){rows[i].name,
					   rows[i].type == OPTION_RESUME ? optional_argument
									 : rows[i].argument != NULL,
					   NULL, FIRST_LONG + (int)i};
		if (rows[i].letter != 0)
			shorts[next++] = rows[i].letter;
		if (rows[i].letter != 0 && rows[i].argument != NULL)
			shorts[next++] = ':';
	}
	optind = 0;
	while ((code = getopt_long(count, words, shorts, longs, NULL)) != -1) {
		size_t i = 0;

		while (i < COUNT_OF(rows) && code != rows[i].letter && code != FIRST_LONG + (int)i)
			i++;
		if (code == 1)
			ARRAY_PUSH(options->arguments, optarg);
		else if (i == COUNT_OF(rows))
			return unknown_option(code, words[optind - 1], err);
		else if (apply(options, &rows[i], optarg, err) < 0)
			return -1;
		*used |= code != 1 ? 1U << i : 0;
	}
	for (; optind < count; optind++)
		ARRAY_PUSH(options->arguments, words[optind]);
	return 0;
}

/* A first word that is no file, before others, was probably meant as a subcommand. */
static int
check_first_word(const struct options *options, struct error *err)
{
	struct spelling spelling = {.typed = options->arguments.at[0]};

	if (access(spelling.typed, F_OK) == 0 || strpbrk(spelling.typed, "./") != NULL)
		return 0;
	for (int i = SUB_ROUTE; i < SUB_COUNT; i++)
		spelling_consider(&spelling, subcommands[i]);
	return error_set(
		err, "\"%s\" is not a command (the nearest is %s), nor a file; see fellway --help",
		spelling.typed, spelling.nearest);
}

/* Gives each of the arguments to the option that it belongs with. */
static int
sort_files(struct options *options, struct error *err)
{
	EACH (word, options->arguments)
		if (named_files_add(&options->files, *word, err) < 0)
			return -1;
	options->arguments.count = 0;
	return 0;
}

enum content
options_content(const struct options *options, const char *path)
{
	if (options->subcommand == SUB_FIELD)
		return options->bands != NULL && format_holds(path, CONTENT_BANDS) ? CONTENT_BANDS
										   : CONTENT_RASTER;
	return options->subcommand == SUB_MATRIX ? CONTENT_NETWORK : CONTENT_ROUTES;
}

static int
check_apart(const struct options *options, word_list rasters, struct error *err)
{
	for (size_t i = 0; i < rasters.count; i++) {
		const char *path = rasters.at[i];
		bool twice = false;

		for (size_t j = 0; j < i + options->outputs.count && path != NULL; j++) {
			const char *other = j < i ? rasters.at[j] : options->outputs.at[j - i];

			twice |= other != NULL &&
				 (strcmp(path, other) == 0 || same_file(path, other));
		}
		if (twice)
			return error_set(err, "%s is named for two outputs; give each its own file",
					 path);
	}
	return 0;
}

/* Before any long search. */
static int
check_outputs(const struct options *options, struct error *err)
{
	const char *const rasters[] = {options->nearest, options->directions, options->corridor,
				       options->density};
	bool has_bands = false;

	EACH (path, options->outputs) {
		const enum content content = options_content(options, *path);

		has_bands |= content == CONTENT_BANDS;
		if (format_check(*path, content, err) == 0)
			continue;
		if (content == CONTENT_RASTER && format_holds(*path, CONTENT_BANDS))
			error_append(err, "; or for polygons, add --bands 1h,2h");
		return -1;
	}
	for (size_t i = 0; i < COUNT_OF(rasters); i++)
		if (rasters[i] != NULL && format_check(rasters[i], CONTENT_RASTER, err) < 0)
			return -1;
	if (options->bands != NULL && !has_bands)
		return error_set(err, "--bands needs a file for its polygons, such as -o "
				      "rings.geojson or -o rings.gpkg");
	if (options->network != NULL && options->outputs.count == 0 && options->density == NULL)
		return error_set(
			err, "--network needs somewhere to write; add -o FILE or --density FILE");
	return check_apart(options, (word_list){rasters, COUNT_OF(rasters)}, err);
}

static int
check(struct options *options, unsigned used, struct error *err)
{
	const bool takes_files = options->subcommand == SUB_PLANNER ||
				 options->subcommand >= SUB_INFO;

	for (size_t i = 0; i < COUNT_OF(rows); i++)
		if ((used >> i & 1) != 0 && (rows[i].subcommands >> options->subcommand & 1) == 0)
			return error_set(err, "--%s does nothing for %s; see fellway --help",
					 rows[i].name,
					 options->subcommand == SUB_PLANNER
						 ? "the planner"
						 : subcommands[options->subcommand]);
	if (options->subcommand == SUB_PLANNER && options->arguments.count > 1 &&
	    check_first_word(options, err) < 0)
		return -1;
	if (takes_files && sort_files(options, err) < 0)
		return -1;
	if ((options->keep_end && options->round_trip) ||
	    (options->launch.resume != 0 && options->files.plan != NULL))
		return error_set(err, "%s cannot go together; choose one",
				 options->keep_end ? "--keep-end and --round-trip"
						   : "--resume and --plan");
	if (options->sweep && (options->outputs.count > 0 || options->alternatives > 1 ||
			       options->allow_blocked || options->corridor != NULL))
		return error_set(err, "--sweep finds a time, not routes; leave "
				      "out -o, -n, --corridor and --allow-blocked");
	return check_outputs(options, err);
}

int
options_parse(struct options *options, int count, char **words, struct error *err)
{
	word_array *arguments = &options->arguments;
	unsigned used = 0;

	*options = (struct options){.launch.threads = work_cores(), .columns = 80, .rows = 24};
	if (read_words(options, count, words, &used, err) < 0)
		return -1;
	options->help |= arguments->count > 0 && strcmp(arguments->at[0], "help") == 0;
	if (arguments->count > 0 && word_index(subcommands, arguments->at[0]) > 0) {
		options->subcommand = (enum subcommand)word_index(subcommands, arguments->at[0]);
		memmove(arguments->at, arguments->at + 1,
			--arguments->count * sizeof(*arguments->at));
	}
	if (!options->help && !options->version && check(options, used, err) < 0)
		return -1;
	named_files_launch(&options->files, &options->launch);
	options->launch.assignments = (word_list){options->assignments.at,
						  options->assignments.count};
	return 0;
}

void
options_release(struct options *options)
{
	named_files_release(&options->files);
	free(options->assignments.at);
	free(options->outputs.at);

	free(options->arguments.at);
}

void
options_help(struct text *out)
{
	struct text scenarios = {0};

	text_add(out,
		 "Fellway plans routes across terrain, in the terminal.\n\n"
		 "  fellway [OPTIONS] [FILE...]                the interactive "
		 "planner\n"
		 "  fellway route  [OPTIONS] POINT POINT...    a route through "
		 "the points\n"
		 "  fellway field  [OPTIONS] POINT... -o FILE  cost from the "
		 "nearest POINT to all\n"
		 "  fellway batch  [OPTIONS] FILE|-            many queries, "
		 "one JSON line each\n"
		 "  fellway matrix [OPTIONS] POINT...          costs between "
		 "all pairs, as CSV\n"
		 "  fellway first  [OPTIONS] POINT START...    who gets there first\n"
		 "  fellway run    [OPTIONS] SCRIPT|-          the planner's : "
		 "commands\n"
		 "  fellway serve  [OPTIONS]                   the same, answered in JSON lines\n"
		 "  fellway render [OPTIONS] [POINT...]        one frame as "
		 "text\n"
		 "  fellway info   [OPTIONS]                   the map, and "
		 "what was assumed\n"
		 "  fellway config [OPTIONS]                   every setting "
		 "in force, as YAML\n\n"
		 "Options:\n");
	for (const struct option_row *row = rows; row < rows + COUNT_OF(rows); row++)
		text_add(out, "  %-4s%-21s %s\n",
			 row->letter != 0 ? label_format("-%c,", row->letter).text : "",
			 label_format("--%s %s", row->name,
				      row->argument != NULL ? row->argument : "")
				 .text,
			 row->help);
	config_list_scenarios(&scenarios);
	text_add(out,
		 "\nA POINT is COLUMN,ROW or xy:X,Y or geo:LATITUDE,LONGITUDE, UTM, MGRS or a\n"
		 "place's name; add @1 for level 1. A START is a point, then any mode and time.\n"
		 "The scenarios are %s.\n\n"
		 "Examples:\n"
		 "  fellway valley.tif\n"
		 "  fellway route -m valley.tif geo:42.507,1.521 "
		 "geo:42.556,1.533 -o walk.gpx\n"
		 "  fellway route -c convoy -n 3 depot outpost\n"
		 "  fellway field -m valley.tif -s cost.model=tobler 300,400 "
		 "-o seconds.tif\n\n"
		 "It exits with 0 when done, 1 when there is no route, and 2 "
		 "on bad input.\n",
		 text_string(&scenarios));
	text_free(&scenarios);
}
