/* card_text.c - a route card as plain text. */
#include "export/card.h"
#include "io/output.h"

/* A place has a line to itself, to keep the rest narrow. */
static void
add_columns(struct text *out, const struct card_row *row, const int *widths)
{
	if (row->kind == CARD_STAGE && row->cells[CARD_PLACE] != NULL)
		text_add(out, "%s\n", row->cells[CARD_PLACE]);
	for (enum card_column column = 0; column < CARD_COLUMNS; column++) {
		const char *cell = row->cells[column] != NULL ? row->cells[column] : "";
		const int gap = column < CARD_WAY ? widths[column] - text_width(cell) : 0;

		if (card_is_figure(column))
			text_add(out, "  %*s%s", gap, "", cell);
		else if (column != CARD_PLACE)
			text_add(out, "  %s%*s", cell, gap, "");
	}
	text_add(out, "\n");
}

int
export_card(const struct export *export, const char *path, struct error *err)
{
	int widths[CARD_COLUMNS] = {0}, rc;
	struct text out = {0};
	struct card card;

	if (card_compose(&card, export, err) < 0)
		return -1;
	EACH (row, card.rows)
		for (int i = 0; i < CARD_COLUMNS && row->kind <= CARD_STAGE; i++)
			widths[i] = int_max(widths[i],
					    row->cells[i] != NULL ? text_width(row->cells[i]) : 0);
	EACH (row, card.rows) {
		if (row->kind <= CARD_STAGE)
			add_columns(&out, row, widths);
		else if (row->kind == CARD_WARNING)
			text_add(&out, "  ! %s\n", row->cells[0]);
		else
			text_add(&out, "%s%s\n",
				 row > card.rows.at && row[-1].kind != row->kind ? "\n" : "",
				 row->cells[0]);
	}
	rc = output_text(path, &out, export->inputs, err);
	text_free(&out);
	card_release(&card);
	return rc;
}
