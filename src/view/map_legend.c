/* map_legend.c - what a scene's marks, lines and tints mean, in its own characters. */
#include "view/map.h"

enum { SAMPLE = 3, COLUMN = 13 };

static void
put(struct pane pane, int x, int y, struct glyph glyph)
{
	pane_paint(pane, x, y, glyph.character, glyph.style);
}

static void
draw_sample(struct pane pane, int x, int y, const struct scene *scene,
	    const struct legend_entry *entry)
{
	const struct sheet sheet = {{pane.canvas, 0, 0, 0, 0}, scene, NULL, NULL};
	const enum line_style style = (enum line_style)entry->which;
	const struct cell nowhere = {0, 0, 0};

	if (entry->kind == LEGEND_MARK) {
		put(pane, x + 1, y,
		    mark_glyph(&sheet, nowhere,
			       &(struct mark){.kind = entry->which, .heading = {1, -1}}));
		return;
	}
	for (int i = 0; i < SAMPLE; i++) {
		if (entry->kind == LEGEND_AREA)
			put(pane, x + i, y,
			    ground_glyph(pane.canvas, scene, entry->pixel,
					 i == 1 ? SCATTER_SPARSE : SCATTER_SOLID));
		else
			put(pane, x + i, y,
			    stroke_glyph(&sheet, nowhere,
					 (struct stroke){true, (uint8_t)style, 0,
							 stroke_sample(pane.canvas, style),
							 line_looks[style].character != 0
								 ? line_looks[style].character
								 : '-'}));
	}
	for (int i = 0; entry->kind == LEGEND_LINE && style >= LINE_STALE &&
			pane.canvas->graphics && i < SAMPLE;
	     i++)
		pane_paint(pane, x + i, y, U'━', style_inked(pane.canvas, plate_colour(style, 0)));
	if (entry->kind == LEGEND_LINE && (style >= LINE_STALE || style == LINE_OTHER))
		put(pane, x + 1, y,
		    mark_glyph(&sheet, nowhere,
			       &(struct mark){MARK_ARROW, .heading = {1, 0}, .style = style}));
}

/* In ASCII, lines that share a character share an entry. */
static bool
is_repeat(const struct canvas *canvas, const legend_array *legend, const struct legend_entry *entry)
{
	if (canvas->graphics || entry->kind != LEGEND_LINE ||
	    line_looks[entry->which].character == 0)
		return false;
	for (const struct legend_entry *later = entry + 1; later < legend->at + legend->count;
	     later++)
		if (later->kind == LEGEND_LINE &&
		    line_looks[later->which].character == line_looks[entry->which].character)
			return true;
	return false;
}

int
legend_draw(struct pane pane, const struct scene *scene, const legend_array *legend)
{
	int x = 0, y = 0;

	EACH (entry, *legend) {
		const int width = SAMPLE + 1 + text_width(entry->name.text);

		if (is_repeat(pane.canvas, legend, entry))
			continue;
		if (x > 0 && x + width > pane.width) {
			x = 0;
			y++;
		}
		draw_sample(pane, x, y, scene, entry);
		pane_print(pane, x + SAMPLE + 1, y, ROLE_PLAIN, "%s", entry->name.text);
		x += (width + COLUMN) / COLUMN * COLUMN;
	}
	return y + (x > 0);
}

int
legend_draw_line(struct pane pane, const struct scene *scene, const legend_array *legend)
{
	int x = 0;

	EACH (entry, *legend) {
		const int gap = entry->kind != LEGEND_MARK;

		if (is_repeat(pane.canvas, legend, entry) ||
		    x + SAMPLE + gap + text_width(entry->name.text) > pane.width)
			continue;
		draw_sample(pane, x, 0, scene, entry);
		x = pane_print(pane, x + SAMPLE + gap, 0, ROLE_FAINT, "%s", entry->name.text) + 2;
	}
	return x;
}

int
key_draw(struct pane pane, const struct scene *scene)
{
	const struct key *key = &scene->key;
	int x = pane_print(pane, 1, 0, ROLE_HEADING, "%s ", key->title);

	x = pane_print(pane, x, 0, ROLE_PLAIN, "%s",
		       key->ramp ? key->swatches[0].name.text : key->note.text);
	for (int i = 0; i < key->count; i++) {
		const struct glyph glyph = ground_glyph(
			pane.canvas, scene,
			(struct pixel){.paint = PAINT_GROUND, .tint = (uint8_t)(i + 1)},
			SCATTER_SPARSE);

		x += !key->ramp || i == 0;
		put(pane, x++, 0, glyph);
		if (pane.canvas->depth == DEPTH_FULL)
			put(pane, x++, 0, glyph);
		if (!key->ramp || i + 1 == key->count)
			x = pane_print(pane, x, 0, ROLE_PLAIN, " %s ", key->swatches[i].name.text);
	}
	return x;
}
