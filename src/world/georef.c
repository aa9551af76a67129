#include "world/georef.h"

struct georef
georef_plain(int width, int height, struct vec cell_size)
{
	return (struct georef){
		.width = width,
		.height = height,
		.transform = {0, cell_size.x, 0, height * cell_size.y, 0, -cell_size.y},
		.middle = metric_of((struct vec){cell_size.x, 0}, (struct vec){0, cell_size.y}),
	};
}

struct georef
georef_staggered(int width, int height, double apart, struct stagger stagger)
{
	const double closer = apart * sqrt(3) / 2;
	struct georef georef = georef_plain(width, height,
					    stagger.axis == STAGGER_ROWS
						    ? (struct vec){apart, closer}
						    : (struct vec){closer, apart});

	georef.stagger = stagger;
	return georef;
}

struct georef
georef_divided(const struct georef *georef, int parts)
{
	const double *t = georef->transform;

	return (struct georef){
		.width = georef->width * parts,
		.height = georef->height * parts,
		.transform = {t[0], t[1] / parts, t[2] / parts, t[3], t[4] / parts, t[5] / parts},
		.placed = georef->placed,
		.projection = georef->projection};
}

struct vec
georef_to_map(const struct georef *georef, struct vec at)
{
	const double *t = georef->transform;

	return (struct vec){t[0] + t[1] * at.x + t[2] * at.y, t[3] + t[4] * at.x + t[5] * at.y};
}

void
georef_extent_transform(const struct georef *georef, struct box cells, double transform[6])
{
	const struct vec corner = georef_to_map(georef, (struct vec){cells.x0, cells.y0});

	for (int i = 0; i < 6; i++)
		transform[i] = georef->transform[i];
	transform[0] = corner.x;
	transform[3] = corner.y;
}

struct vec
georef_from_map(const struct georef *georef, struct vec map)
{
	const double *t = georef->transform;
	const double determinant = t[1] * t[5] - t[2] * t[4];
	const double x = map.x - t[0], y = map.y - t[3];

	return (struct vec){(t[5] * x - t[2] * y) / determinant,
			    (t[1] * y - t[4] * x) / determinant};
}

struct vec
georef_cells_of(const struct georef *georef, struct vec map, double meridian)
{
	struct vec at;

	if (fabs(map.x - meridian) > 180)
		map.x = meridian + remainder(map.x - meridian, 360);
	at = georef_from_map(georef, map);
	return (struct vec){clamp(at.x, -1e8, 1e8), clamp(at.y, -1e8, 1e8)};
}

bool
georef_to_geo(const struct georef *georef, struct vec at, struct vec *geo)
{
	*geo = georef_to_map(georef, at);
	return georef->projection != NULL && georef->projection->to_geo(georef->projection, geo);
}

bool
georef_to_utm(const struct georef *georef, struct vec at, struct utm *utm)
{
	if (!georef_to_geo(georef, at, &utm->at))
		return false;
	if (utm->zone.number == 0)
		utm->zone = utm_zone_at(utm->at);
	return utm->zone.number != 0 &&
	       georef->projection->to_utm(georef->projection, utm->zone, &utm->at);
}

bool
georef_from_geo(const struct georef *georef, struct vec geo, struct vec *at)
{
	if (georef->projection == NULL || !georef->projection->from_geo(georef->projection, &geo))
		return false;
	*at = georef_from_map(georef, geo);
	return true;
}

static struct metric
metric_between(struct metric a, struct metric b, double share)
{
	return (struct metric){a.xx + (b.xx - a.xx) * share, a.xy + (b.xy - a.xy) * share,
			       a.yy + (b.yy - a.yy) * share};
}

struct metric
georef_metric(const struct georef *georef, struct vec at)
{
	const int last = GEOREF_SAMPLES - 1;
	const struct metric *upper, *lower;
	double x, y;
	int column, row;

	if (georef->samples == NULL)
		return georef->middle;
	x = clamp(at.x / georef->width, 0, 1) * last;
	y = clamp(at.y / georef->height, 0, 1) * last;
	column = int_min((int)x, last - 1);
	row = int_min((int)y, last - 1);
	upper = &georef->samples[row * GEOREF_SAMPLES + column];
	lower = upper + GEOREF_SAMPLES;
	return metric_between(metric_between(upper[0], upper[1], x - column),
			      metric_between(lower[0], lower[1], x - column), y - row);
}

double
georef_distance(const struct georef *georef, struct vec a, struct vec b)
{
	if (georef_is_staggered(georef)) {
		a = vec_add(a, georef_shift(georef, a));
		b = vec_add(b, georef_shift(georef, b));
	}
	if (georef_crosses_seam(georef, a, b))
		b.x -= copysign(georef->turn, b.x - a.x);
	return metric_length(georef_metric(georef, vec_between(a, b, 0.5)), vec_sub(b, a));
}

/* That on which the great circle sets out. */
double
georef_bearing(const struct georef *georef, struct vec from, struct vec to)
{
	struct vec way = vec_sub(georef_to_plane(georef, to), georef_to_plane(georef, from)), a, b;

	if (georef_to_geo(georef, from, &a) && georef_to_geo(georef, to, &b)) {
		a = vec_scale(a, RADIANS(1));
		b = vec_scale(b, RADIANS(1));
		way = (struct vec){sin(b.x - a.x) * cos(b.y),
				   cos(a.y) * sin(b.y) - sin(a.y) * cos(b.y) * cos(b.x - a.x)};
	}
	return fmod(DEGREES(atan2(way.x, way.y)) + 360, 360);
}

struct vec
georef_cell_sides(const struct georef *georef)
{
	return (struct vec){sqrt(georef->middle.xx), sqrt(georef->middle.yy)};
}

double
georef_cell_size(const struct georef *georef)
{
	if (georef_is_staggered(georef))
		return sqrt(fmax(georef->middle.xx, georef->middle.yy));
	return sqrt(sqrt(metric_determinant(georef->middle)));
}

/* Half the width and height, in cells, of a circle. */
static struct vec
half_extent(struct metric metric, double radius)
{
	const double reach = radius / sqrt(metric_determinant(metric));

	return (struct vec){reach * sqrt(metric.yy), reach * sqrt(metric.xx)};
}

struct box
georef_around(const struct georef *georef, struct vec centre, double radius)
{
	const struct vec near = half_extent(georef_metric(georef, centre), radius);
	struct vec half = near;

	/* Cells may shrink away from the centre: without limit, towards a pole. */
	for (int i = 0; georef->samples != NULL && i < 4; i++) {
		const struct vec corner = {i % 2 == 0 ? -near.x : near.x,
					   i / 2 == 0 ? -near.y : near.y};
		const struct vec far = half_extent(georef_metric(georef, vec_add(centre, corner)),
						   radius);

		half = (struct vec){fmax(half.x, far.x), fmax(half.y, far.y)};
	}
	return box_grow(box_spanning(cell_under(vec_sub(centre, half), 0),
				     cell_under(vec_add(centre, half), 0)),
			1);
}

bool
georef_is_south_up(const struct georef *georef)
{
	return georef->transform[5] > 0;
}

struct vec
georef_to_plane(const struct georef *georef, struct vec at)
{
	const struct vec sides = georef_cell_sides(georef);
	const double rows = georef_is_south_up(georef) ? at.y : georef->height - at.y;

	return (struct vec){at.x * sides.x, rows * sides.y};
}
