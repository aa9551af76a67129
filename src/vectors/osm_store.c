/*
 * osm_store.c - choosing what to keep of an OpenStreetMap file.
 *
 * Of a node beyond the map, only its Cohen-Sutherland outcode is noted, and that once for a run of
 * ids. A way or a relation whose members all lie beyond one side is dropped. What the rest still
 * lack is fetched by reading the file again, skipping the blocks that cannot hold it.
 */
#include "vectors/osm_store.h"

#include <stdlib.h>
#include <string.h>

enum side {
	SIDE_WEST = 1,
	SIDE_EAST = 2,
	SIDE_SOUTH = 4,
	SIDE_NORTH = 8,
	SIDE_FAR = 16,
	SIDES_ALL = 31
};

/* In ten-millionths of a degree. West and east are measured from a meridian through the map. */
struct geo_box {
	int64_t meridian, west, east, south, north;
};

#define HALF_TURN INT64_C(1800000000)

/* All from this id on, up to the next run, lie beyond these sides. */
struct side_run {
	int64_t id;
	unsigned sides;
};

struct sifter {
	struct osm_store *store;
	const struct atlas *atlas;
	struct geo_box box;
	/* Runs need a file in order: nodes, then ways, then relations, each by id. */
	bool in_order, trusts_order;
	struct osm_element last;
	ARRAY(struct side_run) runs[OSM_RELATION];
	size_t hint; /* the run last found */
	/* On a later reading. */
	enum osm_kind wanted_kind;
	ARRAY(int64_t) wanted;
};

static int64_t
id_at(const void *records, size_t size, size_t index)
{
	return *(const int64_t *)((const char *)records + index * size);
}

/* The index of the first record from id on, by galloping from a guess and then bisecting. */
static size_t
seek(const void *records, size_t count, size_t size, int64_t id, size_t guess)
{
	size_t low = guess < count ? guess : count, high = low;

	for (size_t stride = 1; low > 0 && id_at(records, size, low - 1) >= id; stride *= 4) {
		high = low - 1;
		low = low > stride ? low - stride : 0;
	}
	for (size_t stride = 1; high < count && id_at(records, size, high) < id; stride *= 4) {
		low = high + 1;
		high = count - high > stride ? high + stride : count;
	}
	while (low < high) {
		const size_t middle = low + (high - low) / 2;

		if (id_at(records, size, middle) < id)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

#define SEEK(array, id, guess) seek((array).at, (array).count, sizeof(*(array).at), id, guess)

const struct osm_node *
osm_store_node(const struct osm_store *store, int64_t id, const struct osm_node *near)
{
	const size_t index = SEEK(store->nodes, id,
				  near != NULL ? (size_t)(near - store->nodes.at) : 0);

	return index < store->nodes.count && store->nodes.at[index].id == id
		       ? &store->nodes.at[index]
		       : NULL;
}

struct osm_record *
osm_store_way(const struct osm_store *store, int64_t id)
{
	const osm_record_array *ways = &store->records[OSM_WAY];
	const size_t index = SEEK(*ways, id, 0);

	return index < ways->count && ways->at[index].id == id ? &ways->at[index] : NULL;
}

/* Round a grid of samples, with a margin for what curves between them. */
static struct geo_box
geo_box_of(const struct georef *georef, struct box cells)
{
	enum { SAMPLES = 17 };
	const struct geo_box globe = {0, -HALF_TURN, HALF_TURN, -HALF_TURN, HALF_TURN};
	const struct box wide = box_grow(cells, 2);
	struct vec middle, low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY}, margin;

	if (!georef_to_geo(georef,
			   (struct vec){(cells.x0 + cells.x1) / 2.0, (cells.y0 + cells.y1) / 2.0},
			   &middle))
		return globe;
	for (int row = 0; row < SAMPLES; row++) {
		for (int column = 0; column < SAMPLES; column++) {
			const struct vec at = {
				wide.x0 + (wide.x1 - wide.x0) * (column / (SAMPLES - 1.0)),
				wide.y0 + (wide.y1 - wide.y0) * (row / (SAMPLES - 1.0))};
			struct vec geo;

			if (!georef_to_geo(georef, at, &geo) ||
			    fabs(geo.x = remainder(geo.x - middle.x, 360)) > 80)
				return globe;
			low = (struct vec){fmin(low.x, geo.x), fmin(low.y, geo.y)};
			high = (struct vec){fmax(high.x, geo.x), fmax(high.y, geo.y)};
		}
	}
	margin = vec_scale(vec_sub(high, low), 0.01);
	low = vec_scale(vec_sub(low, margin), 1e7);
	high = vec_scale(vec_add(high, margin), 1e7);
	return (struct geo_box){llround(middle.x * 1e7), llround(low.x), llround(high.x),
				llround(low.y), llround(high.y)};
}

static unsigned
sides_of_node(const struct geo_box *box, const struct osm_element *node)
{
	int64_t east = node->longitude - box->meridian;

	if (llabs(east) > HALF_TURN)
		east -= east > 0 ? 2 * HALF_TURN : -2 * HALF_TURN;
	/* A way across the meridian opposite has nodes to both west and east. */
	return (east < box->west ? SIDE_WEST : 0) | (east > box->east ? SIDE_EAST : 0) |
	       (node->latitude < box->south ? SIDE_SOUTH : 0) |
	       (node->latitude > box->north ? SIDE_NORTH : 0) |
	       (llabs(east) > HALF_TURN / 2 && box->east < HALF_TURN ? SIDE_FAR : 0);
}

static unsigned
sides_of_id(struct sifter *sifter, enum osm_kind kind, int64_t id)
{
	const size_t count = sifter->runs[kind].count;
	const struct side_run *runs = sifter->runs[kind].at;

	sifter->hint = SEEK(sifter->runs[kind], id, sifter->hint);
	if (sifter->hint < count && runs[sifter->hint].id == id)
		return runs[sifter->hint].sides;
	return sifter->hint > 0 ? runs[sifter->hint - 1].sides : 0;
}

/* Those that all of it lies beyond. */
static unsigned
sides_of(struct sifter *sifter, const struct osm_element *element)
{
	unsigned sides = SIDES_ALL;

	if (element->kind == OSM_NODE)
		return sides_of_node(&sifter->box, element);
	for (size_t i = 0; i < element->members.count && sides != 0; i++)
		sides &= sides_of_id(sifter, element->kind - 1, element->members.at[i]);
	return sides;
}

static void
keep(struct osm_store *store, const struct osm_element *element, unsigned uses)
{
	static const unsigned useful[OSM_KINDS] = {USE_NAMED | USE_ON_WAY, ~0U,
						   USES_OF_AREAS | USE_ROUTE};
	struct osm_record record = {.id = element->id,
				    .first = store->members.count,
				    .count = element->members.count,
				    .uses = uses & useful[element->kind]};

	if (element->kind == OSM_NODE)
		ARRAY_PUSH(store->nodes,
			   (struct osm_node){element->id, element->longitude, element->latitude});
	/* Any way may turn out to be part of a relation. */
	if (record.uses == 0 && element->kind != OSM_WAY)
		return;
	if (record.uses != 0)
		record.tags = tags_copy(&store->arena, element->tags);
	EACH (member, element->members)
		ARRAY_PUSH(store->members, *member);
	ARRAY_PUSH(store->records[element->kind], record);
}

static bool
sift(void *context, const struct osm_element *element)
{
	struct sifter *sifter = context;
	const enum osm_kind kind = element->kind;
	const unsigned sides = sifter->trusts_order ? sides_of(sifter, element) : 0;

	sifter->in_order &= kind > sifter->last.kind ||
			    (kind == sifter->last.kind && element->id > sifter->last.id);
	sifter->last.kind = kind;
	sifter->last.id = element->id;
	if (kind != OSM_RELATION &&
	    sides != (sifter->runs[kind].count > 0 ? ARRAY_LAST(sifter->runs[kind]).sides : 0))
		ARRAY_PUSH(sifter->runs[kind], (struct side_run){element->id, sides});
	if (sides == 0)
		keep(sifter->store, element, atlas_uses(sifter->atlas, element->tags));
	return sifter->in_order || !sifter->trusts_order;
}

static bool
wants(void *context, enum osm_kind kind, struct id_span ids)
{
	struct sifter *sifter = context;

	if (kind != sifter->wanted_kind)
		return false;
	sifter->hint = SEEK(sifter->wanted, ids.first, sifter->hint);
	return sifter->hint < sifter->wanted.count && sifter->wanted.at[sifter->hint] <= ids.last;
}

static bool
fetch(void *context, const struct osm_element *element)
{
	struct sifter *sifter = context;

	if (wants(sifter, element->kind, (struct id_span){element->id, element->id}))
		keep(sifter->store, element, 0);
	return element->kind < sifter->wanted_kind ||
	       (element->kind == sifter->wanted_kind && element->id < ARRAY_LAST(sifter->wanted));
}

static int
read_file(struct osm_file *file, struct osm_visitor visitor, struct error *err)
{
	char first = 1;

	gdal->VSIFSeekL(file->stream, 0, SEEK_SET);
	gdal->VSIFReadL(&first, 1, 1, file->stream);
	gdal->VSIFSeekL(file->stream, 0, SEEK_SET);
	return (first == 0 ? osm_read_pbf : osm_read_xml)(file, &visitor, err);
}

static int
compare_ids(const void *a, const void *b)
{
	return (*(const int64_t *)a > *(const int64_t *)b) -
	       (*(const int64_t *)a < *(const int64_t *)b);
}

/* Overpass may send a way twice, once without its tags. That copy comes last. */
static int
compare_records(const void *a, const void *b)
{
	const struct osm_record *left = a, *right = b;

	return left->id != right->id ? compare_ids(a, b) : (right->uses != 0) - (left->uses != 0);
}

/* Returns how many are left once repeats are dropped. */
static size_t
sort_by_id(void *records, size_t count, size_t size, int (*compare)(const void *, const void *))
{
	size_t kept = 1;

	while (kept < count && id_at(records, size, kept - 1) < id_at(records, size, kept))
		kept++;
	if (kept >= count)
		return count;
	qsort(records, count, size, compare);
	kept = 1;
	for (size_t i = 1; i < count; i++)
		if (id_at(records, size, i) != id_at(records, size, kept - 1))
			memmove((char *)records + kept++ * size, (char *)records + i * size, size);
	return kept;
}

#define SORT_BY_ID(array) \
	((array).count = sort_by_id((array).at, (array).count, sizeof(*(array).at), compare_ids))

static void
sort_store(struct osm_store *store)
{
	SORT_BY_ID(store->nodes);
	for (enum osm_kind kind = OSM_NODE; kind < OSM_KINDS; kind++) {
		osm_record_array *records = &store->records[kind];

		records->count = sort_by_id(records->at, records->count, sizeof(*records->at),
					    compare_records);
	}
}

static void
want_members(struct sifter *sifter, const struct osm_record *record, enum osm_kind kind)
{
	for (size_t i = record->first; i < record->first + record->count; i++)
		if (sides_of_id(sifter, kind, sifter->store->members.at[i]) != 0)
			ARRAY_PUSH(sifter->wanted, sifter->store->members.at[i]);
}

static int
fetch_wanted(struct sifter *sifter, struct osm_file *file, enum osm_kind kind, struct error *err)
{
	int rc = 0;

	sifter->wanted_kind = kind;
	SORT_BY_ID(sifter->wanted);
	if (sifter->wanted.count > 0)
		rc = read_file(file, (struct osm_visitor){fetch, wants, sifter}, err);
	sifter->wanted.count = 0;
	sort_store(sifter->store);
	return rc;
}

static int
fetch_the_rest(struct sifter *sifter, struct osm_file *file, struct error *err)
{
	const struct osm_store *store = sifter->store;

	EACH (relation, store->records[OSM_RELATION])
		if ((relation->uses & USES_OF_AREAS) != 0)
			want_members(sifter, relation, OSM_WAY);
	if (fetch_wanted(sifter, file, OSM_WAY, err) < 0)
		return -1;
	EACH (way, store->records[OSM_WAY])
		if (way->uses != 0)
			want_members(sifter, way, OSM_NODE);
	EACH (relation, store->records[OSM_RELATION]) {
		for (size_t i = 0; (relation->uses & USES_OF_AREAS) != 0 && i < relation->count;
		     i++) {
			const struct osm_record *way =
				osm_store_way(store, store->members.at[relation->first + i]);

			if (way != NULL)
				want_members(sifter, way, OSM_NODE);
		}
	}
	return fetch_wanted(sifter, file, OSM_NODE, err);
}

int
osm_store_fill(struct osm_store *store, struct osm_file *file, const struct atlas *atlas,
	       struct box cells, struct error *err)
{
	struct sifter sifter = {.store = store,
				.atlas = atlas,
				.box = geo_box_of(atlas->georef, cells),
				.in_order = true,
				.trusts_order = true,
				.last.id = INT64_MIN};
	int rc = read_file(file, (struct osm_visitor){sift, NULL, &sifter}, err);

	/* A file out of order was edited or joined by hand, so it is small enough to keep. */
	if (rc == 0 && !sifter.in_order) {
		osm_store_release(store);
		sifter.trusts_order = false;
		rc = read_file(file, (struct osm_visitor){sift, NULL, &sifter}, err);
		sort_store(store);
	} else if (rc == 0) {
		rc = fetch_the_rest(&sifter, file, err);
	}
	free(sifter.runs[OSM_NODE].at);
	free(sifter.runs[OSM_WAY].at);
	free(sifter.wanted.at);
	return rc;
}

void
osm_store_release(struct osm_store *store)
{
	free(store->nodes.at);
	for (enum osm_kind kind = OSM_NODE; kind < OSM_KINDS; kind++)
		free(store->records[kind].at);
	free(store->members.at);
	arena_free(&store->arena);
	*store = (struct osm_store){0};
}
