/* card.h - a route card's words, for any page to lay out. */
#ifndef EXPORT_CARD_H
#define EXPORT_CARD_H

#include "export/export.h"

enum card_column {
	CARD_TIME,
	CARD_PLACE,
	CARD_POSITION,
	CARD_HEIGHT,
	CARD_BEARING,
	CARD_LENGTH,
	CARD_UP,
	CARD_DOWN,
	CARD_TAKES,
	CARD_WAY,
	CARD_COLUMNS
};

/* The first two have columns, and the rest only their first cell. */
enum card_kind { CARD_LABELS, CARD_STAGE, CARD_TITLE, CARD_DAY, CARD_WARNING, CARD_NOTE };

struct card_row {
	enum card_kind kind;
	const char *cells[CARD_COLUMNS]; /* plain text; NULL for none */
};

struct card {
	ARRAY(struct card_row) rows;
	struct arena arena;
};

int card_compose(struct card *card, const struct export *export, struct error *err);
void card_release(struct card *card);

static inline bool
card_is_figure(enum card_column column)
{
	return column >= CARD_HEIGHT && column <= CARD_TAKES;
}

/* Adds whom the maps are by. */
void export_credit(struct text *out, const struct export *export);

#endif
