#include "world/features.h"

#include <stdlib.h>

enum { CIRCLE_CORNERS = 96 };

static void
add_ring(void *context, const struct polygon *polygon, bool hole)
{
	struct zone *zone = context;
	const struct ring ring = {
		.polygon = {memory_copy(polygon->at, polygon->count, sizeof(*polygon->at)),
			    polygon->count, polygon->count},
		.hole = hole,
	};

	ARRAY_PUSH(zone->rings, ring);
	zone->bounds = box_union(zone->bounds, polygon_bounds(polygon));
}

static int
outline_rectangle(struct gazetteer gazetteer, struct zone *zone, struct polygon *outline,
		  struct error *err)
{
	struct point a = zone->settings->rectangle.at[0];
	struct point b = zone->settings->rectangle.at[1];
	struct vec from, to, out;

	if (locate_name(gazetteer, &a, err) < 0 || locate_name(gazetteer, &b, err) < 0 ||
	    locate_line(gazetteer, zone->settings->rectangle, outline, &zone->level, err) < 0)
		return -1;
	from = outline->at[0];
	to = outline->at[1];
	outline->count = 0;
	/* A corner given as a cell takes in the whole of that cell. */
	out = (struct vec){to.x < from.x ? -0.5 : 0.5, to.y < from.y ? -0.5 : 0.5};
	if (a.form == POINT_CELL)
		from = vec_sub(from, out);
	if (b.form == POINT_CELL)
		to = vec_add(to, out);
	ARRAY_PUSH(*outline, from);
	ARRAY_PUSH(*outline, (struct vec){to.x, from.y});
	ARRAY_PUSH(*outline, to);
	ARRAY_PUSH(*outline, (struct vec){from.x, to.y});
	return 0;
}

static int
outline_circle(struct gazetteer gazetteer, struct zone *zone, struct polygon *outline,
	       struct error *err)
{
	const struct circle_settings *circle = &zone->settings->circle;
	const struct georef *georef = &gazetteer.source->georef;
	const double turn = 2 * M_PI / CIRCLE_CORNERS;
	/* A little out, so that the polygon has the circle's area. */
	const double radius = sqrt(turn / sin(turn)) *
			      quantity_metres(circle->radius.quantity, georef_cell_size(georef));
	struct vec centre;

	if (locate_position(gazetteer, circle->centre, &centre, &zone->level, err) < 0)
		return -1;
	for (int i = 0; i < CIRCLE_CORNERS; i++) {
		const struct vec spoke = {cos(i * turn), sin(i * turn)};
		const double metres = metric_length(georef_metric(georef, centre), spoke);

		ARRAY_PUSH(*outline, vec_add(centre, vec_scale(spoke, radius / metres)));
	}
	return 0;
}

static int
shape_zone(struct source *source, struct gazetteer gazetteer, struct zone *zone, struct error *err)
{
	const struct zone_settings *settings = zone->settings;
	struct polygon outline = {0};
	int rc;

	if (settings->file != NULL)
		return source->read_rings(source, settings->file, add_ring, zone, err);
	if (settings->rectangle.count > 0)
		rc = outline_rectangle(gazetteer, zone, &outline, err);
	else if (settings->circle.entry.given)
		rc = outline_circle(gazetteer, zone, &outline, err);
	else
		rc = locate_line(gazetteer, settings->polygon, &outline, &zone->level, err);
	if (rc == 0)
		add_ring(zone, &outline, false);
	free(outline.at);
	return rc;
}

static struct cell_set
cells_of(const struct zone *zone, const struct georef *georef)
{
	struct outline outline = {.within = georef_cells(georef)};

	EACH (ring, zone->rings) {
		const struct polygon *polygon = &ring->polygon;

		for (size_t i = 0; i < polygon->count; i++)
			outline_add_edge(&outline, polygon->at[i],
					 polygon->at[(i + 1) % polygon->count], true);
		outline_fill(&outline, ring->hole);
	}
	return outline_finish(&outline);
}

static void
zone_release(struct zone *zone)
{
	EACH (ring, zone->rings)
		free(ring->polygon.at);
	free(zone->rings.at);
	free(zone->cells.runs.at);
}

static void
bind_zone(struct features *features, struct zone *zone, const struct settings *settings)
{
	zone->settings = &settings->zones.at[zone->index];
	zone->name = zone->settings->name != NULL
			     ? zone->settings->name
			     : arena_format(&features->arena, "zone %zu", zone->index + 1);
}

static int
locate_zones(struct features *features, struct source *source, struct gazetteer gazetteer,
	     size_t first, struct error *err)
{
	for (size_t i = first; i < gazetteer.settings->zones.count; i++) {
		const struct zone_settings *given = &gazetteer.settings->zones.at[i];
		struct zone zone = {.index = i};

		if (!given->enabled)
			continue;
		bind_zone(features, &zone, gazetteer.settings);
		if (shape_zone(source, gazetteer, &zone, err) < 0) {
			zone_release(&zone);
			return error_wrap(err, "%s", zone.name);
		}
		zone.cells = cells_of(&zone, &source->georef);
		features->channels |= zone_is_fixed_risk(&zone) ? 1U << given->channel : 0;
		ARRAY_PUSH(features->zones, zone);
	}
	return 0;
}

static int
locate_overrides(struct features *features, struct gazetteer gazetteer, size_t first,
		 struct error *err)
{
	for (size_t i = first; i < gazetteer.settings->risk.overrides.count; i++) {
		const struct override_settings *given = &gazetteer.settings->risk.overrides.at[i];
		struct override override = {.channels = given->channels};

		if (locate_cell(gazetteer, given->at, &override.cell, err) < 0)
			return -1;
		for (int channel = 0; channel < CHANNEL_COUNT; channel++)
			features->channels |= isnan(given->channels[channel]) ? 0 : 1U << channel;
		ARRAY_PUSH(features->overrides, override);
	}
	return 0;
}

static int
locate_links(struct features *features, struct gazetteer gazetteer, struct error *err)
{
	EACH (given, gazetteer.settings->links) {
		struct link link = {
			.name = given->name,
			.cost = given->cost,
			.duration = given->duration,
			.one_way = given->one_way,
			.modes = given->modes,
		};

		if (locate_cell(gazetteer, given->from, &link.from, err) < 0 ||
		    locate_cell(gazetteer, given->to, &link.to, err) < 0)
			return -1;
		ARRAY_PUSH(features->links, link);
	}
	return 0;
}

static int
add_appointment(appointment_array *list, struct gazetteer gazetteer, struct point at,
		struct appointment appointment, struct error *err)
{
	appointment.name = at.text;
	appointment.cell.level = -1;
	/* A name that is no place's may yet be a waypoint's. */
	if (locate_cell(gazetteer, at, &appointment.cell, err) < 0 && at.form != POINT_NAME)
		return -1;
	ARRAY_PUSH(*list, appointment);
	return 0;
}

static int
locate_points(struct features *features, struct gazetteer gazetteer, struct error *err)
{
	const struct settings *settings = gazetteer.settings;

	*features = (struct features){0};
	EACH (given, settings->places) {
		struct place place = {.name = given->entry.name};
		struct error ignored;

		/* One list of places may serve several maps. */
		if (given->at.form != POINT_NAME &&
		    locate_cell(gazetteer, given->at, &place.cell, &ignored) == 0)
			ARRAY_PUSH(features->places, place);
	}
	EACH (place, gazetteer.source->places)
		if (value_get(value_get(&settings->tree, "places"), place->name) == NULL)
			ARRAY_PUSH(features->places, *place);
	EACH (given, settings->journey.windows)
		if (add_appointment(&features->appointments, gazetteer, given->at,
				    (struct appointment){.window = given->window}, err) < 0)
			return -1;
	EACH (given, settings->journey.stays)
		if (add_appointment(&features->stays, gazetteer, given->at,
				    (struct appointment){.stay = given->stay}, err) < 0)
			return -1;
	return locate_overrides(features, gazetteer, 0, err) < 0
		       ? -1
		       : locate_links(features, gazetteer, err);
}

int
features_locate(struct features *features, struct source *source, const struct settings *settings,
		struct error *err)
{
	const struct gazetteer gazetteer = {source, settings};

	return locate_points(features, gazetteer, err) < 0
		       ? -1
		       : locate_zones(features, source, gazetteer, 0, err);
}

int
features_rebind(struct features *features, const struct source *source,
		const struct settings *settings, struct error *err)
{
	struct features moved;

	if (locate_points(&moved, (struct gazetteer){source, settings}, err) < 0) {
		features_release(&moved);
		return -1;
	}
	EACH (zone, features->zones) {
		bind_zone(&moved, zone, settings);
		ARRAY_PUSH(moved.zones, *zone);
	}
	moved.channels = features->channels;
	features->zones.count = 0;
	features_release(features);
	*features = moved;
	return 0;
}

int
features_extend(struct features *features, struct source *source, const struct settings *earlier,
		const struct settings *settings, struct error *err)
{
	const struct gazetteer gazetteer = {source, settings};
	const struct features before = *features;

	if (locate_overrides(features, gazetteer, earlier->risk.overrides.count, err) == 0 &&
	    locate_zones(features, source, gazetteer, earlier->zones.count, err) == 0)
		return 0;
	while (features->zones.count > before.zones.count)
		zone_release(&features->zones.at[--features->zones.count]);
	features->overrides.count = before.overrides.count;
	features->channels = before.channels;
	return -1;
}

const struct zone *
closing_zone(const struct features *features, struct cell cell)
{
	EACH (zone, features->zones)
		if (zone->settings->block && !window_is_timed(zone->settings->window) &&
		    zone_touches(zone, cell))
			return zone;
	return NULL;
}

void
features_release(struct features *features)
{
	EACH (zone, features->zones)
		zone_release(zone);
	free(features->zones.at);
	free(features->places.at);
	free(features->appointments.at);
	free(features->stays.at);
	free(features->overrides.at);
	free(features->links.at);
	arena_free(&features->arena);
	*features = (struct features){0};
}
