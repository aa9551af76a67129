/* map.h - a scene's back end for terminals: half blocks and Braille, or ASCII. */
#ifndef VIEW_MAP_H
#define VIEW_MAP_H

#include "scene/looks.h"
#include "view/canvas.h"

/* Sets what a scene needs to know of the canvas that it is for. */
void map_prepare(struct scene *scene, const struct canvas *canvas);

/*
 * Places the scene's labels too. Something else may cover its last few rows, which are spare.
 * cursor is a column and a row; it may be NULL.
 */
void map_draw(struct pane pane, int spare, struct scene *scene, const struct cell *cursor);

/* In map_cursor.c. The second is for a canvas that is finished, and keeps within its map. */
void map_cursor_draw(struct pane pane, struct cell spot);
void map_cursor_move(struct canvas *canvas, struct cell spot);

/* In map_legend.c. As many as fit, in columns; returns the rows that all would need. */
int legend_draw(struct pane pane, const struct scene *scene, const legend_array *legend);
/* These two fill one row, and return the column after it. */
int legend_draw_line(struct pane pane, const struct scene *scene, const legend_array *legend);
int key_draw(struct pane pane, const struct scene *scene);

/* The rest is for the files of this back end. */

/* The line that has taken a character. */
struct stroke {
	bool taken;
	uint8_t style, number;
	uint8_t dots; /* a bit for each: two to a row, from the top left */
	char character;
};

struct sheet {
	struct pane pane;
	const struct scene *scene;
	int16_t *papers; /* the colour of each character's ground */
	struct stroke *strokes;
};

static inline bool
sheet_holds(const struct sheet *sheet, struct cell spot)
{
	return box_holds((struct box){0, 0, sheet->pane.width, sheet->pane.height}, spot.x, spot.y);
}

static inline ptrdiff_t
sheet_index(const struct sheet *sheet, struct cell spot)
{
	return (ptrdiff_t)spot.y * sheet->pane.width + spot.x;
}

/* In map_ground.c. The thinnest scatter that falls on a character. */
struct glyph ground_glyph(const struct canvas *canvas, const struct scene *scene,
			  struct pixel pixel, enum scatter falls);
void draw_ground(struct sheet *sheet);
/* For ink that lies on the ground at a spot; or off the map, with a spot that it does not hold. */
enum theme sheet_theme(const struct sheet *sheet, struct cell spot);
struct style sheet_style(const struct sheet *sheet, struct cell spot, uint32_t ink);

/* In map_lines.c. */
struct glyph stroke_glyph(const struct sheet *sheet, struct cell spot, struct stroke stroke);
uint8_t stroke_sample(const struct canvas *canvas, enum line_style style);
void draw_lines(struct sheet *sheet);

/* In map.c. */
struct glyph mark_glyph(const struct sheet *sheet, struct cell spot, const struct mark *mark);

#endif
