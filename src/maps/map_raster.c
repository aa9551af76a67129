/* map_raster.c - where a raster lies, and what its values mean. */
#include "maps/map_parts.h"

/* With no CRS to say so: small cells, at coordinates that could be on the globe. */
static bool
looks_like_degrees(const struct georef *georef)
{
	const struct vec near = georef_to_map(georef, (struct vec){0, 0});
	const struct vec far = georef_to_map(georef, (struct vec){georef->width, georef->height});

	return georef_cell_size(georef) < 0.3 && fmax(fabs(near.x), fabs(far.x)) <= 361 &&
	       fmax(fabs(near.y), fabs(far.y)) <= 91;
}

static int
place_without_crs(struct map_parts *map, struct error *err)
{
	struct georef *georef = &map->source.georef;
	const double *t = georef->transform, side = map->settings->map.cell_size;

	georef->middle = metric_of((struct vec){t[1], t[4]}, (struct vec){t[2], t[5]});
	if (!isnan(side))
		georef->middle = metric_of((struct vec){side, 0}, (struct vec){0, side});
	else if (looks_like_degrees(georef))
		return error_set(err,
				 "it has no CRS, and its cells of %g look like degrees; set "
				 "map.crs (EPSG:4326, say), or map.cell_size if they are not",
				 t[1]);
	else
		source_assume(&map->source, "no CRS, so coordinates are metres (map.crs)");
	return 0;
}

int
map_place_image(struct map_parts *map, const struct image *image, struct error *err)
{
	const struct map_settings *given = &map->settings->map;
	struct source *source = &map->source;
	struct georef *georef = &source->georef;
	const bool sized = georef->width > 0; /* by a map folder */
	const char *crs = image->crs != NULL ? image->crs : given->crs;
	const double side = isnan(given->cell_size) ? 1 : given->cell_size;

	*georef = georef_plain(sized ? georef->width : image->width,
			       sized ? georef->height : image->height, (struct vec){side, side});
	source->kind = source->kind != NULL ? source->kind : image->format;
	source->bytes_a_cell += sizeof(float);
	if (!image->georeferenced || sized) {
		if (isnan(given->cell_size))
			source_assume(&map->source, "cells are 1 m (map.cell_size)");
		return 0;
	}
	memcpy(georef->transform, image->transform, sizeof(georef->transform));
	georef->placed = true;
	if (crs == NULL)
		return place_without_crs(map, err);
	if (!isnan(given->cell_size) || (image->crs != NULL && given->crs != NULL))
		source_assume(
			&map->source,
			"the file's own CRS and cell size are used, not those in the settings");
	if (crs_open(crs, &map->crs, err) < 0 || crs_measure(map->crs, georef, err) < 0)
		return -1;
	if (!(georef_cell_size(georef) > 1e-6 && georef_cell_size(georef) < 1e7))
		return error_set(err, "its cells would be %g m across; correct its georeferencing",
				 georef_cell_size(georef));
	return 0;
}

/* In metres; NaN unless one of its words is a length, as in "metres above sea level". */
static double
unit_named(const char *name)
{
	static const struct {
		const char *words;
		double metres;
	} units[] = {
		{" m metre metres meter meters mtr masl gpm ", 1},
		{" dm decimetre decimetres decimeter decimeters ", 0.1},
		{" cm centimetre centimetres centimeter centimeters ", 0.01},
		{" mm millimetre millimetres millimeter millimeters ", 0.001},
		{" km kilometre kilometres kilometer kilometers ", 1000},
		{" ft foot feet ", 0.3048},
		{" ftus usft usfeet usfoot ", 1200.0 / 3937},
		{" inch inches ", 0.0254},
		{" yd yard yards ", 0.9144},
		{" fathom fathoms ", 1.8288},
	};
	static const char between[] = " _-.,()[]";
	const bool surveyed = text_contains(name, "survey") || text_starts(name, "us") ||
			      text_ends(name, "us") || text_ends(name, "us)");

	if (text_same(name, "in"))
		return unit_named("inch");
	/* A multiple, such as "0.1 m", is for the user to confirm. */
	if (*name != '\0' && strchr("0123456789.", *name) != NULL)
		return NAN;
	for (const char *word = name; *word != '\0';
	     word += strcspn(word, between), word += strspn(word, between))
		for (size_t i = 0; i < COUNT_OF(units); i++)
			if (text_contains(
				    units[i].words,
				    label_format(" %.*s ", (int)strcspn(word, between), word).text))
				return units[i].metres == 0.3048 && surveyed ? 1200.0 / 3937
									     : units[i].metres;
	return NAN;
}

static int
find_height_unit(struct map_parts *map, const struct image *image, double *metres,
		 struct error *err)
{
	static const char *const unsaid[] = {
		"",	     "1",	 "none",      "unknown", "unspecified",
		"undefined", "unitless", "elevation", "height",	 NULL};
	const char *name = "metre";
	bool declared = false;

	*metres = unit_named(image->unit);
	if (!isnan(*metres))
		return 0;
	if (word_index(unsaid, image->unit) < 0)
		return error_set(err,
				 "its values are in \"%.*s\", which is no known length; set "
				 "map.height_scale to the metres in one",
				 CLIPPED(image->unit, 40));
	*metres = map->crs != NULL ? crs_height_unit(map->crs, &name, &declared) : 1;
	if (!declared)
		source_assume(&map->source,
			      "heights have no known unit, so the %s is used (map.height_scale)",
			      name);
	return 0;
}

static int
choose_encoding(struct map_parts *map, struct level_source *level_source, struct error *err)
{
	struct image *image = level_source->image;

	level_source->encoding = map->settings->map.encoding;
	if (level_source->encoding > ENCODING_PLAIN && !image->coloured)
		return error_set(err, "map.encoding needs red, green and blue bands, and it lacks "
				      "them; remove the setting");
	if (level_source->encoding != ENCODING_AUTO)
		return 0;
	level_source->encoding = map->is_friction ? ENCODING_PLAIN : image_guess_encoding(image);
	if (level_source->encoding != ENCODING_PLAIN)
		source_assume(&map->source, "the colours are %s heights (map.encoding)",
			      level_source->encoding == ENCODING_TERRARIUM ? "Terrarium"
									   : "Terrain-RGB");
	else if (image->coloured && image->plain)
		source_assume(&map->source,
			      "it is a picture, of which the reds are read (map.encoding)");
	else if (image->coloured)
		return error_set(
			err, "it is a colour picture, not heights; set map.encoding to terrain-rgb "
			     "or terrarium if it is those, or to plain to use its reds");
	return 0;
}

static void
interpret_picture(struct map_parts *map, struct level_source *level_source)
{
	struct source *source = &map->source;
	const double given = map->settings->map.height_scale;
	const double longer = georef_cell_size(&source->georef) *
			      int_max(source->georef.width, source->georef.height);

	source->model = MODEL_TERRAIN;
	source->relief = isnan(given) ? longer / 10 : given * level_source->image->white;
	level_source->scale = (map->is_friction ? 1 : source->relief) / level_source->image->white;
	if (isnan(given) && !map->is_friction)
		source_assume(&map->source, "white is %s above black (map.height_scale)",
			      label_length(source->relief).text);
}

int
map_interpret(struct map_parts *map, struct level_source *level_source, struct error *err)
{
	const struct image *image = level_source->image;
	const double given = map->settings->map.height_scale;

	if (choose_encoding(map, level_source, err) < 0)
		return -1;
	if (image->plain && level_source->encoding == ENCODING_PLAIN) {
		interpret_picture(map, level_source);
		return 0;
	}
	if (image->paletted && !map->is_friction)
		source_assume(
			&map->source,
			"palette numbers are heights; for land cover, use map.layers.friction");
	map->source.model = MODEL_SWISS;
	map->finds_water = !map->is_friction && map->settings->map.levels.count <= 1;
	level_source->scale = image->scale;
	level_source->offset = image->offset;
	if (level_source->encoding != ENCODING_PLAIN) {
		level_source->scale = level_source->encoding == ENCODING_TERRAIN_RGB ? 0.1
										     : 1.0 / 256;
		level_source->offset = level_source->encoding == ENCODING_TERRAIN_RGB ? -10000
										      : -32768;
	} else if (!map->is_friction) {
		double unit = given / image->scale;

		if (isnan(given) && find_height_unit(map, image, &unit, err) < 0)
			return -1;

		level_source->scale *= unit;
		level_source->offset *= unit;
	}
	return 0;
}

/* The values that files most often use for no data without saying so. */
struct suspects {
	float values[2];
	bool any_negative;
};

/* Gives each cell its surface. *odd is set if any value is a suspect. */
INLINE void
classify_body(const float *values, uint8_t *surface, int count, const struct suspects *suspects,
	      bool *odd)
{
	memset(surface, SURFACE_GROUND, (size_t)count);
	for (int x = 0; x < count; x += LANE_COUNT) {
		const lanes value = lanes_load(values + x);
		const unsigned own = count - x < LANE_COUNT ? (1U << (count - x)) - 1 : 0xff;
		const lane_ints suspect = suspects->any_negative
						  ? value < 0
						  : (value == suspects->values[0]) |
							    (value == suspects->values[1]);

		*odd |= (lanes_bits(suspect) & own) != 0;
		for (unsigned bits = ~lanes_bits(lanes_known(value)) & own; bits != 0;
		     bits &= bits - 1)
			surface[x + __builtin_ctz(bits)] = SURFACE_VOID;
	}
}

DISPATCHED(classify,
	   (const float *values, uint8_t *surface, int count, const struct suspects *suspects,
	    bool *odd),
	   classify_body, (values, surface, count, suspects, odd))

static int
settle_suspects(struct map_parts *map, const struct suspects *suspects, struct cell first,
		struct raster *raster, struct error *err)
{
	float *values = raster->layers[map->is_friction ? LAYER_FRICTION : LAYER_HEIGHT];

	for (struct cell cell = first; cell.x < raster->lattice.box.x1; cell.x++) {
		const node_id node = lattice_node(&raster->lattice, cell);

		if (map->is_friction && values[node] < 0)
			return error_set(
				err,
				"%s: cell %d,%d has the friction %g, but none may be below 0; if "
				"that means no data, declare it (gdal_edit -a_nodata %g)",
				map->levels.at[first.level].image->path, cell.x, cell.y,
				values[node], values[node]);
		if (!map->is_friction &&
		    (values[node] == suspects->values[0] || values[node] == suspects->values[1])) {
			source_assume(
				&map->source,
				"-9999 and -32768 mean no data, though the file does not say so");
			values[node] = NAN;
			raster->surface[node] = SURFACE_VOID;
		}
	}
	return 0;
}

/* A road may cross a gap in a friction map, and must not be priced at NaN. */
static void
zero_gaps(float *values, const uint8_t *surface, size_t count)
{
	for (const uint8_t *gap = surface;
	     (gap = memchr(gap, SURFACE_VOID, count - (size_t)(gap - surface))) != NULL; gap++)
		values[gap - surface] = 0;
}

int
map_read_image(struct map_parts *map, int level, const struct reading *reading, struct error *err)
{
	const struct level_source *level_source = &map->levels.at[level];
	struct raster *raster = reading->raster;
	const struct box box = raster->lattice.box;
	float *values = raster_add_layer(raster, map->is_friction ? LAYER_FRICTION : LAYER_HEIGHT);
	const struct suspects suspects = {
		{-9999.0F * (float)level_source->scale + (float)level_source->offset,
		 -32768.0F * (float)level_source->scale + (float)level_source->offset},
		map->is_friction};
	const struct image_request request = {
		.georef = &map->source.georef,
		.cells = box,
		.encoding = level_source->encoding,
		.scale = level_source->scale,
		.offset = level_source->offset,
		.first = values +
			 lattice_node(&raster->lattice, (struct cell){box.x0, box.y0, level}),
		.stride = raster->lattice.stride,
		.progress = reading->progress,
	};

	if (image_read(level_source->image, &request, err) < 0)
		return -1;
	for (int y = box.y0; y < box.y1; y++) {
		const struct cell first = {box.x0, y, level};
		const node_id node = lattice_node(&raster->lattice, first);
		bool odd = false;

		classify(values + node, raster->surface + node, box.x1 - box.x0, &suspects, &odd);
		if (odd && settle_suspects(map, &suspects, first, raster, err) < 0)
			return -1;
		if (map->is_friction)
			zero_gaps(values + node, raster->surface + node, (size_t)(box.x1 - box.x0));
	}
	return 0;
}
