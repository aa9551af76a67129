#include "world/ground.h"

struct ground
ground_plain(int width, int height, struct vec cell_size)
{
	return (struct ground){
		.width = width,
		.height = height,
		.transform = {0, cell_size.x, 0, height * cell_size.y, 0, -cell_size.y},
		.middle = metric_of((struct vec){cell_size.x, 0}, (struct vec){0, cell_size.y}),
	};
}

struct vec
ground_to_map(const struct ground *ground, struct vec at)
{
	const double *t = ground->transform;

	return (struct vec){t[0] + t[1] * at.x + t[2] * at.y, t[3] + t[4] * at.x + t[5] * at.y};
}

void
ground_window_transform(const struct ground *ground, struct box cells, double transform[6])
{
	const struct vec corner = ground_to_map(ground, (struct vec){cells.x0, cells.y0});

	for (int i = 0; i < 6; i++)
		transform[i] = ground->transform[i];
	transform[0] = corner.x;
	transform[3] = corner.y;
}

struct vec
ground_from_map(const struct ground *ground, struct vec map)
{
	const double *t = ground->transform;
	const double determinant = t[1] * t[5] - t[2] * t[4];
	const double x = map.x - t[0], y = map.y - t[3];

	return (struct vec){(t[5] * x - t[2] * y) / determinant,
			    (t[1] * y - t[4] * x) / determinant};
}

bool
ground_to_geo(const struct ground *ground, struct vec at, struct vec *geo)
{
	*geo = ground_to_map(ground, at);
	return ground->projection != NULL && ground->projection->to_geo(ground->projection, geo);
}

bool
ground_from_geo(const struct ground *ground, struct vec geo, struct vec *at)
{
	if (ground->projection == NULL || !ground->projection->from_geo(ground->projection, &geo))
		return false;
	*at = ground_from_map(ground, geo);
	return true;
}

static struct metric
metric_between(struct metric a, struct metric b, double share)
{
	return (struct metric){a.xx + (b.xx - a.xx) * share, a.xy + (b.xy - a.xy) * share,
			       a.yy + (b.yy - a.yy) * share};
}

struct metric
ground_metric(const struct ground *ground, struct vec at)
{
	const int last = GROUND_SAMPLES - 1;
	const struct metric *upper, *lower;
	double x, y;
	int column, row;

	if (ground->samples == NULL)
		return ground->middle;
	x = clamp(at.x / ground->width, 0, 1) * last;
	y = clamp(at.y / ground->height, 0, 1) * last;
	column = int_min((int)x, last - 1);
	row = int_min((int)y, last - 1);
	upper = &ground->samples[row * GROUND_SAMPLES + column];
	lower = upper + GROUND_SAMPLES;
	return metric_between(metric_between(upper[0], upper[1], x - column),
			      metric_between(lower[0], lower[1], x - column), y - row);
}

double
ground_distance(const struct ground *ground, struct vec a, struct vec b)
{
	return metric_length(ground_metric(ground, vec_between(a, b, 0.5)), vec_sub(b, a));
}

struct vec
ground_cell_sides(const struct ground *ground)
{
	return (struct vec){sqrt(ground->middle.xx), sqrt(ground->middle.yy)};
}

double
ground_cell_size(const struct ground *ground)
{
	return sqrt(sqrt(metric_determinant(ground->middle)));
}

/* Half the width and height, in cells, of a circle. */
static struct vec
half_extent(struct metric metric, double radius)
{
	const double reach = radius / sqrt(metric_determinant(metric));

	return (struct vec){reach * sqrt(metric.yy), reach * sqrt(metric.xx)};
}

struct box
ground_around(const struct ground *ground, struct vec centre, double radius)
{
	const struct vec near = half_extent(ground_metric(ground, centre), radius);
	struct vec half = near;

	/* Cells may shrink away from the centre: without limit, towards a pole. */
	for (int i = 0; ground->samples != NULL && i < 4; i++) {
		const struct vec corner = {i % 2 == 0 ? -near.x : near.x,
					   i / 2 == 0 ? -near.y : near.y};
		const struct vec far = half_extent(ground_metric(ground, vec_add(centre, corner)),
						   radius);

		half = (struct vec){fmax(half.x, far.x), fmax(half.y, far.y)};
	}
	return box_grow(box_spanning(cell_under(vec_sub(centre, half), 0),
				     cell_under(vec_add(centre, half), 0)),
			1);
}

bool
ground_is_south_up(const struct ground *ground)
{
	return ground->transform[5] > 0;
}

struct vec
ground_to_plane(const struct ground *ground, struct vec at)
{
	const struct vec sides = ground_cell_sides(ground);
	const double rows = ground_is_south_up(ground) ? at.y : ground->height - at.y;

	return (struct vec){at.x * sides.x, rows * sides.y};
}
