#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/quantity.h"
#include "io/builtin.h"

enum { CHUNK = 1 << 16 };

#define UTF8_MARK "\xef\xbb\xbf"

/* Appends what one read gives. Returns how much, or -1 with errno set. */
static ssize_t
read_more(int descriptor, struct text *text)
{
	ssize_t got;

	ARRAY_RESERVE(*text, text->count + CHUNK + 1);
	do
		got = read(descriptor, text->at + text->count, CHUNK);
	while (got < 0 && errno == EINTR);
	text->count += got > 0 ? (size_t)got : 0;
	text->at[text->count] = '\0';
	return got;
}

static int
read_rest(int descriptor, size_t most, struct text *text, struct error *err)
{
	ssize_t got;

	while ((got = read_more(descriptor, text)) > 0)
		if (text->count > most)
			return error_set(err, "it is over the limit of %s; is it the right file?",
					 label_bytes((double)most).text);
	return got < 0 ? error_set(err, "%s", strerror(errno)) : 0;
}

static bool
is_utf16(const struct text *text)
{
	return text->count >= 2 &&
	       (memcmp(text->at, "\xff\xfe", 2) == 0 || memcmp(text->at, "\xfe\xff", 2) == 0);
}

static int
from_utf16(struct text *text, struct error *err)
{
	iconv_t converter = iconv_open("UTF-8", "UTF-16");
	struct text result = {0};
	char *in = text->at, *out;
	size_t left = text->count, room = 2 * text->count;

	if ((intptr_t)converter == -1)
		return error_set(err, "UTF-16 cannot be read here; save it as UTF-8");
	ARRAY_RESERVE(result, room + 1);
	out = result.at;
	iconv(converter, &in, &left, &out, &room);
	iconv_close(converter);
	*out = '\0';
	result.count = (size_t)(out - result.at);
	text_free(text);
	*text = result;
	return left == 0 ? 0 : error_set(err, "its UTF-16 is damaged; save it as UTF-8");
}

static int
strip_mark(struct text *text, struct error *err)
{
	if (is_utf16(text))
		return from_utf16(text, err);
	if (text_starts(text->at, UTF8_MARK)) {
		text->count -= strlen(UTF8_MARK);
		memmove(text->at, text->at + strlen(UTF8_MARK), text->count + 1);
	}
	return 0;
}

/* Counts on from origin's line to the first that is not UTF-8 text, if any. */
static int
check_text(const char *text, size_t count, struct origin origin, struct error *err)
{
	for (const char *end = text + count; text < end;) {
		const char *start = text;

		origin.line += *text == '\n';
		if (*text > 0 && (unsigned char)*text < 0x80)
			text++;
		else if (*text == '\0' || (text_next(&text) == TEXT_MALFORMED && text == start + 1))
			return error_at(err, origin,
					"this is not UTF-8 text; save the file as UTF-8");
	}
	return 0;
}

int
file_read_text(const char *path, size_t most, struct text *text, struct error *err)
{
	int descriptor, rc;

	text->count = 0;
	for (const struct builtin *file = builtins; path_is_built_in(path) && file->name != NULL;
	     file++) {
		if (strcmp(file->name, path_name(path)) == 0) {
			text_add_bytes(text, file->text, strlen(file->text));
			return 0;
		}
	}
	descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
	if (descriptor < 0)
		return error_set(err, "%s: %s", path, strerror(errno));
	rc = read_rest(descriptor, most, text, err);
	close(descriptor);
	if (rc < 0 || strip_mark(text, err) < 0)
		return error_wrap(err, "%s", path);
	return check_text(text->at, text->count, (struct origin){path, 1}, err);
}

bool
file_starts(const char *path, const char *word)
{
	const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	char start[32] = "";
	const bool starts = descriptor >= 0 && pread(descriptor, start, sizeof(start) - 1, 0) > 0 &&
			    text_starts(start, word);

	if (descriptor >= 0)
		close(descriptor);
	return starts;
}

uint64_t
file_digest(const char *path)
{
	const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	struct text chunk = {0};
	struct stat status;
	uint64_t digest = 0;

	if (descriptor < 0)
		return 0;
	if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
		digest = (uint64_t)status.st_size;
		for (int i = 0; i < 1024 && read_more(descriptor, &chunk) > 0; i++, chunk.count = 0)
			digest = hash_digest(digest, chunk.at, chunk.count);
	}
	text_free(&chunk);
	close(descriptor);
	return digest;
}

int
line_reader_open(struct line_reader *reader, const char *path, struct error *err)
{
	const bool piped = strcmp(path, "-") == 0;

	*reader = (struct line_reader){
		.origin = {piped ? "stdin" : path, 0},
		.descriptor = piped ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC),
	};
	if (reader->descriptor < 0 || read_more(reader->descriptor, &reader->buffer) < 0) {
		error_write(err, ERROR_INPUT, "%s", strerror(errno));
	} else {
		reader->ended = reader->buffer.count == 0 || is_utf16(&reader->buffer);
		if ((!is_utf16(&reader->buffer) ||
		     read_rest(reader->descriptor, LIMIT_YAML_BYTES, &reader->buffer, err) == 0) &&
		    strip_mark(&reader->buffer, err) == 0)
			return 0;
	}
	line_reader_close(reader);
	return error_wrap(err, "%s", path);
}

void
line_reader_close(struct line_reader *reader)
{
	if (reader->descriptor >= 0)
		close(reader->descriptor);
	reader->descriptor = -1;
	text_free(&reader->buffer);
}

/* The length of the next line with its ending, or 0 if it is not all here yet. */
static size_t
whole_line(const struct line_reader *reader)
{
	const char *start = reader->buffer.at + reader->next;
	const size_t left = reader->buffer.count - reader->next;

	for (size_t i = 0; i < left; i++)
		if (start[i] == '\n' || (start[i] == '\r' && i + 1 < left && start[i + 1] != '\n'))
			return i + 1;
	return reader->ended ? left : 0;
}

/* Reads on to the end of a line. One that is far too long ends the reading. */
static int
fill(struct line_reader *reader, struct error *err)
{
	struct text *buffer = &reader->buffer;

	while (whole_line(reader) == 0 && !reader->ended) {
		ssize_t got;

		buffer->count -= reader->next;
		memmove(buffer->at, buffer->at + reader->next, buffer->count);
		reader->next = 0;
		if (buffer->count > 16 * (size_t)LIMIT_LINE)
			return error_at(err, reader->origin,
					"the line is over the limit of %d bytes", LIMIT_LINE);
		got = read_more(reader->descriptor, buffer);
		if (got < 0)
			return error_at(err, reader->origin, "%s", strerror(errno));
		reader->ended = got == 0;
	}
	return 0;
}

/* A spreadsheet's errors begin with # too, and their lines must not vanish. */
static bool
is_comment(const char *line)
{
	static const char *const errors[] = {"#DIV/0!", "#N/A",	 "#NAME?", "#NULL!",
					     "#NUM!",	"#REF!", "#VALUE!"};

	for (size_t i = 0; *line == '#' && i < COUNT_OF(errors); i++)
		if (text_starts(line, errors[i]))
			return false;
	return *line == '#';
}

enum line_result
line_reader_next(struct line_reader *reader, char **line, struct error *err)
{
	do {
		size_t length;

		reader->origin.line++;
		if (fill(reader, err) < 0)
			return LINE_FAILED;
		length = whole_line(reader);
		if (length == 0)
			return LINE_END;
		*line = reader->buffer.at + reader->next;
		reader->next += length;
		if ((*line)[length - 1] == '\n' || (*line)[length - 1] == '\r')
			(*line)[--length] = '\0';
		if (length > LIMIT_LINE) {
			(void)error_at(err, reader->origin,
				       "the line is over the limit of %d bytes", LIMIT_LINE);
			return LINE_BAD;
		}
		if (check_text(*line, length, reader->origin, err) < 0)
			return LINE_BAD;
		*line = text_trim(*line);
	} while (**line == '\0' || is_comment(*line));
	return LINE_READ;
}

bool
line_reader_is_ready(struct line_reader *reader, int timeout_ms)
{
	struct pollfd input = {.fd = reader->descriptor, .events = POLLIN};

	return reader->ended || whole_line(reader) > 0 || poll(&input, 1, timeout_ms) > 0;
}
