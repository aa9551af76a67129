#include "world/weather.h"

static struct storm
locate_storm(const struct storm_settings *settings, struct vec extent)
{
	/*
	 * The standard band is defined by its corners, which overhang the map
	 * by a fifth of its width to the north and to the south.
	 */
	const double overhang = settings->width / 5;
	const double lean = tan(RADIANS(settings->slant)) * extent.y / (extent.y + 2 * overhang);
	const double west = -lean * overhang, east = west + extent.x;

	return (struct storm){
		.enabled = settings->enabled,
		.window = settings->window,
		.width = settings->width,
		.offset = settings->offset,
		.first = settings->eastward ? west : east,
		.last = settings->eastward ? east : west,
		.lean = lean,
	};
}

static int
locate_eye(struct gazetteer gazetteer, struct point point, struct vec *plane, struct error *err)
{
	struct vec at;
	int level;

	if (point.form == POINT_NONE)
		return 0;
	if (locate_position(gazetteer, point, &at, &level, err) < 0)
		return -1;
	*plane = georef_to_plane(&gazetteer.source->georef, at);
	return 0;
}

static float
given_or(double given, double otherwise)
{
	return (float)(isnan(given) ? otherwise : given);
}

int
weather_locate(struct weather *weather, struct gazetteer gazetteer, struct error *err)
{
	const struct cyclone_settings *settings = &gazetteer.settings->cyclone;
	const struct georef *georef = &gazetteer.source->georef;
	const struct vec sides = georef_cell_sides(georef);
	const struct vec extent = {sides.x * georef->width, sides.y * georef->height};
	const double shorter = fmin(extent.x, extent.y);
	struct cyclone *cyclone = &weather->cyclone;

	weather->storm = locate_storm(&gazetteer.settings->storm, extent);
	*cyclone = (struct cyclone){
		.enabled = settings->enabled,
		.window = settings->window,
		.first = {1.15 * extent.x, 0.35 * extent.y},
		.last = {-0.15 * extent.x, 0.65 * extent.y},
		.eye = given_or(settings->eye, 0.08 * shorter),
		.wall = given_or(settings->wall, 0.28 * shorter),
		.reach = given_or(settings->reach, 0.75 * shorter),
		.strength = (float)settings->strength,
	};
	if (cyclone->eye >= cyclone->wall || cyclone->wall >= cyclone->reach)
		return error_at(err, settings->entry.origin,
				"the cyclone's eye (%s), wall (%s) and reach (%s) must each be "
				"larger than the last",
				label_length(cyclone->eye).text, label_length(cyclone->wall).text,
				label_length(cyclone->reach).text);
	if (locate_eye(gazetteer, settings->start, &cyclone->first, err) < 0)
		return -1;
	return locate_eye(gazetteer, settings->end, &cyclone->last, err);
}
