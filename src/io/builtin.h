/* builtin.h - the files of conf/, which the build puts inside the program. */
#ifndef IO_BUILTIN_H
#define IO_BUILTIN_H

struct builtin {
	const char *name;
	const char *text;
};

/* Ends with a NULL name. */
extern const struct builtin builtins[];

#endif
