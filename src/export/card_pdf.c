/* card_pdf.c - a route card to print: the briefing map and the profile, and then the stages. */
#include <stdlib.h>

#include "export/card.h"
#include "export/picture.h"
#include "io/output.h"

/* A4, in points. What is drawn keeps within US Letter too. */
#define PAPER_WIDTH 595.28
#define PAPER_HEIGHT 841.89
#define POINTS_EACH 0.6 /* of the picture's pixels */

enum {
	WIDTH = 940,
	HEIGHT = 1250,
	RIGHT = WIDTH - PAGE_MARGIN,
	TALLEST_MAP = 760,
	PROFILE_HEIGHT = 230,
	LEADING = 17,
	ROW_GAP = 7,
	CARE_INK = 0xb3261e,
	RULE_INK = 0xc8c8c8,
	PROFILE_FILL = 0xe6dcc8,
};

/* Where each column begins, and the last ends. */
static const double edges[CARD_COLUMNS + 1] = {PAGE_MARGIN, 76,	 246, 400, 460,	     518,
					       580,	    624, 670, 728, RIGHT + 8};

static const struct type types[] = {
	[CARD_LABELS] = {12, false, FAINT_INK, 0, false},
	[CARD_STAGE] = {13, false, INK, 0, false},
	[CARD_TITLE] = {16, true, INK, 0, false},
	[CARD_DAY] = {13, true, INK, 0, false},
	[CARD_WARNING] = {13, true, CARE_INK, 0, false},
	[CARD_NOTE] = {12, false, FAINT_INK, 0, false},
};

struct printer {
	cairo_t *pen;
	double y;
	int page;
};

static void
draw_rule(cairo_t *pen, struct vec from, struct vec to, uint32_t ink)
{
	cairo->move_to(pen, from.x, from.y);
	cairo->line_to(pen, to.x, to.y);
	pen_colour(pen, ink, 1);
	cairo->set_line_width(pen, 0.8);
	cairo->stroke(pen);
}

static void
turn_page(struct printer *printer)
{
	cairo->show_page(printer->pen);
	type_show(printer->pen, (struct type){11, false, FAINT_INK, 1, false},
		  (struct vec){RIGHT, HEIGHT + LEADING},
		  label_format("page %d", ++printer->page).text);
	printer->y = PAGE_MARGIN;
}

/* Heights against distance, within a frame on the page. */
struct profile_scale {
	struct vec corner, size;
	double length, low, high;
};

static struct vec
profile_point(const struct profile_scale *scale, double distance, double height)
{
	return (struct vec){scale->corner.x + scale->size.x * distance / scale->length,
			    scale->corner.y + scale->size.y * (scale->high - height) /
						      (scale->high - scale->low)};
}

static void
draw_axes(cairo_t *pen, const struct profile_scale *scale, double rise)
{
	const double run = round_down_neatly(scale->length / 5);

	for (int i = 0; scale->low + i * rise <= scale->high; i++) {
		const struct vec at = profile_point(scale, 0, scale->low + i * rise);

		draw_rule(pen, at, (struct vec){RIGHT, at.y}, RULE_INK);
		type_show(pen, (struct type){12, false, FAINT_INK, 1, false},
			  (struct vec){at.x - 6, at.y},
			  label_format("%.6g m", scale->low + i * rise).text);
	}
	for (int i = 0; i * run <= scale->length; i++) {
		const struct vec at = profile_point(scale, i * run, scale->low);

		draw_rule(pen, at, (struct vec){at.x, at.y + 5}, FAINT_INK);
		type_show(pen, (struct type){12, false, FAINT_INK, 0.5, false},
			  (struct vec){at.x, at.y + 15},
			  i > 0 ? label_round_length(i * run).text : "0");
	}
}

/* Names take turns between two rows, and one that would run into another is left out. */
static void
draw_stops(cairo_t *pen, const struct profile_scale *scale, const struct export_line *line)
{
	const struct route *route = line->route;
	const struct type type = {12, false, INK, 0, true};
	double ends[2] = {0, 0};

	for (size_t i = 0; i <= route->arrivals.count; i++) {
		const struct route_point *point = &route->points.at[route_leg_start(route, i)];
		const struct vec at = profile_point(scale, point->distance, point->height);
		const double width = type_width(pen, type, line->stops[i].name);
		const double left = clamp(at.x - width / 2, scale->corner.x, RIGHT - width);
		const int row = left < ends[0];
		const double y = scale->corner.y - 10 - row * LEADING;

		draw_rule(pen, at, (struct vec){at.x, y + 8}, FAINT_INK);
		if (left >= ends[row])
			ends[row] = type_show(pen, type, (struct vec){left, y},
					      line->stops[i].name) +
				    12;
	}
}

static void
draw_profile(struct printer *printer, const struct export_line *line)
{
	const struct route *route = line->route;
	struct profile_scale scale = {{PAGE_MARGIN + 56, printer->y + 44},
				      {RIGHT - PAGE_MARGIN - 56, PROFILE_HEIGHT - 70},
				      ARRAY_LAST(route->points).distance,
				      INFINITY,
				      -INFINITY};
	cairo_t *pen = printer->pen;
	double rise;

	EACH (point, route->points) {
		scale.low = fmin(scale.low, point->height);
		scale.high = fmax(scale.high, point->height);
	}
	rise = round_down_neatly(fmax(scale.high - scale.low, 10) / 2);
	scale.low = rise * floor(scale.low / rise);
	scale.high = rise * (floor(scale.high / rise) + 1);
	cairo->move_to(pen, RIGHT, scale.corner.y + scale.size.y);
	cairo->line_to(pen, scale.corner.x, scale.corner.y + scale.size.y);
	EACH (point, route->points) {
		const struct vec at = profile_point(&scale, point->distance, point->height);

		cairo->line_to(pen, at.x, at.y);
	}
	cairo->close_path(pen);
	pen_colour(pen, PROFILE_FILL, 1);
	cairo->fill_preserve(pen);
	pen_colour(pen, INK, 1);
	cairo->set_line_width(pen, 1);
	cairo->stroke(pen);
	draw_axes(pen, &scale, rise);
	draw_stops(pen, &scale, line);
	printer->y += PROFILE_HEIGHT;
}

/* The bytes of as many words as fit; or of letters, if no word does. */
static size_t
fit_words(cairo_t *pen, struct type type, char *text, double width)
{
	size_t fitted = 0, words = 0;

	for (size_t letter; (letter = text_letter(text + fitted)) > 0; fitted += letter) {
		const char after = text[fitted + letter];
		bool fits;

		words = text[fitted] == ' ' ? fitted : words;
		text[fitted + letter] = '\0';
		fits = fitted == 0 || type_width(pen, type, text) <= width;
		text[fitted + letter] = after;
		if (!fits)
			return words > 0 ? words : fitted;
	}
	return fitted;
}

/* Wraps a text between two edges, and shows it unless y is NaN. Returns how many lines it takes. */
static int
show_wrapped(cairo_t *pen, struct type type, const char *text, double left, double right, double y)
{
	char *copy = memory_copy(text, strlen(text) + 1, 1);
	int lines = 0;

	for (char *rest = copy; *rest != '\0'; lines++) {
		const size_t length = type.align > 0 || type_width(pen, type, rest) <= right - left
					      ? strlen(rest)
					      : fit_words(pen, type, rest, right - left);
		const char after = rest[length];

		rest[length] = '\0';
		if (!isnan(y))
			type_show(pen, type,
				  (struct vec){type.align > 0 ? right : left,
					       y + (lines + 0.5) * LEADING},
				  rest);
		rest[length] = after;
		rest += length + strspn(rest + length, " ");
	}
	free(copy);
	return lines;
}

/* Likewise a row. Returns its height. */
static double
show_row(cairo_t *pen, const struct card_row *row, double y)
{
	int lines = 1;

	if (row->kind > CARD_STAGE)
		return ROW_GAP + LEADING * show_wrapped(pen, types[row->kind], row->cells[0],
							edges[row->kind == CARD_WARNING], RIGHT, y);
	for (enum card_column column = 0; column < CARD_COLUMNS; column++) {
		struct type type = types[row->kind];

		type.align = card_is_figure(column);
		if (row->cells[column] != NULL)
			lines = int_max(lines,
					show_wrapped(pen, type, row->cells[column], edges[column],
						     edges[column + 1] - 8, y));
	}
	return ROW_GAP + LEADING * lines;
}

static void
print_row(struct printer *printer, const struct card_row *row)
{
	if (row->kind == CARD_STAGE)
		draw_rule(printer->pen, (struct vec){PAGE_MARGIN, printer->y - ROW_GAP / 2.0},
			  (struct vec){RIGHT, printer->y - ROW_GAP / 2.0}, RULE_INK);
	printer->y += show_row(printer->pen, row, printer->y);
}

/* A heading keeps some rows with it, and the labels are repeated over a table that runs on. */
static void
print_rows(struct printer *printer, const struct card *card)
{
	const struct card_row *labels = NULL;

	EACH (row, card->rows) {
		const bool heads = row->kind == CARD_TITLE || row->kind == CARD_DAY;

		labels = row->kind == CARD_LABELS ? row : labels;
		if (row > card->rows.at && row[-1].kind != row->kind &&
		    (heads || row->kind == CARD_NOTE))
			printer->y += LEADING;
		if (printer->y + show_row(printer->pen, row, NAN) + heads * 8 * LEADING > HEIGHT) {
			turn_page(printer);
			if (row->kind == CARD_STAGE && labels != NULL)
				print_row(printer, labels);
		}
		print_row(printer, row);
	}
}

static cairo_status_t
collect(void *bytes, const unsigned char *data, unsigned count)
{
	text_add_bytes(bytes, data, count);
	return CAIRO_STATUS_SUCCESS;
}

static int
print_card(struct picture *picture, const struct card *card, const char *path, struct error *err)
{
	const struct export *export = picture->export;
	struct text bytes = {0};
	cairo_surface_t *paper = cairo->pdf_surface_create_for_stream(collect, &bytes, PAPER_WIDTH,
								      PAPER_HEIGHT);
	struct printer printer = {cairo->create(paper), .page = 1};
	int rc;

	picture->pen = printer.pen;
	cairo->translate(printer.pen, (PAPER_WIDTH - WIDTH * POINTS_EACH) / 2, 22);
	cairo->scale(printer.pen, POINTS_EACH, POINTS_EACH);
	printer.y = picture_draw(picture);
	if (export_has_heights(export) && export->lines.at->route->totals.length > 0) {
		if (printer.y + PROFILE_HEIGHT > HEIGHT + LEADING)
			turn_page(&printer);
		draw_profile(&printer, export->lines.at);
	}
	if (printer.page == 1)
		turn_page(&printer);
	print_rows(&printer, card);
	rc = picture_check(picture, path, err);
	cairo->destroy(printer.pen);
	cairo->surface_finish(paper);
	cairo->surface_destroy(paper);
	if (rc == 0)
		rc = output_text(path, &bytes, export->inputs, err);
	text_free(&bytes);
	return rc;
}

int
export_printed_card(const struct export *export, const char *path, struct error *err)
{
	struct picture picture = {export, WIDTH, .tallest = TALLEST_MAP};
	struct card card;
	int rc;

	if (card_compose(&card, export, err) < 0)
		return -1;
	rc = picture_compose(&picture, err) < 0 ? -1 : print_card(&picture, &card, path, err);
	picture_release(&picture);
	card_release(&card);
	return rc;
}
