/* map_cursor.c - the cursor, which frames whatever symbol is beneath it. */
#include "view/map.h"

enum { WIDTH = 3, PLATE = 0xffff00 };

/* Of its three; NULL if that is off the map. */
static struct glyph *
part_of(struct canvas *canvas, int part)
{
	const struct canvas_cursor *cursor = &canvas->cursor;
	const int x = cursor->map.x0 + cursor->at.x + part - 1, y = cursor->map.y0 + cursor->at.y;

	return box_holds(cursor->map, x, y) ? &canvas->glyphs[(ptrdiff_t)y * canvas->width + x]
					    : NULL;
}

void
map_cursor_draw(struct pane pane, struct cell spot)
{
	struct canvas *canvas = pane.canvas;

	canvas->cursor = (struct canvas_cursor){
		.map = {pane.x, pane.y, pane.x + pane.width, pane.y + pane.height}, .at = spot};
	for (int part = 0; part < WIDTH; part++)
		if (part_of(canvas, part) != NULL)
			canvas->cursor.beneath[part] = *part_of(canvas, part);
	pane_write(pane, spot.x - 1, spot.y, style_plated(canvas, 0, PLATE), "[+]");
}

void
map_cursor_move(struct canvas *canvas, struct cell spot)
{
	const struct box map = canvas->cursor.map;

	if (box_is_empty(map) || (spot.x == canvas->cursor.at.x && spot.y == canvas->cursor.at.y))
		return;
	for (int part = 0; part < WIDTH; part++) {
		struct glyph *glyph = part_of(canvas, part);

		if (glyph == NULL || glyph->character != (uint32_t) "[+]"[part])
			continue;
		*glyph = canvas->cursor.beneath[part];
		/* Half of a wide character cannot be put back. */
		if (glyph->character == 0 || character_width(glyph->character) != 1)
			glyph->character = ' ';
	}
	map_cursor_draw(
		pane_part(pane_whole(canvas), map.x0, map.y0, map.x1 - map.x0, map.y1 - map.y0),
		(struct cell){int_clamp(spot.x, 0, map.x1 - map.x0 - 1),
			      int_clamp(spot.y, 0, map.y1 - map.y0 - 1), 0});
}
