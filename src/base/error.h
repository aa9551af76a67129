/* error.h - what went wrong, in words fit to show a user. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

enum error_kind {
	ERROR_INPUT, /* bad usage, bad input or failed I/O */
	ERROR_NO_ROUTE,
	ERROR_CANCELLED,
	ERROR_MEMORY, /* a job was refused as too large */
};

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
#define error_set(err, ...) (error_write(err, ERROR_INPUT, __VA_ARGS__), -1)
#define error_no_route(err, ...) (error_write(err, ERROR_NO_ROUTE, __VA_ARGS__), -1)
#define error_cancelled(err) (error_write(err, ERROR_CANCELLED, "cancelled"), -1)
/* Puts "context: " before the text. */
#define error_wrap(err, ...) (error_prepend(err, __VA_ARGS__), -1)
#define error_locate(err, origin) (error_prepend_origin(err, origin), -1)
#define error_at(err, origin, ...) \
	(error_write(err, ERROR_INPUT, __VA_ARGS__), error_locate(err, origin))

/* The process's exit status for this error. */
int error_status(const struct error *err);

#endif
