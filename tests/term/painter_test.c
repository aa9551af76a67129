/* What the painter sends, played on a model of a terminal, leaves the canvas on it. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/random.h"
#include "support/drive.h"
#include "term/painter.h"

/* From term.h, whose macros would take many ordinary names. */
int setupterm(const char *name, int descriptor, int *status);

enum { WIDTH = 24, HEIGHT = 6, MOST_NUMBERS = 12 };

struct emulator {
	struct glyph cells[HEIGHT][WIDTH];
	struct style style;
	int x, y;
};

static const struct style plain = {COLOUR_DEFAULT, COLOUR_DEFAULT, 0};

static void
set_rendition(struct emulator *emulator, const int *numbers, int count)
{
	for (int i = 0; i < count; i++) {
		const int number = numbers[i];

		if (number == 0)
			emulator->style = plain;
		else if (number < 10)
			emulator->style.emphasis |= number == 1	  ? BOLD
						    : number == 2 ? DIM
								  : REVERSE;
		else
			*(number < 40 ? &emulator->style.ink : &emulator->style.paper) =
				(int16_t)(number % 10 == 8 ? numbers[i += 2] : number % 10);
	}
}

/* bytes is just after the [. Returns the end of the sequence. */
static const char *
obey(struct emulator *emulator, const char *bytes)
{
	int numbers[MOST_NUMBERS] = {0}, count = 0;
	char *end;

	do {
		numbers[count++] = (int)strtol(bytes, &end, 10);
		bytes = end + 1;
	} while (*end == ';' && count < MOST_NUMBERS);
	require(strchr("mHCK", *end) != NULL);
	if (*end == 'm')
		set_rendition(emulator, numbers, count);
	emulator->x = *end == 'H' ? numbers[1] - 1 : emulator->x + (*end == 'C') * numbers[0];
	emulator->y = *end == 'H' ? numbers[0] - 1 : emulator->y;
	for (int x = emulator->x; *end == 'K' && x < WIDTH; x++)
		emulator->cells[emulator->y][x] = (struct glyph){' ', .style = plain};
	return bytes;
}

static void
play(struct emulator *emulator, const char *bytes)
{
	while (*bytes != '\0') {
		if (*bytes == '\x1b') {
			bytes = bytes[1] == '(' ? bytes + 3 : obey(emulator, bytes + 2);
			continue;
		}
		require(emulator->x < WIDTH);
		emulator->cells[emulator->y][emulator->x++] =
			(struct glyph){text_next(&bytes), .style = emulator->style};
	}
}

/* As the eye takes it: a half block or a blank is two colours and no more. */
static struct glyph
as_seen(struct glyph glyph)
{
	const struct style style = glyph.style;

	if (glyph.character == ' ' && (style.emphasis & REVERSE) == 0)
		return (struct glyph){U'▀', .style = {style.paper, style.paper, 0}};
	if (glyph.character == U'█')
		return (struct glyph){U'▀', .style = {style.ink, style.ink, 0}};
	return glyph.character == U'▄' ? (struct glyph){U'▀', .style = {style.paper, style.ink, 0}}
				       : glyph;
}

static const char *
sent_for(struct painter *painter, const struct canvas *canvas)
{
	const int kept = dup(STDOUT_FILENO),
		  file = open("sent", O_WRONLY | O_CREAT | O_TRUNC, 0600);

	require(kept >= 0 && file >= 0 && fflush(stdout) == 0 && dup2(file, STDOUT_FILENO) >= 0);
	painter_show(painter, canvas);
	require(dup2(kept, STDOUT_FILENO) >= 0 && close(kept) == 0 && close(file) == 0);
	return read_text("sent");
}

static void
scribble(struct canvas *canvas, uint32_t *seed)
{
	static const int16_t colours[] = {COLOUR_DEFAULT, 1, 16, 240, 241};

	for (int marks = random_below(seed, 30); marks-- > 0;) {
		const uint32_t character = U"  ▀▄a⠒"[random_below(seed, 6)];
		const struct style style = {colours[random_below(seed, 5)],
					    colours[random_below(seed, 5)],
					    (uint8_t)(character < 0x80 && random_below(seed, 3) == 0
							      ? random_below(seed, 8)
							      : 0)};
		const int y = random_below(seed, HEIGHT);

		for (int x = random_below(seed, WIDTH), end = x + random_below(seed, WIDTH);
		     x <= end; x++)
			pane_paint(pane_whole(canvas), x, y, character, style);
	}
}

static void
any_run_of_frames_leaves_the_last_on_the_screen(void **state)
{
	struct canvas canvas = {.unicode = true, .graphics = true, .depth = DEPTH_FULL};
	struct emulator emulator = {.style = plain};
	struct painter painter = {0};
	uint32_t seed = 5;

	(void)state;
	require(setupterm("xterm-256color", STDERR_FILENO, &(int){0}) == 0);
	canvas_reset(&canvas, WIDTH, HEIGHT);
	memcpy(emulator.cells, canvas.glyphs, sizeof(emulator.cells));
	painter_reset(&painter, WIDTH, HEIGHT);
	for (int frame = 0; frame < 400; frame++) {
		scribble(&canvas, &seed);
		play(&emulator, sent_for(&painter, &canvas));
		for (int i = 0; i < WIDTH * HEIGHT; i++) {
			const struct glyph seen = as_seen(emulator.cells[i / WIDTH][i % WIDTH]),
					   meant = as_seen(canvas.glyphs[i]);

			assert_int_equal(seen.character, meant.character);
			assert_int_equal(seen.style.ink, meant.style.ink);
			assert_int_equal(seen.style.paper, meant.style.paper);
			assert_int_equal(seen.style.emphasis, meant.style.emphasis);
		}
		assert_string_equal(sent_for(&painter, &canvas), "");
	}
	painter_release(&painter);
	canvas_release(&canvas);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(any_run_of_frames_leaves_the_last_on_the_screen),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
