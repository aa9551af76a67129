#include "term/painter.h"

#include <curses.h>
#include <stdlib.h>
#include <term.h>

enum { UPPER_HALF = 0x2580, LOWER_HALF = 0x2584, FULL_BLOCK = 0x2588, SHORT_HOP = 3 };

static const struct style plain = {COLOUR_DEFAULT, COLOUR_DEFAULT, 0};

/* tputs() takes no context. */
static struct text pending;

static int
add_byte(int byte)
{
	text_add_bytes(&pending, &(char){(char)byte}, 1);
	return byte;
}

/* capability is NULL if the terminal lacks it. */
static void
emit(const char *capability)
{
	if (capability != NULL)
		tputs(capability, 1, add_byte);
}

static size_t
flush(void)
{
	const size_t count = pending.count;

	fwrite(text_string(&pending), 1, count, stdout);
	fflush(stdout);
	pending.count = 0;
	return count;
}

void
painter_reset(struct painter *painter, int width, int height)
{
	*painter = (struct painter){
		memory_resize(painter->shown, (size_t)width * (size_t)height, sizeof(struct glyph)),
		width,
		height,
		plain,
		{-1, 0, 0}};
	for (int i = 0; i < width * height; i++)
		painter->shown[i] = (struct glyph){' ', .style = plain};
}

void
painter_release(struct painter *painter)
{
	free(painter->shown);
	text_free(&pending);
}

/* Two SGR sequences in a row, from that offset, become one, which saves two bytes. */
static void
join_sequences(size_t from)
{
	char *seam = strstr(text_string(&pending) + from, "m\033[");

	if (seam == NULL || ARRAY_LAST(pending) != 'm')
		return;
	*seam = ';';
	memmove(seam + 1, seam + 3, strlen(seam + 3) + 1);
	pending.count -= 2;
}

static void
set_style(struct painter *painter, struct style style)
{
	const bool fades = (style.ink == COLOUR_DEFAULT && painter->style.ink != COLOUR_DEFAULT) ||
			   (style.paper == COLOUR_DEFAULT &&
			    painter->style.paper != COLOUR_DEFAULT);
	unsigned gained;
	size_t colours;

	if ((painter->style.emphasis & ~style.emphasis) != 0 || fades) {
		emit(exit_attribute_mode);
		painter->style = plain;
	}
	gained = style.emphasis & ~(unsigned)painter->style.emphasis;
	emit((gained & BOLD) != 0 ? enter_bold_mode : NULL);
	emit((gained & DIM) != 0 ? enter_dim_mode : NULL);
	emit((gained & REVERSE) != 0 ? enter_reverse_mode : NULL);
	colours = pending.count;
	if (style.ink != painter->style.ink && set_a_foreground != NULL)
		emit(tiparm(set_a_foreground, style.ink));
	if (style.paper != painter->style.paper && set_a_background != NULL)
		emit(tiparm(set_a_background, style.paper));
	join_sequences(colours);
	painter->style = style;
}

static int
changes_between(struct style from, struct style to)
{
	return (from.ink != to.ink) + (from.paper != to.paper);
}

/* Of the glyphs that look the same, that which needs the fewest changes of colour. */
static struct glyph
cheapest(struct glyph glyph, struct style now, bool blocks)
{
	const struct style swapped = {glyph.style.paper, glyph.style.ink, 0};

	if (glyph.style.emphasis != 0 &&
	    (glyph.character != ' ' || (glyph.style.emphasis & REVERSE) != 0))
		return glyph;
	if (glyph.character == ' ' && blocks && glyph.style.paper == now.ink &&
	    now.ink != now.paper && now.ink != COLOUR_DEFAULT && now.emphasis == 0)
		return (struct glyph){FULL_BLOCK, .style = now};
	if (glyph.character == ' ' && glyph.marks[0] == 0 &&
	    (glyph.style.paper != COLOUR_DEFAULT || now.paper == COLOUR_DEFAULT))
		glyph.style = (struct style){now.ink, glyph.style.paper,
					     now.emphasis == BOLD ? BOLD : 0};
	if ((glyph.character == UPPER_HALF || glyph.character == LOWER_HALF) &&
	    glyph.style.paper != COLOUR_DEFAULT && glyph.style.ink != COLOUR_DEFAULT &&
	    changes_between(now, swapped) < changes_between(now, glyph.style))
		return (struct glyph){UPPER_HALF + LOWER_HALF - glyph.character, .style = swapped};
	return glyph;
}

static void
move_to(struct painter *painter, struct cell to)
{
	if (cell_equal(painter->at, to))
		return;
	if (!move_standout_mode && painter->style.emphasis != 0)
		set_style(painter, plain);
	if (painter->at.x >= 0 && painter->at.y == to.y && to.x > painter->at.x &&
	    parm_right_cursor != NULL)
		emit(tiparm(parm_right_cursor, to.x - painter->at.x));
	else
		emit(tiparm(cursor_address, to.y, to.x));
	painter->at = to;
}

/* Terminals differ on how wide other characters are, so after one the cursor is placed afresh. */
static bool
is_narrow(struct glyph glyph)
{
	return glyph.marks[0] == 0 && (glyph.character < 0x300 ||
				       (glyph.character >= 0x2500 && glyph.character < 0x25a0) ||
				       (glyph.character >= 0x2800 && glyph.character < 0x2900));
}

static void
put(struct painter *painter, struct cell at, struct glyph glyph, bool blocks)
{
	glyph = cheapest(glyph, painter->style, blocks);
	move_to(painter, at);
	set_style(painter, glyph.style);
	text_add_character(&pending, glyph.character);
	for (int i = 0; i < GLYPH_MARKS && glyph.marks[i] != 0; i++)
		text_add_character(&pending, glyph.marks[i]);
	painter->at.x = is_narrow(glyph) && at.x + 1 < painter->width ? at.x + 1 : -1;
}

static bool
same_glyph(const struct glyph *a, const struct glyph *b)
{
	return a->character == b->character && a->style.paper == b->style.paper &&
	       a->style.emphasis == b->style.emphasis &&
	       (a->style.ink == b->style.ink ||
		(a->character == ' ' && (a->style.emphasis & REVERSE) == 0)) &&
	       memcmp(a->marks, b->marks, sizeof(a->marks)) == 0;
}

static bool
is_blank(const struct glyph *glyph)
{
	return same_glyph(glyph, &(struct glyph){' ', .style = plain});
}

static void
show_row(struct painter *painter, const struct canvas *canvas, int y)
{
	const struct glyph *row = canvas->glyphs + (ptrdiff_t)y * canvas->width;
	struct glyph *shown = painter->shown + (ptrdiff_t)y * canvas->width;
	/* On some terminals, writing the very last character scrolls the screen. */
	const int width = canvas->width -
			  (y == canvas->height - 1 && auto_right_margin && !eat_newline_glitch);
	int end = canvas->width;

	while (clr_eol != NULL && end > 0 && is_blank(&row[end - 1]))
		end--;
	for (int x = 0; x < width; x++) {
		/* A wide character that has lost half of itself has lost both. */
		const bool changed = !same_glyph(&row[x], &shown[x]) ||
				     (x + 1 < width && row[x + 1].character == 0 &&
				      !same_glyph(&row[x + 1], &shown[x + 1]));

		if (!changed || row[x].character == 0)
			continue;
		if (x >= end && x + SHORT_HOP < width) {
			move_to(painter, (struct cell){x, y, 0});
			set_style(painter, plain);
			emit(clr_eol);
			break;
		}
		put(painter, (struct cell){x, y, 0}, row[x], canvas->graphics);
	}
	memcpy(shown, row, (size_t)canvas->width * sizeof(*row));
}

size_t
painter_show(struct painter *painter, const struct canvas *canvas)
{
	for (int y = 0; y < canvas->height; y++)
		show_row(painter, canvas, y);
	if (canvas->caret.x >= 0)
		move_to(painter, canvas->caret);
	return flush();
}

void
painter_park(struct painter *painter)
{
	if (painter->shown == NULL)
		return;
	set_style(painter, plain);
	move_to(painter, (struct cell){0, 0, 0});
	flush();
}
