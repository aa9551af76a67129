/* osm_pbf.c - OpenStreetMap's binary format: deflated blocks of protocol buffers. */
#include <stdlib.h>
#include <string.h>

#include "vectors/osm_stream.h"

/* The format's own limits. */
enum { MOST_HEADER = 64 << 10, MOST_BLOCK = 32 << 20 };

/* The numbers of the fields that are read, by message. */
enum { HEADER_TYPE = 1, HEADER_SIZE = 3 };
enum { BLOB_RAW = 1, BLOB_RAW_SIZE = 2, BLOB_ZLIB = 3 };
enum { FILE_REQUIRES = 4 };
enum {
	BLOCK_STRINGS = 1,
	BLOCK_GROUP = 2,
	BLOCK_GRANULARITY = 17,
	BLOCK_LATITUDE = 19,
	BLOCK_LONGITUDE = 20
};
enum { GROUP_NODE = 1, GROUP_DENSE = 2, GROUP_WAY = 3, GROUP_RELATION = 4 };
enum {
	ITEM_ID = 1,
	ITEM_KEYS = 2,
	ITEM_VALUES = 3,
	NODE_LATITUDE = 8,
	NODE_LONGITUDE = 9,
	DENSE_TAGS = 10
};
enum { WAY_NODES = 8, RELATION_IDS = 9, RELATION_KINDS = 10, FIELD_LIMIT = 21 };

struct bytes {
	const uint8_t *at, *end;
};

/* It has a number or bytes, as its wire type says. */
struct field {
	uint64_t key, number;
	struct bytes bytes;
};

struct pbf {
	const struct osm_visitor *visitor;
	bool broken, stopped;
	ARRAY(uint8_t) packed, unpacked;
	/* Of the block in hand. */
	struct osm_block block;
	ARRAY(char) letters;
	ARRAY(const char *) strings;
	uint64_t granularity, latitude, longitude; /* in billionths of a degree */
	ARRAY(struct tag) tags;
	ARRAY(int64_t) members;
};

static inline uint64_t
take_varint(struct pbf *pbf, struct bytes *from)
{
	uint64_t value = 0;

	for (int shift = 0; shift < 64 && from->at != from->end; shift += 7) {
		const uint8_t byte = *from->at++;

		value |= (uint64_t)(byte & 0x7f) << shift;
		if (byte < 0x80)
			return value;
	}
	pbf->broken = true;
	from->at = from->end;
	return 0;
}

/* Signed numbers are kept unsigned, so that no sum of them can overflow. */
static inline uint64_t
unzigzag(uint64_t value)
{
	return value >> 1 ^ -(value & 1);
}

static bool
take_field(struct pbf *pbf, struct bytes *from, struct field *field)
{
	enum { VARINT = 0, FIXED_64 = 1, DELIMITED = 2, FIXED_32 = 5 };
	uint64_t head, length = 0;

	if (from->at == from->end || pbf->broken || pbf->stopped)
		return false;
	head = take_varint(pbf, from);
	*field = (struct field){.key = head >> 3};
	if ((head & 7) == VARINT)
		field->number = take_varint(pbf, from);
	else if ((head & 7) == DELIMITED)
		length = take_varint(pbf, from);
	else if ((head & 7) == FIXED_64 || (head & 7) == FIXED_32)
		length = (head & 7) == FIXED_64 ? 8 : 4;
	else
		pbf->broken = true;
	pbf->broken |= length > (uint64_t)(from->end - from->at);
	if (pbf->broken)
		return false;
	field->bytes = (struct bytes){from->at, from->at + length};
	from->at += length;
	return true;
}

/* The last field of each number; those that are absent are zeroed. */
struct message {
	struct field fields[FIELD_LIMIT];
};

static void
parse(struct pbf *pbf, struct bytes from, size_t limit, struct message *message)
{
	memset(message->fields, 0, limit * sizeof(*message->fields));
	for (struct field field; take_field(pbf, &from, &field);)
		if (field.key < limit)
			message->fields[field.key] = field;
}

static bool
is_text(struct bytes bytes, const char *text)
{
	return bytes.at != NULL && (size_t)(bytes.end - bytes.at) == strlen(text) &&
	       memcmp(bytes.at, text, strlen(text)) == 0;
}

static void
add_tag(struct pbf *pbf, uint64_t key, uint64_t value)
{
	pbf->broken |= key >= pbf->strings.count || value >= pbf->strings.count;
	if (!pbf->broken)
		ARRAY_PUSH(pbf->tags, (struct tag){pbf->strings.at[key], pbf->strings.at[value]});
}

/* With the tags and members that have been gathered. */
static void
emit(struct pbf *pbf, struct osm_element element)
{
	struct id_span *ids = &pbf->block.ids[element.kind];

	ids->first = element.id < ids->first ? element.id : ids->first;
	ids->last = element.id > ids->last ? element.id : ids->last;
	element.tags = (struct tags){pbf->tags.at, pbf->tags.count};
	element.members.at = pbf->members.at;
	element.members.count = pbf->members.count;
	pbf->stopped = !pbf->broken && !pbf->visitor->visit(pbf->visitor->context, &element);
	pbf->tags.count = pbf->members.count = 0;
}

static void
emit_node(struct pbf *pbf, uint64_t id, uint64_t longitude, uint64_t latitude)
{
	const int64_t east = (int64_t)(pbf->longitude + pbf->granularity * longitude) / 100;
	const int64_t north = (int64_t)(pbf->latitude + pbf->granularity * latitude) / 100;

	/* A node that was deleted has a position far beyond the globe. */
	if (llabs(east) <= 1800000000 && llabs(north) <= 900000000)
		emit(pbf, (struct osm_element){.kind = OSM_NODE,
					       .id = (int64_t)id,
					       .longitude = (int32_t)east,
					       .latitude = (int32_t)north});
	pbf->tags.count = 0;
}

static void
read_dense(struct pbf *pbf, struct message *dense)
{
	struct bytes *ids = &dense->fields[ITEM_ID].bytes, *tags = &dense->fields[DENSE_TAGS].bytes;
	uint64_t id = 0, longitude = 0, latitude = 0;

	while (ids->at != ids->end && !pbf->broken && !pbf->stopped) {
		id += unzigzag(take_varint(pbf, ids));
		longitude += unzigzag(take_varint(pbf, &dense->fields[NODE_LONGITUDE].bytes));
		latitude += unzigzag(take_varint(pbf, &dense->fields[NODE_LATITUDE].bytes));
		for (uint64_t key; tags->at != tags->end && (key = take_varint(pbf, tags)) != 0;)
			add_tag(pbf, key, take_varint(pbf, tags));
		emit_node(pbf, id, longitude, latitude);
	}
}

static void
read_item(struct pbf *pbf, uint64_t type, struct message *item)
{
	struct field *fields = item->fields;
	struct bytes *members = &fields[type == GROUP_WAY ? WAY_NODES : RELATION_IDS].bytes;

	while (fields[ITEM_KEYS].bytes.at != fields[ITEM_KEYS].bytes.end) {
		const uint64_t key = take_varint(pbf, &fields[ITEM_KEYS].bytes);

		add_tag(pbf, key, take_varint(pbf, &fields[ITEM_VALUES].bytes));
	}
	if (type == GROUP_NODE) {
		emit_node(pbf, unzigzag(fields[ITEM_ID].number),
			  unzigzag(fields[NODE_LONGITUDE].number),
			  unzigzag(fields[NODE_LATITUDE].number));
		return;
	}
	for (uint64_t member = 0; members->at != members->end;) {
		member += unzigzag(take_varint(pbf, members));
		if (type == GROUP_WAY || take_varint(pbf, &fields[RELATION_KINDS].bytes) == OSM_WAY)
			ARRAY_PUSH(pbf->members, (int64_t)member);
	}
	emit(pbf, (struct osm_element){.kind = type == GROUP_WAY ? OSM_WAY : OSM_RELATION,
				       .id = (int64_t)fields[ITEM_ID].number});
}

/* Each string is shorter than its field, so with its terminator it fits in as much room. */
static void
read_strings(struct pbf *pbf, struct bytes table)
{
	pbf->strings.count = pbf->letters.count = 0;
	ARRAY_RESERVE(pbf->letters, table.at != NULL ? (size_t)(table.end - table.at) + 1 : 1);
	for (struct field field; take_field(pbf, &table, &field);) {
		const size_t length = (size_t)(field.bytes.end - field.bytes.at);
		char *copy = memcpy(pbf->letters.at + pbf->letters.count, field.bytes.at, length);

		copy[length] = '\0';
		pbf->letters.count += length + 1;
		ARRAY_PUSH(pbf->strings, copy);
	}
}

static void
read_block(struct pbf *pbf, struct bytes block)
{
	struct message message;

	parse(pbf, block, FIELD_LIMIT, &message);
	read_strings(pbf, message.fields[BLOCK_STRINGS].bytes);
	pbf->granularity = message.fields[BLOCK_GRANULARITY].key != 0
				   ? message.fields[BLOCK_GRANULARITY].number
				   : 100;
	pbf->latitude = message.fields[BLOCK_LATITUDE].number;
	pbf->longitude = message.fields[BLOCK_LONGITUDE].number;
	for (struct field group, item; take_field(pbf, &block, &group);) {
		while (group.key == BLOCK_GROUP && take_field(pbf, &group.bytes, &item)) {
			parse(pbf, item.bytes, DENSE_TAGS + 1, &message);
			if (item.key == GROUP_DENSE)
				read_dense(pbf, &message);
			else if (item.key >= GROUP_NODE && item.key <= GROUP_RELATION)
				read_item(pbf, item.key, &message);
		}
	}
}

static int
check_features(struct pbf *pbf, struct bytes header, const char *path, struct error *err)
{
	for (struct field field; take_field(pbf, &header, &field);)
		if (field.key == FILE_REQUIRES && !is_text(field.bytes, "OsmSchema-V0.6") &&
		    !is_text(field.bytes, "DenseNodes"))
			return error_set(err,
					 "%s needs the feature %.*s; for a file of history, take "
					 "one moment of it with: osmium time-filter",
					 path, int_min((int)(field.bytes.end - field.bytes.at), 40),
					 (const char *)field.bytes.at);
	return 0;
}

static struct bytes
read_bytes(struct pbf *pbf, VSILFILE *stream, uint64_t count, size_t most)
{
	pbf->broken |= count > most;
	ARRAY_RESERVE(pbf->packed, pbf->broken ? 1 : count + 1);
	pbf->broken = pbf->broken || gdal->VSIFReadL(pbf->packed.at, 1, count, stream) != count;
	return (struct bytes){pbf->packed.at, pbf->packed.at + (pbf->broken ? 0 : count)};
}

static int
read_blob(struct pbf *pbf, const struct osm_file *file, uint64_t size, struct bytes *contents,
	  struct error *err)
{
	struct message blob;
	struct bytes zlib;
	size_t count;

	parse(pbf, read_bytes(pbf, file->stream, size, MOST_BLOCK), BLOB_ZLIB + 1, &blob);
	*contents = blob.fields[BLOB_RAW].bytes;
	zlib = blob.fields[BLOB_ZLIB].bytes;
	count = blob.fields[BLOB_RAW_SIZE].number;
	pbf->broken |= count > MOST_BLOCK;
	if (contents->at != NULL || pbf->broken)
		return 0;
	if (zlib.at == NULL)
		return error_set(err,
				 "%s is not compressed with zlib; convert it with: osmium cat FILE "
				 "-o NEW.osm.pbf",
				 file->path);
	ARRAY_RESERVE(pbf->unpacked, count + 1);
	pbf->broken = gdal->CPLZLibInflate(zlib.at, (size_t)(zlib.end - zlib.at), pbf->unpacked.at,
					   count + 1, &count) == NULL;
	*contents = (struct bytes){pbf->unpacked.at, pbf->unpacked.at + (pbf->broken ? 0 : count)};
	return 0;
}

static bool
is_wanted(const struct osm_file *file, const struct osm_visitor *visitor, size_t index)
{
	if (index >= file->blocks.count || visitor->wants == NULL)
		return true;
	for (enum osm_kind kind = OSM_NODE; kind < OSM_KINDS; kind++)
		if (visitor->wants(visitor->context, kind, file->blocks.at[index].ids[kind]))
			return true;
	return false;
}

static int
read_part(struct pbf *pbf, struct osm_file *file, size_t index, uint64_t header_size,
	  struct error *err)
{
	struct message header;
	struct bytes contents;
	bool is_data, is_head;

	parse(pbf, read_bytes(pbf, file->stream, header_size, MOST_HEADER), HEADER_SIZE + 1,
	      &header);
	is_data = is_text(header.fields[HEADER_TYPE].bytes, "OSMData");
	is_head = is_text(header.fields[HEADER_TYPE].bytes, "OSMHeader");
	if (!is_wanted(file, pbf->visitor, index)) {
		gdal->VSIFSeekL(file->stream, header.fields[HEADER_SIZE].number, SEEK_CUR);
		return 0;
	}
	if (read_blob(pbf, file, header.fields[HEADER_SIZE].number, &contents, err) < 0 ||
	    (is_head && check_features(pbf, contents, file->path, err) < 0))
		return -1;
	for (enum osm_kind kind = OSM_NODE; kind < OSM_KINDS; kind++)
		pbf->block.ids[kind] = (struct id_span){INT64_MAX, INT64_MIN};
	if (is_data)
		read_block(pbf, contents);
	if (index == file->blocks.count && !pbf->stopped)
		ARRAY_PUSH(file->blocks, pbf->block);
	return 0;
}

int
osm_read_pbf(struct osm_file *file, const struct osm_visitor *visitor, struct error *err)
{
	struct pbf pbf = {.visitor = visitor};
	uint8_t size[4];
	size_t got, index = 0;
	int rc = 0;

	for (; rc == 0 && !pbf.broken && !pbf.stopped &&
	       (got = gdal->VSIFReadL(size, 1, sizeof(size), file->stream)) > 0;
	     index++) {
		pbf.broken = got < sizeof(size);
		if (!pbf.broken)
			rc = read_part(&pbf, file, index,
				       (uint64_t)size[0] << 24 | (uint64_t)size[1] << 16 |
					       (uint64_t)size[2] << 8 | size[3],
				       err);
	}
	if (rc == 0 && pbf.broken)
		rc = error_set(err, "%s is damaged or cut short in block %zu; download it again",
			       file->path, index);
	free(pbf.packed.at);
	free(pbf.unpacked.at);
	free(pbf.letters.at);
	free(pbf.strings.at);
	free(pbf.tags.at);
	free(pbf.members.at);
	return rc;
}
