#include "term/terminal.h"

#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/work.h"
#include "term/painter.h"

enum {
	ESCAPE_MS = 100,
	/* On a bad link the rest of an arrow key can come this long after its Escape. */
	STRAGGLER_MS = 600,
	RECEIPT_MS = 2000, /* after which frames no longer wait for one */
	/* On leaving: how long one may take from a terminal that answers, and from one that never
	   has. */
	LAST_RECEIPT_MS = 20000,
	FIRST_RECEIPT_MS = 400,
	LARGE_FRAME = 2000, /* bytes */
	SLOW_LINK = 40, /* bytes a millisecond, at which a whole map takes half a second */
	NOTICEABLE_MS = 200,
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
	size_t owed; /* the bytes of the frame that it was asked for */
	double round_trip; /* the least wait for one, in milliseconds */
	bool answers; /* one has come before */
	bool slow;
	bool painted; /* the screen is as the painter left it */
	double escaped; /* when Escape was last read, or 0 */
	bool pasting; /* the start of a paste has just been read */
	struct text pasted;
};

/* These two must be put back at any exit. */
static bool bracketing;
static struct painter painter;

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
	if (stdscr == NULL || isendwin())
		return;
	painter_park(&painter);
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
	return COLORS == 256 ? DEPTH_FULL : DEPTH_EIGHT;
}

/* A status report, which comes back once so many bytes, just sent, have been shown. */
static void
ask_receipt(struct terminal *terminal, size_t bytes)
{
	if (terminal->asked > 0)
		return;
	fputs("\033[5n", stdout);
	fflush(stdout);
	terminal->asked = work_now_ms();
	terminal->owed = bytes;
}

/* The wait beyond a bare round trip gives the link's speed. It has to be well clear to recover. */
static void
take_receipt(struct terminal *terminal)
{
	const double waited = work_now_ms() - terminal->asked;

	if (terminal->asked == 0)
		return;
	terminal->round_trip = terminal->answers ? fmin(terminal->round_trip, waited) : waited;
	if (terminal->owed > 0 && terminal->answers) {
		const double bytes_a_ms = (double)terminal->owed /
					  fmax(waited - terminal->round_trip, 1);

		if (bytes_a_ms < SLOW_LINK && waited - terminal->round_trip > NOTICEABLE_MS)
			terminal->slow = true;
		else if (bytes_a_ms > 3 * SLOW_LINK)
			terminal->slow = false;
	}
	terminal->asked = 0;
	terminal->answers = true;
}

/* The Linux console and the old terminals have fonts with no Braille. */
static bool
has_blocks(void)
{
	static const char *const lacking[] = {"linux", "vt", "cons", "ansi", "dumb"};

	for (size_t i = 0; i < COUNT_OF(lacking); i++)
		if (text_starts(termname(), lacking[i]) && !text_starts(termname(), "vte"))
			return false;
	return true;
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
	ask_receipt(terminal, 0);
	*out = terminal;
	return 0;
}

bool
terminal_is_behind(const struct terminal *terminal)
{
	return terminal->answers && terminal->asked > 0 &&
	       work_now_ms() - terminal->asked < RECEIPT_MS;
}

bool
terminal_is_slow(const struct terminal *terminal)
{
	return terminal->slow;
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
	painter_release(&painter);
	painter = (struct painter){0};
	text_free(&terminal->pasted);
	free(terminal);
}

void
terminal_fit(const struct terminal *terminal, struct canvas *canvas)
{
	canvas->depth = terminal->depth;
	canvas->unicode = terminal->unicode;
	canvas->has_blocks = has_blocks();
	canvas_reset(canvas, COLS, LINES);
}

void
terminal_use_mouse(struct terminal *terminal, bool wanted)
{
	if (wanted != terminal->mouse)
		mousemask(wanted ? BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED : 0, NULL);
	terminal->mouse = wanted;
}

/* Curses clears the screen, and is given nothing more to draw. */
static void
start_afresh(const struct canvas *canvas)
{
	clearok(curscr, TRUE);
	move(0, 0);
	refresh();
	painter_reset(&painter, canvas->width, canvas->height);
}

void
terminal_show(struct terminal *terminal, const struct canvas *canvas)
{
	const bool caret = canvas->caret.x >= 0;
	size_t bytes;

	if (!terminal->painted || isendwin() || painter.width != canvas->width ||
	    painter.height != canvas->height) {
		if (!isendwin())
			painter_park(&painter);
		start_afresh(canvas);
	}
	terminal->painted = true;
	bracket_pastes(true);
	if (caret != terminal->caret)
		curs_set(caret);
	terminal->caret = caret;
	bytes = painter_show(&painter, canvas);
	if (bytes > LARGE_FRAME)
		ask_receipt(terminal, bytes);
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
	if (next == 'n')
		take_receipt(terminal);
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
		terminal->painted = false;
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
	terminal->painted &= code != KEY_RESIZE;
	if (code == KEY_RESIZE)
		return (struct input){.kind = INPUT_RESIZE};
	return code == KEY_MOUSE ? read_mouse()
				 : (struct input){.kind = INPUT_KEY, .key = function_key(code)};
}
