/* delimited.h - splitting text into the cells and rows of a CSV file. */
#ifndef IO_DELIMITED_H
#define IO_DELIMITED_H

#include "base/text.h"

struct cell_reader {
	void (*cell)(void *text, size_t length, void *context); /* text ends with a NUL */
	void (*row_end)(int ending, void *context);
	void *context;
};

/* False if its last cell has an opening quote and no closing one. */
bool delimited_split(const struct text *text, char separator, struct cell_reader reader);

#endif
