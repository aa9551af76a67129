#include "world/locate.h"

#include <limits.h>
#include <string.h>

static struct box
whole_map(const struct georef *georef)
{
	return georef_cells(georef);
}

struct label
cell_label(struct cell cell)
{
	return cell.level > 0 ? label_format("%d,%d@%d", cell.x, cell.y, cell.level)
			      : label_format("%d,%d", cell.x, cell.y);
}

struct label
position_label(const struct georef *georef, struct vec at, enum coordinates coordinates)
{
	struct utm utm = {0};
	struct vec geo;

	if (coordinates != COORDINATES_DEGREES && georef_to_utm(georef, at, &utm))
		return coordinates == COORDINATES_UTM ? utm_label(utm) : mgrs_label(utm);
	return georef_to_geo(georef, at, &geo) ? label_format("%.5f, %.5f", geo.y, geo.x)
					       : cell_label(cell_under(at, 0));
}

/* The same as one word. */
static struct label
position_word(const struct georef *georef, struct vec at)
{
	struct vec geo;

	return georef_to_geo(georef, at, &geo) ? label_format("geo:%.5f,%.5f", geo.y, geo.x)
					       : cell_label(cell_under(at, 0));
}

static int
refuse_ambiguous(const struct source *source, const struct point *point,
		 const struct atlas_place *places, size_t count, struct error *err)
{
	enum { LISTED = 12 };
	struct text choices = {0};

	for (size_t i = 0; i < count && i < LISTED; i++)
		text_add(&choices, "%sthe %s at %s", i > 0 ? "; " : "", places[i].kind,
			 position_word(&source->georef, places[i].at).text);
	error_write(err, ERROR_INPUT,
		    "%zu places are called \"%.*s\", so give the point of one: %s%s", count,
		    CLIPPED(point->text, 60), text_string(&choices),
		    count > LISTED ? "; and more, which / finds in the planner" : "");
	text_free(&choices);
	return error_locate(err, point->origin);
}

/* Overwrites names with a few mapped ones that hold some folded text. Returns how many do. */
static int
names_holding(const struct atlas *atlas, const char *part, struct text *names)
{
	enum { LISTED = 5 };
	int count = 0;

	text_free(names);
	EACH (place, atlas->places)
		if (strstr(place->key, part) != NULL &&
		    strstr(text_string(names), place->name) == NULL && count++ < LISTED)
			text_add_item(names, place->name);
	return count;
}

/* Likewise, for whichever of its longer words the fewest hold. */
static int
names_sharing_a_word(const struct atlas *atlas, char *words, struct text *names)
{
	const char *rarest = NULL;
	int fewest = INT_MAX;

	for (const char *word; (word = strsep(&words, " ")) != NULL;) {
		const int count = strlen(word) > 4 ? names_holding(atlas, word, names) : 0;

		if (count > 0 && count < fewest) {
			fewest = count;
			rarest = word;
		}
	}
	return rarest != NULL ? names_holding(atlas, rarest, names) : 0;
}

/* Offers the mapped names that hold what was typed, or else the nearest in spelling. */
static int
refuse_unknown(struct gazetteer gazetteer, const struct point *point, struct error *err)
{
	enum { SLIP = 2 }; /* of the keys, in letters */
	const struct atlas *atlas = &gazetteer.source->atlas;
	struct spelling spelling = {.typed = point->text};
	struct text key = {0}, longer = {0};

	text_fold(point->text, &key);
	EACH (place, gazetteer.settings->places)
		spelling_consider(&spelling, place->entry.name);
	EACH (place, gazetteer.source->places)
		spelling_consider(&spelling, place->name);
	EACH (place, atlas->places)
		spelling_consider(&spelling, place->name);
	if (utm_resembles(point->text))
		error_write(err, ERROR_INPUT,
			    "\"%.*s\" is not a grid reference; write 31T 378500 4707000, or 31T CH "
			    "785 070 with as many digits in each half",
			    CLIPPED(point->text, 60));
	else if (names_holding(atlas, key.at, &longer) > 0 ||
		 (spelling.distance > SLIP && names_sharing_a_word(atlas, key.at, &longer) > 0))
		error_write(err, ERROR_INPUT, "there is no place \"%.*s\"; the map has %s",
			    CLIPPED(point->text, 60), text_string(&longer));
	else if (spelling.nearest[0] != '\0')
		error_write(err, ERROR_INPUT, "there is no place \"%.*s\"; the nearest name is %s",
			    CLIPPED(point->text, 60), spelling.nearest);
	else
		error_write(err, ERROR_INPUT,
			    "\"%.*s\" is neither a point nor a place; write COLUMN,ROW or xy:X,Y "
			    "or geo:LATITUDE,LONGITUDE",
			    CLIPPED(point->text, 60));
	text_free(&key);
	text_free(&longer);
	return error_locate(err, point->origin);
}

int
locate_name(struct gazetteer gazetteer, struct point *point, struct error *err)
{
	const struct source *source = gazetteer.source;
	const struct atlas_place *mapped;
	size_t count;

	if (point->form != POINT_NAME)
		return 0;
	EACH (place, gazetteer.settings->places) {
		if (!text_same(place->entry.name, point->text))
			continue;
		if (place->at.form == POINT_NAME)
			return error_at(err, place->entry.origin,
					"the place %s needs coordinates, such as \"120,45\"",
					place->entry.name);
		point->form = place->at.form;
		point->at = place->at.at;
		point->zone = place->at.zone;
		point->level = place->at.level;
		return 0;
	}
	EACH (place, source->places) {
		if (!text_same(place->name, point->text))
			continue;
		point->form = POINT_CELL;
		point->at = (struct vec){place->cell.x, place->cell.y};
		point->level = place->cell.level;
		return 0;
	}
	mapped = atlas_find_places(&source->atlas, point->text, &count);
	if (count != 1)
		return count == 0 ? refuse_unknown(gazetteer, point, err)
				  : refuse_ambiguous(source, point, mapped, count, err);
	point->form = POINT_MAP;
	point->at = georef_to_map(&source->georef, mapped->at);
	point->name = point->name != NULL ? point->name : mapped->name;
	return 0;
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
describe_bounds(const struct georef *georef, struct point point, struct error *err)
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
	if (point.zone.number != 0)
		return error_at(err, point.origin, "%s is off the map, which runs from %s to %s",
				point.text,
				position_label(georef, (struct vec){0, 0}, COORDINATES_UTM).text,
				position_label(georef, far, COORDINATES_UTM).text);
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

static int
off_the_map(const struct georef *georef, struct point point, struct error *err)
{
	describe_bounds(georef, point, err);
	err->kind = ERROR_OFF_MAP;
	return -1;
}

/* Some write N and S for the hemisphere and not the band, so S is tried both ways. */
static int
leave_utm(const struct georef *georef, struct point *point, struct error *err)
{
	const struct projection *projection = georef->projection;
	const struct utm_zone zone = point->zone, southern = {zone.number, 'C'};
	struct vec geo = point->at, at;
	const bool fits = projection->from_utm(projection, zone, &geo) &&
			  (zone.band == 'N' || utm_band_holds(zone, geo.y));

	point->form = POINT_GEO;
	if (zone.band == 'S' && !(fits && project(georef, geo, &at) && is_on_map(georef, at)) &&
	    projection->from_utm(projection, southern, &point->at))
		return 0;
	point->at = geo;
	return fits ? 0
		    : error_at(err, point->origin,
			       "%s is not in the band %c, but at latitude %.0f; check its letters "
			       "and its northing",
			       point->text, zone.band, geo.y);
}

int
locate_position(struct gazetteer gazetteer, struct point point, struct vec *at, int *level,
		struct error *err)
{
	const struct georef *georef = &gazetteer.source->georef;

	if (locate_name(gazetteer, &point, err) < 0)
		return -1;
	*level = point.level;
	if (point.level >= gazetteer.source->levels) {
		error_write(err, ERROR_OFF_MAP, "%s is on level %d, but the map's top level is %d",
			    point.text, point.level, gazetteer.source->levels - 1);
		return error_locate(err, point.origin);
	}
	if (point.form == POINT_CELL) {
		*at = vec_add(point.at, (struct vec){0.5, 0.5});
	} else if (point.form == POINT_MAP) {
		*at = georef_from_map(georef, point.at);
	} else if (georef->projection == NULL) {
		return error_at(err, point.origin,
				"%s is a %s, but the map has no CRS; set "
				"map.crs, or give whole cells as COLUMN,ROW",
				point.text,
				point.form == POINT_UTM ? "grid reference"
							: "latitude and longitude");
	} else if (point.form == POINT_UTM && leave_utm(georef, &point, err) < 0) {
		return -1;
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

int
locate_line(struct gazetteer gazetteer, point_list points, struct polygon *line, int *level,
	    struct error *err)
{
	line->count = 0;
	EACH (point, points) {
		struct vec at;
		int own;

		if (locate_position(gazetteer, *point, &at, &own, err) < 0)
			return -1;
		if (line->count > 0 && own != *level)
			return error_set(err,
					 "its points are on levels %d and %d; write the same level "
					 "after each, as in 4,2@%d",
					 *level, own, int_max(*level, own));
		*level = own;
		ARRAY_PUSH(*line, at);
	}
	return 0;
}
