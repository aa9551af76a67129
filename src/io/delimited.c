#include "io/delimited.h"

#include <csv.h>

#include "base/memory.h"

static int
is_space(unsigned char byte)
{
	return byte == ' ';
}

bool
delimited_split(const struct text *text, char separator, struct cell_reader reader)
{
	struct csv_parser parser;
	bool closed;

	csv_init(&parser, CSV_APPEND_NULL);
	csv_set_delim(&parser, (unsigned char)separator);
	csv_set_space_func(&parser, is_space);
	csv_set_blk_size(&parser, 1 << 16);
	if (csv_parse(&parser, text->at, text->count, reader.cell, reader.row_end,
		      reader.context) != text->count)
		memory_exhausted();
	csv_set_opts(&parser, CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
	closed = csv_fini(&parser, reader.cell, reader.row_end, reader.context) == 0;
	csv_set_opts(&parser, CSV_APPEND_NULL);
	csv_fini(&parser, reader.cell, reader.row_end, reader.context);
	csv_free(&parser);
	return closed;
}
