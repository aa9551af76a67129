/* looks.h - how each part of a scene looks, whatever draws it. Colours are 0xRRGGBB. */
#ifndef SCENE_LOOKS_H
#define SCENE_LOOKS_H

#include "scene/scene.h"

/* By enum theme: what shows on dark ground, and on light. */
typedef uint32_t themed_colour[2];

/* How thickly a character is scattered over the ground, where there is no colour to show it. */
enum scatter { SCATTER_NONE, SCATTER_SPARSE, SCATTER_DOTTED, SCATTER_SOLID };

/* name is the legend's word for it, or NULL to leave it out. */
struct area_look {
	const char *name;
	themed_colour colour;
	char character;
	enum scatter scatter;
};

struct line_look {
	const char *name;
	themed_colour colour;
	char character; /* 0 for strokes that follow it */
	uint8_t on, period; /* of its dashes, in half pixels; 0 for solid */
	float width; /* in a picture's pixels */
};

struct mark_look {
	const char *name;
	uint32_t symbol; /* or 0 */
	char ascii;
	themed_colour ink;
	uint32_t plate; /* behind it, or 0 */
	bool bold;
	bool centred; /* its label lies on its point */
	uint16_t area; /* there is at most one label for so many characters; 0 for any number */
	uint8_t apart; /* columns between two labels of its kind */
};

extern const struct area_look paint_looks[PAINT_COUNT], veil_looks[VEIL_COUNT];
extern const struct line_look line_looks[LINE_STYLES];
extern const struct mark_look mark_looks[MARK_KINDS];

uint32_t colour_mix(uint32_t from, uint32_t to, double share);
/* From 0 to 255. */
double colour_luminance(uint32_t colour);

/* The theme whose inks show on a colour. */
static inline enum theme
theme_over(uint32_t colour)
{
	return colour_luminance(colour) > 138 ? THEME_LIGHT : THEME_DARK;
}

/* With its light, its tint and its veil. */
uint32_t pixel_colour(const struct scene *scene, struct pixel pixel, enum theme theme);
uint32_t line_colour(enum line_style style, int number, enum theme theme);
/* Of a route itself, and behind its arrowheads and its number. White shows on it. */
uint32_t plate_colour(enum line_style style, int number);

/* One thing that a scene shows, and what it is called. */
struct legend_entry {
	enum { LEGEND_MARK, LEGEND_LINE, LEGEND_AREA } kind;
	int which; /* an enum mark_kind or an enum line_style */
	struct pixel pixel;
	struct label name;
};

typedef ARRAY(struct legend_entry) legend_array;

/* In legend.c. Appends what is in view, the most important first. Labels must have been placed. */
void scene_legend(const struct scene *scene, legend_array *legend);

#endif
