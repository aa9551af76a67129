/* error.h - what went wrong, in words fit to show a user. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

enum error_kind {
	ERROR_INPUT, /* bad usage, bad input or failed I/O */
	ERROR_OFF_MAP,
	ERROR_MEMORY, /* a job was refused as too large */
	ERROR_CANCELLED,
	/* The rest say why there is no route. */
	ERROR_BLOCKED, /* a stop cannot be entered */
	ERROR_CUT_OFF,
	ERROR_OUT_OF_RANGE,
	ERROR_CLOSED, /* by closures, or by when a stop must be reached */
	ERROR_NO_ROADS, /* are open to a mode that keeps to them */
	ERROR_KINDS,
};

/* The word by which programs know each. */
extern const char *const error_codes[ERROR_KINDS];

/* text is always valid UTF-8 with no control characters. */
struct error {
	enum error_kind kind;
	char text[768];
};

/* Where a piece of input was written. line is 0 when there is none. */
struct origin {
	const char *file;
	int line;
};

void error_write(struct error *err, enum error_kind kind, const char *format, ...)
	PRINTF_LIKE(3, 4);
void error_prepend(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);
void error_append(struct error *err, const char *text);
void error_prepend_origin(struct error *err, struct origin origin);

/* All of these yield -1, so that a caller can return them. */
#define error_as(err, kind, ...) (error_write(err, kind, __VA_ARGS__), -1)
#define error_set(err, ...) error_as(err, ERROR_INPUT, __VA_ARGS__)
#define error_cancelled(err) error_as(err, ERROR_CANCELLED, "cancelled")
/* Puts "context: " before the text. */
#define error_wrap(err, ...) (error_prepend(err, __VA_ARGS__), -1)
#define error_locate(err, origin) (error_prepend_origin(err, origin), -1)
#define error_at(err, origin, ...) \
	(error_write(err, ERROR_INPUT, __VA_ARGS__), error_locate(err, origin))

/* Sets err to lead, followed by the words. Returns -1. */
int not_a_word(const char *const *words, const char *lead, struct error *err);

static inline bool
error_is_no_route(const struct error *err)
{
	return err->kind >= ERROR_BLOCKED;
}

#endif
