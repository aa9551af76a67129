/* pager.c - a text to scroll through, and to search. */
#include <ctype.h>
#include <stdio.h>

#include "screens/screens.h"

struct pager {
	const char *title;
	struct text text;
	char sought[LIMIT_NAME];
	int top; /* the first row shown */
	size_t match; /* the offset of the line that was last found */
	bool seeking; /* that line has yet to be scrolled to */
};

/* The start of the first line, from an offset on, that holds what is sought; or SIZE_MAX. */
static size_t
find_line(const struct pager *pager, size_t from)
{
	const char *text = text_string(&pager->text), *line = text + from;

	for (const char *at = line; *at != '\0'; at++) {
		if (text_starts(at, pager->sought))
			return (size_t)(line - text);
		line = *at == '\n' ? at + 1 : line;
	}
	return SIZE_MAX;
}

/* It goes round from the end to the start. */
static int
find(struct pager *pager, const char *sought, bool again, struct error *err)
{
	const char *rest = text_string(&pager->text) + (again ? pager->match : 0),
		   *end = strchr(rest, '\n');
	size_t found;

	snprintf(pager->sought, sizeof(pager->sought), "%.*s", CLIPPED(sought, LIMIT_NAME - 1));
	found = again && end != NULL ? find_line(pager, (size_t)(end + 1 - pager->text.at))
				     : SIZE_MAX;
	if (found == SIZE_MAX && (found = find_line(pager, 0)) == SIZE_MAX)
		return error_set(err, "\"%s\" is not in this text", pager->sought);
	pager->match = found;
	pager->seeking = true;
	return 0;
}

static int
act(struct call *call, void *state, enum list_action action, int by)
{
	struct pager *pager = state;

	if (action == LIST_APPLY)
		screens_close(call->planner, call->planner->screens.count - 1);
	if (action == LIST_FIND)
		return find(pager, call->planner->sought, by != 0, call->err);
	if (action == LIST_SELECT)
		pager->top = int_max(0, pager->top + by);
	return 0;
}

static void
close_pager(struct planner *planner, void *state)
{
	(void)planner;
	text_free(&((struct pager *)state)->text);
}

static void
highlight(struct pane pane, const char *sought)
{
	const int length = (int)strlen(sought);

	for (int y = 0; length > 0 && y < pane.height; y++) {
		struct glyph *row = pane.canvas->glyphs +
				    (ptrdiff_t)(pane.y + y) * pane.canvas->width + pane.x;

		for (int x = 0, same; x + length <= pane.width; x++) {
			for (same = 0; same < length && row[x + same].character < 0x80 &&
				       tolower((int)row[x + same].character) ==
					       tolower((unsigned char)sought[same]);)
				same++;
			for (int i = 0; same == length && i < length; i++)
				row[x + i].style = style_of(ROLE_SELECTED, pane.canvas);
		}
	}
}

/* Only now is its width known, and so how far it can scroll. */
static void
draw(struct pane pane, const struct planner *planner, void *state)
{
	struct pager *pager = state;
	const struct pane measure = pane_part(pane, 1, 0, pane.width - 1, 0);
	const char *text = text_string(&pager->text);
	const int rows = pane_wrap(measure, 0, ROLE_PLAIN, text);

	(void)planner;
	if (pager->seeking)
		pager->top = rows - pane_wrap(measure, 0, ROLE_PLAIN, text + pager->match) -
			     pane.height / 4;
	pager->seeking = false;
	pager->top = int_clamp(pager->top, 0, rows - pane.height);
	pane_wrap(pane_part(pane, 1, 0, pane.width - 1, pane.height), -pager->top, ROLE_PLAIN,
		  text);
	highlight(pane, pager->sought);
}

const struct screen pager_screen = {
	.keymap = KEYMAP_TEXT,
	.hints = "next+previous:scroll, next-page:page, find:find, find-next:next, prompt:command, "
		 "back:back",
	.covers = true,
	.act = act,
	.close = close_pager,
	.draw = draw,
};

const char *
pager_title(const void *state)
{
	return ((const struct pager *)state)->title;
}

void
planner_show_text(struct planner *planner, const char *title, struct text *text, const char *sought)
{
	struct pager *pager;
	struct error absent;

	if (planner->out != NULL) {
		text_add_bytes(planner->out, text->at, text->count);
		planner->out_is_json = strcmp(title, "JSON") == 0;
		text_free(text);
		return;
	}
	pager = memory_copy(&(struct pager){.title = title, .text = *text}, 1, sizeof(*pager));
	if (sought != NULL)
		find(pager, sought, false, &absent);
	screen_open(planner, &pager_screen, pager);
}
