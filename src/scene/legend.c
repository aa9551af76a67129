/* legend.c - which of the things that a scene can show are in view. */
#include "scene/looks.h"

static void
list_marks(const struct scene *scene, legend_array *legend, enum mark_kind first,
	   enum mark_kind end)
{
	unsigned seen = 0;

	EACH (mark, scene->marks) {
		const char *name = mark_looks[mark->kind].name;

		if (mark->shown && name != NULL && mark->kind >= first && mark->kind < end &&
		    (seen >> mark->kind & 1) == 0)
			ARRAY_PUSH(*legend,
				   (struct legend_entry){LEGEND_MARK, (int)mark->kind,
							 .name = label_format("%s", name)});
		seen |= (unsigned)mark->shown << mark->kind;
	}
}

/* A bit for each style. */
static unsigned
lines_in_view(const struct scene *scene)
{
	unsigned seen = 0;

	EACH (line, scene->lines)
		for (size_t i = 0; i < line->count && (seen >> line->style & 1) == 0; i++)
			seen |= (unsigned)(scene_holds(scene, scene->points.at[line->first + i]) &&
					   line->number == 0)
				<< line->style;
	return seen;
}

/* From last down to first. */
static void
list_lines(const struct scene *scene, legend_array *legend, enum line_style last,
	   enum line_style first)
{
	const unsigned seen = lines_in_view(scene);

	for (int style = (int)last; style >= (int)first; style--) {
		const char *name = line_looks[style].name;

		if ((seen >> style & 1) != 0 && name != NULL)
			ARRAY_PUSH(*legend,
				   (struct legend_entry){
					   LEGEND_LINE, style,
					   .name = style == LINE_CONTOUR
							   ? label_format("contours, %.0f m",
									  scene->interval)
							   : label_format("%s", name)});
	}
}

static void
list_area(legend_array *legend, struct pixel pixel, struct label name)
{
	ARRAY_PUSH(*legend, (struct legend_entry){LEGEND_AREA, .pixel = pixel, .name = name});
}

/* With what it is to the traveller's own mode. */
static void
list_tile(const struct scene *scene, legend_array *legend, struct pixel pixel)
{
	const struct tile_kind *kind =
		&scene->pyramid->world->source->tile_kinds.at[pixel.tile - 1];
	struct error checked_already;
	const struct tile_settings *own = tile_kind_entry(
		kind, settings_mode(scene->settings, scene->settings->mode, &checked_already));
	const enum surface surface = own != NULL ? tile_entry_surface(own) : kind->surface;
	const double friction = own != NULL ? tile_entry_friction(own) : kind->friction;
	struct label name = label_format("%.*s", CLIPPED(kind->name, 20));

	if (surface == SURFACE_GROUND)
		name = label_format("%s +%g", name.text[0] != '\0' ? name.text : "costs", friction);
	else if (name.text[0] == '\0')
		name = label_format(
			"%s",
			paint_looks[surface == SURFACE_WATER ? PAINT_WATER : PAINT_WALL].name);
	else if (kind->surface == SURFACE_GROUND)
		name = label_format("%s, shut", name.text);
	list_area(legend, (struct pixel){.paint = pixel.paint, .tile = pixel.tile}, name);
}

static void
list_areas(const struct scene *scene, legend_array *legend)
{
	const struct pixel *end = scene->pixels + (ptrdiff_t)scene->width * scene->height;
	struct pixel tiles[UINT8_MAX + 1] = {{0}};
	unsigned paints = 0, veils = 0;
	bool reached = false;

	for (const struct pixel *pixel = scene->pixels; pixel < end; pixel++) {
		tiles[pixel->tile] = *pixel;
		paints |= pixel->tile == 0 && pixel->tint == 0 ? 1U << pixel->paint : 0;
		veils |= 1U << pixel->veil;
		reached |= pixel->reached;
	}
	if (reached)
		list_area(legend,
			  (struct pixel){.paint = pyramid_is_tiled(scene->pyramid) ? PAINT_FLOOR
										   : PAINT_GROUND,
					 .reached = true},
			  label_format("in reach"));
	if (scene->key.count > 0)
		paints &= ~(1U << PAINT_WOODS | 1U << PAINT_ICE);
	for (int veil = VEIL_COUNT; --veil > VEIL_NONE;)
		if ((veils >> veil & 1) != 0)
			list_area(legend,
				  (struct pixel){.paint = PAINT_GROUND, .veil = (uint8_t)veil},
				  veil == VEIL_STORM && scene->printed
					  ? label_format("storm at %.12s",
							 label_time(scene->time).text)
					  : label_format("%s", veil_looks[veil].name));
	for (int tile = 1; tile <= UINT8_MAX; tile++)
		if (tiles[tile].tile != 0)
			list_tile(scene, legend, tiles[tile]);
	for (int paint = PAINT_COUNT; paint-- > 0;)
		if ((paints >> paint & 1) != 0 && paint_looks[paint].name != NULL)
			list_area(legend,
				  (struct pixel){.paint = (uint8_t)paint, .tone = UINT8_MAX},
				  label_format("%s", paint_looks[paint].name));
}

void
scene_legend(const struct scene *scene, legend_array *legend)
{
	list_marks(scene, legend, MARK_TRAVELLER, MARK_WARNING);
	list_lines(scene, legend, LINE_ROUTE, LINE_ISOCHRONE);
	list_areas(scene, legend);
	list_lines(scene, legend, LINE_MAIN_ROAD, LINE_CONTOUR);
	list_marks(scene, legend, MARK_WARNING, MARK_KINDS);
}
