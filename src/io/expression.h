/* expression.h - a user's formula, compiled by muparser, which is loaded when first needed. */
#ifndef IO_EXPRESSION_H
#define IO_EXPRESSION_H

#include "base/text.h"

struct expression;

struct variables {
	const char *const *names;
	double *values; /* borrowed by the expression, which reads them each time */
	size_t count;
};

/* The error begins with the position of the mistake. One thread at a time may use the result. */
int expression_compile(const char *text, struct variables variables, struct expression **out,
		       struct error *err);
/* Accepts NULL. */
void expression_free(struct expression *expression);
double expression_value(struct expression *expression);

/* Whether a formula could have it as a variable, and whether one does. */
bool expression_can_name(const char *name);
bool expression_names(const char *text, const char *name);

#endif
