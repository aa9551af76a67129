/* complete.c - what Tab offers at the prompt, going by a command's usage. */
#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/path.h"
#include "planner/call.h"

struct completion {
	struct arena arena;
	const char *typed;
	ARRAY(const char *) matches;
};

static void
add_match(struct completion *completion, const char *word)
{
	EACH (earlier, completion->matches)
		if (strcmp(*earlier, word) == 0)
			return;
	ARRAY_PUSH(completion->matches, arena_text(&completion->arena, word));
}

static void
offer(struct completion *completion, const char *word)
{
	if (text_starts(word, completion->typed) && text_is_plain(word))
		add_match(completion, word);
}

/* Whatever their case and accents; but not all of them, before a letter is typed. */
static void
offer_mapped_places(struct completion *completion, const struct atlas *atlas)
{
	enum { MOST = 500 };
	struct text key = {0};

	text_fold(completion->typed, &key);
	EACH (place, atlas->places)
		if (key.count > 0 && !place->alias && completion->matches.count < MOST &&
		    strncmp(place->key, key.at, key.count) == 0)
			add_match(completion, place->name);
	text_free(&key);
}

static void
offer_words(struct completion *completion, const char *const *words)
{
	for (; words != NULL && *words != NULL; words++)
		offer(completion, *words);
}

/* One group at a time, so that the list stays short. */
static void
offer_key(void *context, const char *key, const struct setting *row)
{
	struct completion *completion = context;
	const char *dot = text_starts(key, completion->typed)
				  ? strchr(key + strlen(completion->typed), '.')
				  : NULL;

	if (dot != NULL)
		offer(completion,
		      arena_format(&completion->arena, "%.*s", (int)(dot + 1 - key), key));
	else
		offer(completion, row->shape == SHAPE_NAMED
					  ? arena_format(&completion->arena, "%s.", key)
					  : key);
}

static void
offer_files(struct completion *completion)
{
	const char *typed = completion->typed;
	const char *folder = arena_format(&completion->arena, "%.*s",
					  (int)(path_name(typed) - typed), typed);
	DIR *listing = opendir(path_resolve(&completion->arena, NULL,
					    arena_format(&completion->arena, "%s.", folder)));

	for (const struct dirent *entry; listing != NULL && (entry = readdir(listing)) != NULL;) {
		struct stat status;
		const bool is_folder = fstatat(dirfd(listing), entry->d_name, &status, 0) == 0 &&
				       S_ISDIR(status.st_mode);

		if (entry->d_name[0] != '.')
			offer(completion, arena_format(&completion->arena, "%s%s%s", folder,
						       entry->d_name, is_folder ? "/" : ""));
	}
	if (listing != NULL)
		closedir(listing);
}

static void
offer_value(struct completion *completion, const struct settings *settings, const char *key)
{
	const struct setting *row = schema_find(&settings_schema, key);

	if (row == NULL)
		return;
	if (row->type == SETTING_RECORD)
		row = row->record->rows;
	offer_words(completion, row->type == SETTING_FLAG
					? (const char *const[]){"true", "false", NULL}
					: row->words);
	if (row->type == SETTING_PATH)
		offer_files(completion);
	for (size_t i = 0; text_same(key, "mode") && i < settings->define.modes.count; i++)
		offer(completion, settings->define.modes.at[i].entry.name);
	for (size_t i = 0; text_same(key, "traits") && i < settings->define.traits.count; i++)
		offer(completion, settings->define.traits.at[i].entry.name);
}

static void
offer_names(struct completion *completion, const struct planner *planner, const char *kind)
{
	const struct document *document = &planner->session.document;
	const bool point = text_contains(kind, "POINT") && !text_contains(kind, "WAYPOINT");

	for (size_t i = 0;
	     text_contains(kind, "POINT") && i < document_plan(document)->waypoints.count; i++)
		offer(completion, document_plan(document)->waypoints.at[i].name);
	for (size_t i = 0; point && i < planner_world(planner)->features.places.count; i++)
		offer(completion, planner_world(planner)->features.places.at[i].name);
	for (size_t i = 0; strstr(kind, "UNIT") != NULL && i < document->units.count; i++)
		offer(completion, document->units.at[i].name);
	for (size_t i = 0; strstr(kind, "PLAN") != NULL && i < document->plans.count; i++)
		offer(completion, document->plans.at[i].name);
	if (point)
		offer_mapped_places(completion, &map_gazetteer(planner->session.map).source->atlas);
	if (strstr(kind, "MODE") != NULL)
		offer_value(completion, document->settings, "mode");
}

/* kind is a word of a usage, such as POINT, [FILE] or plan|units. */
static void
offer_argument(struct completion *completion, const struct planner *planner, char *kind,
	       const char *before)
{
	char *rest;

	offer_names(completion, planner, kind);
	if (strstr(kind, "FILE") != NULL)
		offer_files(completion);
	for (const struct command *command = planner->repertoire->commands;
	     strstr(kind, "TOPIC") != NULL && command->name != NULL; command++)
		offer(completion, command->name);
	if (strstr(kind, "KEY") != NULL || strstr(kind, "TOPIC") != NULL)
		schema_visit(&settings_schema, offer_key, completion);
	if (strstr(kind, "VALUE") != NULL)
		offer_value(completion, planner->session.document.settings, before);
	if (strstr(kind, "OVERLAY") != NULL) {
		const char *names[OVERLAY_COUNT + 1];

		overlay_list(planner->session.document.settings, names);
		offer_words(completion, names);
	}
	if (strstr(kind, "CHANNEL") != NULL)
		offer_words(completion, channel_names);
	for (const char *word = strtok_r(kind, "[]|", &rest); word != NULL;
	     word = strtok_r(NULL, "[]|", &rest))
		if (*word >= 'a' && *word <= 'z')
			offer(completion, word);
}

static void
gather(struct completion *completion, const struct planner *planner, char *earlier)
{
	char *name = text_take_word(&earlier), *usage, *kind;
	const struct command *command;
	const char *before = "";
	struct error unknown;

	for (command = planner->repertoire->commands; name == NULL && command->name != NULL;
	     command++)
		offer(completion, command->name);
	if (name == NULL)
		return;
	name[strcspn(name, "!")] = '\0';
	command = command_named(planner->repertoire->commands, name, &unknown);
	if (command == NULL)
		return;
	usage = arena_text(&completion->arena, command->usage);
	kind = text_take_word(&usage);
	for (const char *word; kind != NULL && (word = text_take_word(&earlier)) != NULL;
	     before = word)
		kind = text_ends(kind, "...") ? kind : text_take_word(&usage);
	if (kind != NULL && text_ends(kind, "...") && strstr(usage, "CHANNEL") != NULL)
		kind = arena_text(&completion->arena, "POINT|block|CHANNEL");
	if (kind != NULL)
		offer_argument(completion, planner, kind, before);
}

static int
compare_words(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void
apply(struct completion *completion, struct prompt *prompt, size_t start)
{
	const char *first = completion->matches.at[0];
	size_t shared = strlen(first);

	EACH (match, completion->matches)
		while (shared > 0 &&
		       (strncmp(*match, first, shared) != 0 || (first[shared] & 0xc0) == 0x80))
			shared--;
	if (completion->matches.count == 1 && !text_ends(first, ".") && !text_ends(first, "/"))
		prompt_replace(prompt, start, as_word(&completion->arena, first));
	else if (shared >= strlen(completion->typed))
		prompt_replace(prompt, start,
			       arena_format(&completion->arena, "%s%.*s",
					    memchr(first, ' ', shared) != NULL ? "\"" : "",
					    (int)shared, first));
	qsort(completion->matches.at, completion->matches.count, sizeof(*completion->matches.at),
	      compare_words);
	for (size_t i = 0; completion->matches.count > 1 && i < completion->matches.count; i++)
		text_add(&prompt->choices, "%s  ", completion->matches.at[i]);
}

void
command_complete(struct planner *planner)
{
	struct prompt *prompt = &planner->prompt;
	const char *line = text_string(&prompt->line);
	struct completion completion = {0};
	size_t start = 0, quoted;
	bool in_quotes = false;

	for (size_t i = 0; i < prompt->caret; i++) {
		in_quotes = line[i] == '"' ? i == start : in_quotes;
		start = line[i] == ' ' && !in_quotes ? i + 1 : start;
	}
	quoted = in_quotes;
	completion.typed = arena_format(&completion.arena, "%.*s",
					(int)(prompt->caret - start - quoted),
					line + start + quoted);
	gather(&completion, planner, arena_format(&completion.arena, "%.*s", (int)start, line));
	if (completion.matches.count > 0)
		apply(&completion, prompt, start);
	free(completion.matches.at);
	arena_free(&completion.arena);
}
