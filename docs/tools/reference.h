/* reference.h - the program's own tables, for the manual and for bash. */
#ifndef DOCS_REFERENCE_H
#define DOCS_REFERENCE_H

#include "table.h"

/* help.c, from the text of --help. */
void print_subcommands(enum markup markup);
void print_options(enum markup markup);
void print_bash_options(void);

/* settings.c, from settings_schema. */
void print_settings(enum markup markup);
void print_bash_settings(void);

#endif
