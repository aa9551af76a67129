/* file.h - reading text files. */
#ifndef IO_FILE_H
#define IO_FILE_H

#include <stdio.h>

#include "base/text.h"

/*
 * Overwrites text with a file, or a built-in one, as UTF-8 with no byte-order
 * mark. Refuses a file of more than most bytes, and one that is not text.
 */
int file_read_text(const char *path, size_t most, struct text *text, struct error *err);

/* Whether a file begins with a short word, in any case. */
bool file_starts(const char *path, const char *word);

/* Of its size and first 64 MB, to notice that it has changed. 0 if unreadable. */
uint64_t file_digest(const char *path);

/* Reads a script or a batch a line at a time, so that it may be a pipe. */
struct line_reader {
	struct origin origin; /* of the line last read */
	int descriptor;
	struct text buffer;
	size_t next;
	bool ended;
};

/* "-" is standard input. */
int line_reader_open(struct line_reader *reader, const char *path, struct error *err);
void line_reader_close(struct line_reader *reader);

enum line_result { LINE_READ, LINE_BAD, LINE_FAILED, LINE_END };

/*
 * Gives the next line that is not blank or a # comment, trimmed, until the next
 * call. After LINE_BAD it can go on; after LINE_FAILED it cannot.
 */
enum line_result line_reader_next(struct line_reader *reader, char **line, struct error *err);
/* Whether another line could be had within some milliseconds. */
bool line_reader_is_ready(struct line_reader *reader, int timeout_ms);

#endif
