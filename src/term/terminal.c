#include "term/terminal.h"

#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/work.h"

enum {
	ESCAPE_MS = 100,
	/* On a bad link the rest of an arrow key can come this long after its Escape. */
	STRAGGLER_MS = 600,
	RECEIPT_MS = 2000, /* after which frames no longer wait for one */
	/* On leaving: how long one may take from a terminal that answers, and from one that never
	   has. */
	LAST_RECEIPT_MS = 20000,
	FIRST_RECEIPT_MS = 400,
	PASTE_MS = 3000, /* of silence, after which a paste is over though its end never came */
};

#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"
#define PASTE_BEGINS 200
#define PASTE_ENDS "\033[201~"

/* The keypad, as its application mode sends it after Escape and O. */
static const char keypad_codes[] = "jklmnopqrstuvwxyXM", keypad_keys[] = "*+,-./0123456789=\r";

struct terminal {
	SCREEN *screen;
	enum depth depth;
	bool unicode, mouse, caret;
	double asked; /* when the terminal was asked for a receipt that has not come, or 0 */
	bool answers; /* one has come before */
	double escaped; /* when Escape was last read, or 0 */
	bool pasting; /* the start of a paste has just been read */
	struct text pasted;
};

static bool bracketing;

/* With brackets round what is pasted, its letters cannot be taken for keys. */
static void
bracket_pastes(bool wanted)
{
	if (wanted != bracketing) {
		fputs(wanted ? PASTE_ON : PASTE_OFF, stdout);
		fflush(stdout);
	}
	bracketing = wanted;
}

static void
restore(void)
{
	bracket_pastes(false);
	if (stdscr != NULL && !isendwin())
		endwin();
}

/* Over SSH, TERM often names a terminal that this machine has never heard of. */
static SCREEN *
open_screen(void)
{
	static const char *const common[] = {"xterm-256color", "xterm", "vt100"};
	SCREEN *screen = newterm(NULL, stdout, stdin);

	for (size_t i = 0; screen == NULL && i < COUNT_OF(common); i++)
		screen = newterm(common[i], stdout, stdin);
	return screen;
}

static enum depth
choose_depth(void)
{
	const char *refused = getenv("NO_COLOR");

	if ((refused != NULL && *refused != '\0') || !has_colors() || start_color() == ERR ||
	    use_default_colors() == ERR || COLORS < 8)
		return DEPTH_MONO;
	/* Direct-colour terminals take numbers as RGB, beyond the first eight. */
	return COLORS == 256 && COLOR_PAIRS >= 256 ? DEPTH_FULL : DEPTH_EIGHT;
}

int
terminal_open(struct terminal **out, struct error *err)
{
	const char *name = getenv("TERM"), *addressing;
	struct terminal *terminal;
	SCREEN *screen;

	/* Only the character set: numbers are the same everywhere. */
	setlocale(LC_CTYPE, "");
	/* Left over from another window, these would override the true size. */
	unsetenv("LINES");
	unsetenv("COLUMNS");
	screen = open_screen();
	addressing = screen != NULL ? tigetstr("cup") : NULL;
	if (addressing == NULL) {
		restore();
		return error_set(err,
				 "the terminal \"%s\" is unknown or cannot move its cursor; set "
				 "TERM to xterm-256color or vt100, or use fellway render",
				 name != NULL ? name : "");
	}
	atexit(restore);
	terminal = memory_new(1, sizeof(*terminal));
	*terminal = (struct terminal){.screen = screen,
				      .depth = choose_depth(),
				      .unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0,
				      .caret = true};
	cbreak();
	noecho();
	nonl();
	keypad(stdscr, TRUE);
	nodelay(stdscr, TRUE);
	typeahead(-1);
	mouseinterval(0);
	if (getenv("ESCDELAY") == NULL)
		set_escdelay(ESCAPE_MS);
	for (size_t i = 0; i < strlen(keypad_codes); i++)
		define_key((char[]){'\033', 'O', keypad_codes[i], '\0'}, keypad_keys[i]);
	bracket_pastes(true);
	/* Before anything is drawn, so that it is soon known whether it answers. */
	terminal_ask_receipt(terminal);
	*out = terminal;
	return 0;
}

/* A status report, which comes back once all that was sent before it has been shown. */
void
terminal_ask_receipt(struct terminal *terminal)
{
	if (terminal->asked > 0)
		return;
	fputs("\033[5n", stdout);
	fflush(stdout);
	terminal->asked = work_now_ms();
}

bool
terminal_is_behind(const struct terminal *terminal)
{
	return terminal->answers && terminal->asked > 0 &&
	       work_now_ms() - terminal->asked < RECEIPT_MS;
}

void
terminal_leave(struct terminal *terminal)
{
	struct pollfd line = {STDIN_FILENO, POLLIN, 0};

	/* Or a receipt that is on its way would be typed at the shell. */
	while (terminal->asked > 0 && (line.revents & ~POLLIN) == 0 &&
	       work_now_ms() - terminal->asked <
		       (terminal->answers ? LAST_RECEIPT_MS : FIRST_RECEIPT_MS))
		if (terminal_read(terminal).kind == INPUT_NONE)
			poll(&line, 1, 50);
	restore();
}

void
terminal_close(struct terminal *terminal)
{
	terminal_leave(terminal);
	delscreen(terminal->screen);
	text_free(&terminal->pasted);
	free(terminal);
}

void
terminal_fit(const struct terminal *terminal, struct canvas *canvas)
{
	canvas->depth = terminal->depth;
	canvas->unicode = terminal->unicode;
	canvas_reset(canvas, COLS, LINES);
}

void
terminal_use_mouse(struct terminal *terminal, bool wanted)
{
	if (wanted != terminal->mouse)
		mousemask(wanted ? BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED : 0, NULL);
	terminal->mouse = wanted;
}

static attr_t
attributes_of(struct style style)
{
	return ((style.emphasis & BOLD) != 0 ? A_BOLD : 0) |
	       ((style.emphasis & DIM) != 0 ? A_DIM : 0) |
	       ((style.emphasis & REVERSE) != 0 ? A_REVERSE : 0);
}

static short
pair_of(struct style style)
{
	const int pair = style.ink == COLOUR_DEFAULT && style.paper == COLOUR_DEFAULT
				 ? 0
				 : alloc_pair(style.ink, style.paper);

	return (short)int_clamp(pair, 0, INT16_MAX);
}

void
terminal_show(struct terminal *terminal, const struct canvas *canvas)
{
	cchar_t *row = memory_new((size_t)canvas->width, sizeof(*row));
	const struct glyph *glyph = canvas->glyphs;
	const bool caret = canvas->caret.x >= 0;
	struct style last = {COLOUR_DEFAULT, COLOUR_DEFAULT, 0};
	short pair = 0;

	for (int y = 0; y < canvas->height; y++) {
		int count = 0;

		for (int x = 0; x < canvas->width; x++, glyph++) {
			const wchar_t text[] = {(wchar_t)glyph->character, (wchar_t)glyph->marks[0],
						(wchar_t)glyph->marks[1], 0};

			if (glyph->style.ink != last.ink || glyph->style.paper != last.paper)
				pair = pair_of(last = glyph->style);
			if (glyph->character != 0)
				setcchar(&row[count++], text, attributes_of(glyph->style), pair,
					 NULL);
		}
		mvadd_wchnstr(y, 0, row, count);
	}
	if (caret != terminal->caret)
		curs_set(caret);
	terminal->caret = caret;
	leaveok(stdscr, !caret);
	if (caret)
		move(canvas->caret.y, canvas->caret.x);
	bracket_pastes(true);
	refresh();
	free(row);
}

static struct input
read_mouse(void)
{
	MEVENT event;

	if (getmouse(&event) != OK ||
	    (event.bstate & (BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED)) == 0)
		return (struct input){.kind = INPUT_KEY};
	return (struct input){(event.bstate & BUTTON1_PRESSED) != 0 ? INPUT_CLICK : INPUT_WHEEL,
			      .x = event.x, .y = event.y,
			      .inward = (event.bstate & BUTTON4_PRESSED) != 0};
}

static key_code
function_key(wint_t code)
{
	static const struct {
		wint_t code;
		key_code key;
	} keys[] = {
		{KEY_LEFT, PRESS_LEFT},
		{KEY_RIGHT, PRESS_RIGHT},
		{KEY_UP, PRESS_UP},
		{KEY_DOWN, PRESS_DOWN},
		{KEY_SLEFT, PRESS_SHIFT_LEFT},
		{KEY_SRIGHT, PRESS_SHIFT_RIGHT},
		{KEY_SR, PRESS_SHIFT_UP},
		{KEY_SF, PRESS_SHIFT_DOWN},
		{KEY_BTAB, PRESS_BACK_TAB},
		{KEY_HOME, PRESS_HOME},
		{KEY_END, PRESS_END},
		{KEY_PPAGE, PRESS_PAGE_UP},
		{KEY_NPAGE, PRESS_PAGE_DOWN},
		{KEY_DC, PRESS_DELETE},
		{KEY_ENTER, PRESS_ENTER},
		{KEY_BACKSPACE, PRESS_BACKSPACE},
	};

	for (size_t i = 0; i < COUNT_OF(keys); i++)
		if (keys[i].code == code)
			return keys[i].key;
	return code >= KEY_F(1) && code <= KEY_F(12) ? PRESS_F1 + (code - KEY_F(1)) : NO_KEY;
}

/*
 * The rest of a sequence that curses did not know, or that came in pieces.
 * Its letters must not be taken for commands. opener is given back if it was a
 * key after all.
 */
static key_code
finish_sequence(struct terminal *terminal, wint_t opener)
{
	static const key_code arrows[] = {PRESS_UP, PRESS_DOWN, PRESS_RIGHT, PRESS_LEFT};
	const char *on_keypad;
	wint_t next = 0;
	unsigned number = 0;

	timeout(STRAGGLER_MS / 2);
	for (int count = 0; get_wch(&next) == OK && next < '@' && opener == '[' && count < 32;
	     count++)
		number = 10 * number + (next - '0');
	nodelay(stdscr, TRUE);
	on_keypad = opener == 'O' && next > 0 && next < 0x80 ? strchr(keypad_codes, (int)next)
							     : NULL;
	if (on_keypad != NULL)
		return (key_code)keypad_keys[on_keypad - keypad_codes];
	terminal->pasting = next == '~' && number == PASTE_BEGINS;
	if (next == 'n') {
		terminal->asked = 0;
		terminal->answers = true;
	}
	if (next >= 'A' && next <= 'D')
		return arrows[next - 'A'];
	return next == 0 ? opener : NO_KEY;
}

static key_code
plain_key(struct terminal *terminal, wint_t character)
{
	const bool straggler = work_now_ms() - terminal->escaped < STRAGGLER_MS &&
			       terminal->escaped > 0;
	wint_t next;

	terminal->escaped = 0;
	if (straggler && (character == '[' || character == 'O'))
		return finish_sequence(terminal, character);
	if (character == CONTROL('l'))
		clearok(curscr, TRUE);
	if (character == '\n' || character == '\b')
		return character == '\n' ? PRESS_ENTER : PRESS_BACKSPACE;
	if (character != PRESS_ESCAPE)
		return character;
	switch (get_wch(&next)) {
	case OK:
		if (next == '[' || next == 'O')
			return finish_sequence(terminal, next);
		unget_wch((wchar_t)next);
		break;
	case KEY_CODE_YES:
		ungetch((int)next);
		break;
	default:
		terminal->escaped = work_now_ms();
	}
	return PRESS_ESCAPE;
}

static struct input
read_paste(struct terminal *terminal)
{
	struct text *pasted = &terminal->pasted;
	bool ended = false;
	wint_t next;

	terminal->pasting = false;
	pasted->count = 0;
	timeout(PASTE_MS);
	for (int got; !ended && (got = get_wch(&next)) != ERR;) {
		if (got == OK && next != 0)
			text_add_character(pasted, next);
		ended = pasted->count >= strlen(PASTE_ENDS) &&
			strcmp(pasted->at + pasted->count - strlen(PASTE_ENDS), PASTE_ENDS) == 0;
	}
	nodelay(stdscr, TRUE);
	if (ended)
		pasted->at[pasted->count -= strlen(PASTE_ENDS)] = '\0';
	return (struct input){.kind = INPUT_PASTE, .text = text_string(pasted)};
}

struct input
terminal_read(struct terminal *terminal)
{
	wint_t code;
	const int got = get_wch(&code);

	if (got == ERR)
		return (struct input){.kind = INPUT_NONE};
	if (got == OK) {
		const key_code key = plain_key(terminal, code);

		return terminal->pasting ? read_paste(terminal)
					 : (struct input){.kind = INPUT_KEY, .key = key};
	}
	if (code == KEY_RESIZE)
		return (struct input){.kind = INPUT_RESIZE};
	return code == KEY_MOUSE ? read_mouse()
				 : (struct input){.kind = INPUT_KEY, .key = function_key(code)};
}
