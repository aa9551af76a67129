#include "stress/phrases.h"

#include "base/random.h"
#include "commands/table.h"
#include "planner/command.h"

/* In these, | parts the choices, and a word in capitals is filled in. */
/* clang-format off */
static const char settings[] =
	"cost.model hiking|cost.model tobler|cost.model terrain|cost.model distance|cost.model risk|"
	"cost.model friction|cost.max_slope 5deg|cost.weights.base 0|cost.weights.water 1e9|"
	"bias.height.mul 0|traits [cautious, overconfident]|skills.navigation N|skills null|"
	"grid.shape hex|grid.shape square|grid {shape: hex, hex_radius: 3cells}|grid.size 2|"
	"grid.size 11|grid.size full|grid.neighbours 4|grid.neighbours 16|grid.neighbours any|grid.corners always|"
	"range.radius RADIUS|range.radius none|travel.radius RADIUS|travel.follow 2|mode MODE|"
	"search.method regions|search.method astar|search.method dijkstra|search.method auto|"
	"journey.depart TIME|journey.speed optimal|journey.speed dynamic|journey.day_night true|"
	"journey.max_wait 0h|journey.windows [{at: 'POINT', from: 'TIME', until: 'TIME'}]|"
	"weather.storm true|weather.cyclone true|weather null|risk.weight 0|zones []|"
	"roads.only true|roads.only false|roads.factor 0.01|roads.lines [['POINT', 'POINT']]|"
	"links [{from: 'POINT', to: 'POINT', cost: N}]|places.well 'POINT'|places null|"
	"knowledge.known [{centre: 'POINT', radius: RADIUS}]|map.window ['POINT', 'POINT']|"
	"map.window null|map {generate: {seed: N, size: [40, 24]}}|map {generate: {size: [1, 1]}}|"
	"map.file builtin:town.txt|map.file builtin:facility-1.txt|map.file missing.txt|"
	"map.file builtin:skirmish.tmx|range.budget N|range.budget 20min|range.turns true|"
	"cost.terms.own 'row + knowledge + blocked'|cost.terms.own.weight N|cost.terms null|"
	"cost.terms.eye {seen_from: 'POINT', range: RADIUS}|define.modes.foot.size 2|"
	"define.modes.ghost.tiles {T: blocked, mud: 1, '~': 3}|"
	"journey.stays [{at: 'POINT', for: 2h}, {at: a, until: 'TIME'}]|view.coordinates mgrs|"
	"journey.date 2027-12-21|"
	"view.arrow_spacing 1|keys.F7 undo|no.such 1";

static const struct {
	const char *word, *choices;
} fillings[] = {
	{"NAME", "a|b|well|start|you|scout|Åsa|峠|\"two words\"|3,4"},
	{"PLAN", "main|other|third"},
	{"MODE", "foot|ship|amphibious|ghost|vehicle"},
	{"N", "0|1|2|3|5|40"},
	{"TIME", "00:00|07:59|10:30|19:45|23:59"},
	{"RADIUS", "1cells|4cells|30cells|20m|5km"},
	{"CHANNEL", "animals|cold|heat|thirst|humans"},
	{"EFFECT", "block|CHANNEL 0.5|CHANNEL -1|block TIME TIME|CHANNEL 1 TIME TIME daily"},
	{"FILE", "plan.yaml|out.gpx|out.geojson|out.csv|out.kml|out.txt|out.shp|miniature.yaml"},
	{"TEXT", "a|o|lane|set|nowhere"},
	{"OVERLAY", "none|cost|risk|regions|corridor|slope|flow|own|eye"},
	{"SETTING", settings},
};

/* For the commands whose usage will not do as it stands. */
static const struct {
	const char *name, *choices;
} arguments[] = {
	{"set", "SETTING"},
	{"order", "UNIT POINT|all POINT"},
	{"zone", "rectangle POINT POINT EFFECT|polygon POINT POINT POINT EFFECT"},
	{"circle", "POINT POINT EFFECT|POINT RADIUS EFFECT"},
	{"override", "POINT CHANNEL 1|POINT CHANNEL 0.2|POINT CHANNEL reset"},
	{"stay", "WAYPOINT TIME|WAYPOINT 20min|WAYPOINT none"},
	{"bands", "10s,1h FILE"},
	{"network", "all FILE|tree FILE|nearest:2 out.tif"},
	{"first", "POINT|POINT UNIT TIME POINT MODE"},
	{"reorder", "|keep-end|round-trip"},
	{"print", "plan|units|track"},
};
/* clang-format on */

struct speaker {
	const struct planner *planner;
	uint32_t *seed;
	struct text *line;
};

static bool
one_in(uint32_t *seed, int odds)
{
	return random_below(seed, odds) == 0;
}

/* One of the parts of text, and its length. */
static const char *
pick(uint32_t *seed, const char *text, const char *separator, size_t *length)
{
	const char *chosen = text;

	for (int seen = 2; (text = strstr(text, separator)) != NULL; seen++) {
		text++;
		if (one_in(seed, seen))
			chosen = text;
	}
	*length = strcspn(chosen, separator);
	return chosen;
}

static const struct command *
pick_command(uint32_t *seed)
{
	int count = 0;

	while (commands[count].name != NULL)
		count++;
	return &commands[random_below(seed, count)];
}

key_code
phrase_key(const struct planner *planner, uint32_t *seed)
{
	static const key_code editing[] = {PRESS_TAB,  PRESS_TAB,	PRESS_ENTER,  PRESS_ENTER,
					   PRESS_UP,   PRESS_DOWN,	PRESS_LEFT,   PRESS_RIGHT,
					   PRESS_HOME, PRESS_BACKSPACE, PRESS_DELETE, PRESS_ESCAPE,
					   U'峠',      CONTROL('w')};
	const struct command *command;
	const char *name;
	size_t length;

	if (one_in(seed, 8))
		return one_in(seed, 5) ? PRESS_LEFT + random_below(seed, PRESS_LIMIT - PRESS_LEFT)
				       : 1 + random_below(seed, 0x7f);
	if (planner->prompt.open)
		return editing[random_below(seed, COUNT_OF(editing))];
	do
		command = pick_command(seed);
	while ((command->screens >> planner_screen(planner)->keymap & 1) == 0);
	name = pick(seed, command->keys, " ", &length);
	return key_parse(label_format("%.*s", (int)length, name).text);
}

/* Now and then it is just off the map. */
static void
say_point(const struct speaker *speaker)
{
	const struct box box = box_grow(planner_bounds(speaker->planner), one_in(speaker->seed, 8));
	const int x = box.x0 + random_below(speaker->seed, box.x1 - box.x0);
	const int y = box.y0 + random_below(speaker->seed, box.y1 - box.y0);

	text_add(speaker->line, "%d,%d", x, y);
	if (one_in(speaker->seed, 3))
		text_add(speaker->line, "@%d",
			 random_below(speaker->seed,
				      map_gazetteer(speaker->planner->session.map).source->levels));
}

static void say_one_of(const struct speaker *speaker, const char *choices);

static void
say_filling(const struct speaker *speaker, const char *word)
{
	const struct document *document = &speaker->planner->session.document;
	const struct plan *plan = document_plan(document);
	const uint32_t any = random_next(speaker->seed);

	if (strcmp(word, "POINT") == 0)
		say_point(speaker);
	if (strcmp(word, "WAYPOINT") == 0)
		text_add(speaker->line, "%s", plan->waypoints.at[any % plan->waypoints.count].name);
	if (strcmp(word, "UNIT") == 0)
		text_add(speaker->line, "%s", document->units.at[any % document->units.count].name);
	for (size_t i = 0; i < COUNT_OF(fillings); i++)
		if (strcmp(word, fillings[i].word) == 0)
			say_one_of(speaker, fillings[i].choices);
}

static size_t
capitals(const char *text)
{
	return strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
}

static void
say_one_of(const struct speaker *speaker, const char *choices)
{
	size_t length;
	const char *at = pick(speaker->seed, choices, "|", &length), *end = at + length;

	while (at < end) {
		/* F7 is a key. */
		const size_t word = *at == 'F' && capitals(at) == 1 ? 0 : capitals(at);

		if (word > 0)
			say_filling(speaker, label_format("%.*s", (int)word, at).text);
		else
			text_add_bytes(speaker->line, at, 1);
		at += word > 0 ? word : 1;
	}
}

/* Follows a usage such as "NAME POINT... [MODE]". */
static void
say_usage(const struct speaker *speaker, const char *usage)
{
	while (*usage != '\0') {
		const bool optional = *usage == '[';
		const char *word = usage + optional;
		const size_t length = capitals(word);
		int times = random_below(speaker->seed, word[length] == '.' ? 3 : 1) + 1;

		if (optional && one_in(speaker->seed, 2))
			return;
		while (times-- > 0) {
			say_filling(speaker, label_format("%.*s", (int)length, word).text);
			text_add(speaker->line, " ");
		}
		usage += strcspn(usage, " ");
		usage += *usage == ' ';
	}
}

void
phrase_command(const struct planner *planner, uint32_t *seed, struct text *line)
{
	const struct speaker speaker = {planner, seed, line};
	const struct command *command;

	if (one_in(seed, 2)) {
		say_one_of(&speaker, "set SETTING|set SETTING|waypoint POINT");
		return;
	}
	do
		command = pick_command(seed);
	while (*command->usage == '\0' && !one_in(seed, 8));
	text_add(line, "%s%s ", command->name, one_in(seed, 4) ? "!" : "");
	for (size_t i = 0; i < COUNT_OF(arguments); i++) {
		if (strcmp(command->name, arguments[i].name) == 0) {
			say_one_of(&speaker, arguments[i].choices);
			return;
		}
	}
	say_usage(&speaker, command->usage);
}
