/* table.h - the one table of commands. */
#ifndef COMMANDS_TABLE_H
#define COMMANDS_TABLE_H

#include "planner/command.h"

/* Ends with a NULL name. */
extern const struct command commands[];
extern const struct repertoire repertoire;

/* In help.c: how to begin, and every command with its keys. */
void help_write(struct text *out, const struct command *table, const struct settings *settings);

#endif
