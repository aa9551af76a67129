/* tiled_data.c - the tiles of a layer, in each way that Tiled stores them. */
#include <netinet/in.h>
#include <resolv.h>
#include <stdlib.h>
#include <zstd.h>
#define ZLIB_CONST
#include <zlib.h>

#include "base/text.h"
#include "maps/tiled_file.h"

enum { TILE_BYTES = 4 };

/* These each return how many tiles there are, up to one too many; or SIZE_MAX for bad data. */

static size_t
from_list(const json_t *list, uint32_t *numbers, size_t count)
{
	for (size_t i = 0; i < json_array_size(list) && i < count; i++) {
		const json_t *item = json_array_get(list, i);

		if (!json_is_number(item) || json_number_value(item) < 0 ||
		    json_number_value(item) > UINT32_MAX)
			return SIZE_MAX;
		numbers[i] = (uint32_t)json_number_value(item);
	}
	return json_array_size(list);
}

static size_t
from_csv(const char *text, uint32_t *numbers, size_t count)
{
	for (size_t i = 0;; i++) {
		unsigned long long number;
		char *end;

		text += strspn(text, ", \t\r\n");
		if (*text == '\0' || i == count)
			return i + (*text != '\0');
		number = strtoull(text, &end, 10);
		if (end == text || number > UINT32_MAX)
			return SIZE_MAX;
		numbers[i] = (uint32_t)number;
		text = end;
	}
}

/* Either zlib's wrapping or gzip's. */
static size_t
inflate_all(const uint8_t *packed, size_t size, void *bytes, size_t room)
{
	z_stream stream = {.next_in = packed,
			   .avail_in = (uInt)size,
			   .next_out = bytes,
			   .avail_out = (uInt)room};
	int rc = inflateInit2(&stream, MAX_WBITS + 32);

	if (rc != Z_OK)
		memory_exhausted();
	rc = inflate(&stream, Z_FINISH);
	inflateEnd(&stream);
	return rc == Z_STREAM_END ? stream.total_out : SIZE_MAX;
}

static size_t
from_base64(const char *text, const char *compression, uint32_t *numbers, size_t count)
{
	const size_t room = count * TILE_BYTES;
	uint8_t *packed = memory_new(strlen(text) + 1, 1);
	const int size = b64_pton(text, packed, strlen(text) + 1);
	size_t bytes = size < 0 ? SIZE_MAX : (size_t)size;

	if (size >= 0 && *compression == '\0')
		memcpy(numbers, packed, bytes < room ? bytes : room);
	else if (size >= 0 && strcmp(compression, "zstd") == 0)
		bytes = ZSTD_decompress(numbers, room, packed, bytes);
	else if (size >= 0)
		bytes = inflate_all(packed, bytes, numbers, room);
	free(packed);
	for (size_t i = 0; i < count; i++)
		numbers[i] = le32toh(numbers[i]);
	return bytes == SIZE_MAX || ZSTD_isError(bytes) != 0 || bytes % TILE_BYTES != 0
		       ? SIZE_MAX
		       : bytes / TILE_BYTES;
}

int
tiled_decode(const json_t *layer, const json_t *chunk, uint32_t *numbers, size_t count,
	     struct error *err)
{
	static const char *const compressions[] = {"", "zlib", "gzip", "zstd", NULL};
	const json_t *data = json_object_get(chunk, "data");
	const char *compression = tiled_text(layer, "compression");
	size_t found;

	if (word_index(compressions, compression) < 0)
		return error_set(
			err, "its compression is \"%.*s\"; save it as CSV, zlib, gzip or Zstandard",
			CLIPPED(compression, 40));
	if (!json_is_string(data))
		found = from_list(data, numbers, count);
	else if (strcmp(tiled_text(layer, "encoding"), "base64") == 0)
		found = from_base64(json_string_value(data), compression, numbers, count);
	else
		found = from_csv(json_string_value(data), numbers, count);
	if (found == SIZE_MAX)
		return error_set(err, "its tiles cannot be decoded; save it again from Tiled");
	if (found != count)
		return error_set(err,
				 "it has %s tiles than its %zu cells; save it again from Tiled",
				 found < count ? "fewer" : "more", count);
	return 0;
}
