/*
 * screen.c - the planner's screen after some keys, as text, for the manual.
 *
 *	screen [OPTIONS] -- KEY|:COMMAND...
 *
 * With PHOTOGRAPH in its environment, it writes a PNG of that name, in colour and Unicode.
 * It fails if the planner refuses any of them, so that no page shows a mistake.
 */
#include <stdlib.h>

#include "cli/cli.h"
#include "commands/table.h"
#include "photograph.h"
#include "planner/dispatch.h"
#include "planner/life.h"
#include "planner/schedule.h"
#include "screens/frame.h"

enum { TIMEOUT_MS = 600000 };

static int
press(struct planner *planner, const char *word, struct error *err)
{
	if (word[0] == ':' && word[1] != '\0') {
		planner_key(planner, ':');
		for (word++; *word != '\0';)
			planner_key(planner, text_next(&word));
		planner_key(planner, PRESS_ENTER);
	} else if (key_parse(word) != NO_KEY) {
		planner_key(planner, key_parse(word));
	} else {
		return error_set(err, "%s is not a key", word);
	}
	return 0;
}

/* Waits for the preview, and fails if the planner has complained. */
static int
settle(struct planner *planner, struct canvas *canvas, struct error *err)
{
	frame_arrange(canvas, planner);
	planner_update(planner, TIMEOUT_MS);
	frame_arrange(canvas, planner);
	*err = planner->message;
	return planner->message_is_error && *err->text != '\0' ? -1 : 0;
}

static int
show(const struct options *options, char **keys, struct error *err)
{
	struct planner *planner = memory_new(1, sizeof(*planner));
	const char *picture = getenv("PHOTOGRAPH");
	struct canvas canvas = {.unicode = true,
				.has_blocks = picture != NULL,
				.depth = picture != NULL ? DEPTH_FULL : DEPTH_MONO};
	struct text text = {0};
	int rc = -1;

	canvas_reset(&canvas, options->columns, options->rows);
	if (session_open(&planner->session, &options->launch, err) == 0 &&
	    session_begin(&planner->session, NULL, err) == 0 &&
	    planner_start(planner, &repertoire, false, err) == 0)
		rc = settle(planner, &canvas, err);
	for (; rc == 0 && *keys != NULL; keys++)
		rc = press(planner, *keys, err) < 0 ? -1 : settle(planner, &canvas, err);
	if (rc == 0) {
		frame_draw(&canvas, planner);
		canvas_text(&canvas, &text);
		rc = picture != NULL ? photograph(&canvas, picture, err) : cli_print(&text, err);
	}
	text_free(&text);
	canvas_release(&canvas);
	planner_release(planner);
	free(planner);
	return rc;
}

int
main(int count, char **words)
{
	struct options options;
	struct error err;
	int dashes = 0, rc;

	while (dashes < count && strcmp(words[dashes], "--") != 0)
		dashes++;
	rc = options_parse(&options, dashes, words, &err);
	if (rc == 0)
		rc = show(&options, words + dashes + (dashes < count), &err);
	if (rc < 0)
		cli_note("%s", err.text);
	options_release(&options);
	return rc < 0 ? 2 : 0;
}
