#include "world/locate.h"

static struct box
whole_map(const struct georef *georef)
{
	return (struct box){0, 0, georef->width, georef->height};
}

struct label
cell_label(struct cell cell)
{
	return cell.level > 0 ? label_format("%d,%d@%d", cell.x, cell.y, cell.level)
			      : label_format("%d,%d", cell.x, cell.y);
}

int
locate_name(struct gazetteer gazetteer, struct point *point, struct error *err)
{
	struct spelling spelling = {.typed = point->text};

	if (point->form != POINT_NAME)
		return 0;
	EACH (place, gazetteer.settings->places) {
		if (!text_same(place->entry.name, point->text)) {
			spelling_consider(&spelling, place->entry.name);
			continue;
		}
		if (place->at.form == POINT_NAME)
			return error_at(err, place->entry.origin,
					"the place %s needs coordinates, such as \"120,45\"",
					place->entry.name);
		point->form = place->at.form;
		point->at = place->at.at;
		point->level = place->at.level;
		return 0;
	}
	if (spelling.nearest[0] != '\0')
		return error_at(err, point->origin,
				"there is no place \"%.60s\"; the nearest name is %s", point->text,
				spelling.nearest);
	return error_at(err, point->origin,
			"\"%.60s\" is neither a point nor a place; write COLUMN,ROW or xy:X,Y or "
			"geo:LATITUDE,LONGITUDE",
			point->text);
}

static bool
is_on_map(const struct georef *georef, struct vec at)
{
	return box_holds(whole_map(georef), int_floor(at.x), int_floor(at.y));
}

/* Maps may count longitude from 0 to 360, or run across the antimeridian. */
static bool
project(const struct georef *georef, struct vec geo, struct vec *at)
{
	for (int turn = -360; turn <= 360; turn += 720)
		if (georef_from_geo(georef, (struct vec){geo.x + turn, geo.y}, at) &&
		    is_on_map(georef, *at))
			return true;
	return fabs(geo.y) <= 90 && georef_from_geo(georef, geo, at);
}

static int
off_the_map(const struct georef *georef, struct point point, struct error *err)
{
	const struct vec far = {georef->width, georef->height};
	struct vec a = georef_to_map(georef, (struct vec){0, 0});
	struct vec b = georef_to_map(georef, far), swapped;
	const char *crs = georef->projection != NULL ? georef->projection->name : "no CRS";

	if (point.form == POINT_CELL)
		return error_at(err, point.origin,
				"%s is off the map, whose cells run from 0,0 to %d,%d; for "
				"coordinates, write xy: or geo: first",
				point.text, georef->width - 1, georef->height - 1);
	if (point.form == POINT_MAP)
		return error_at(err, point.origin,
				"%s is off the map, which covers x %.10g to %.10g and y %.10g to "
				"%.10g (%s)",
				point.text, fmin(a.x, b.x), fmax(a.x, b.x), fmin(a.y, b.y),
				fmax(a.y, b.y), crs);
	if (project(georef, (struct vec){point.at.y, point.at.x}, &swapped) &&
	    is_on_map(georef, swapped))
		return error_at(err, point.origin,
				"%s is off the map; latitude and longitude look swapped, so try "
				"geo:%.10g,%.10g",
				point.text, point.at.x, point.at.y);
	georef_to_geo(georef, (struct vec){0, 0}, &a);
	georef_to_geo(georef, far, &b);
	return error_at(err, point.origin,
			"%s is off the map, which covers latitude %.4f to %.4f and longitude %.4f "
			"to %.4f (%s)",
			point.text, fmin(a.y, b.y), fmax(a.y, b.y), fmin(a.x, b.x), fmax(a.x, b.x),
			crs);
}

int
locate_position(struct gazetteer gazetteer, struct point point, struct vec *at, int *level,
		struct error *err)
{
	const struct georef *georef = &gazetteer.source->georef;

	if (locate_name(gazetteer, &point, err) < 0)
		return -1;
	*level = point.level;
	if (point.level >= gazetteer.source->levels)
		return error_at(err, point.origin,
				"%s is on level %d, but the map's top level is %d", point.text,
				point.level, gazetteer.source->levels - 1);
	if (point.form == POINT_CELL) {
		*at = vec_add(point.at, (struct vec){0.5, 0.5});
	} else if (point.form == POINT_MAP) {
		*at = georef_from_map(georef, point.at);
	} else if (georef->projection == NULL) {
		return error_at(err, point.origin,
				"%s is a latitude and longitude, but the map has no CRS; set "
				"map.crs, or give whole cells as COLUMN,ROW",
				point.text);
	} else if (!project(georef, point.at, at)) {
		return off_the_map(georef, point, err);
	}
	*at = (struct vec){clamp(at->x, -1e8, 1e8), clamp(at->y, -1e8, 1e8)};
	return 0;
}

int
locate_cell(struct gazetteer gazetteer, struct point point, struct cell *cell, struct error *err)
{
	const struct georef *georef = &gazetteer.source->georef;
	struct vec at;
	int level;

	if (locate_name(gazetteer, &point, err) < 0 ||
	    locate_position(gazetteer, point, &at, &level, err) < 0)
		return -1;
	*cell = cell_under(at, level);
	/* The far edges belong to the map too. */
	cell->x -= at.x == georef->width;
	cell->y -= at.y == georef->height;
	return box_holds(whole_map(georef), cell->x, cell->y) ? 0 : off_the_map(georef, point, err);
}

int
locate_extent(struct gazetteer gazetteer, struct box *extent, struct error *err)
{
	const struct georef *georef = &gazetteer.source->georef;
	const point_list corners = gazetteer.settings->map.window;
	struct vec a, b;
	int level;

	*extent = whole_map(georef);
	if (corners.count == 0)
		return 0;
	if (locate_position(gazetteer, corners.at[0], &a, &level, err) < 0 ||
	    locate_position(gazetteer, corners.at[1], &b, &level, err) < 0)
		return -1;
	*extent = box_overlap(*extent, box_spanning(cell_under(a, 0), cell_under(b, 0)));
	if (!box_is_empty(*extent))
		return 0;
	off_the_map(georef, corners.at[0], err);
	return error_wrap(err, "map.window holds none of the map");
}
