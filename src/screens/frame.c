#include "screens/frame.h"

#include <stdlib.h>

#include "screens/screens.h"
#include "view/chart.h"

enum { PANEL = 29, NARROW_PANEL = 25, WIDE_ENOUGH = 100, TALL_ENOUGH = 30 };

const struct screen *const all_screens[] = {
	&route_screen, &travel_screen,	&build_screen, &tune_screen,  &inspect_screen,
	&watch_screen, &compare_screen, &sweep_screen, &pager_screen, &quit_screen,
	NULL};

struct layout {
	struct open_screen shown; /* the topmost that draws anything */
	struct pane title, body, status, hints;
	struct pane map, key, profile, panel; /* parts of the body */
	struct pane ground; /* the map, which runs on under the profile until there is one */
};

/* A small tile map comes before the panel, if it would fit only without that. */
static bool
has_room_for_panel(const struct planner *planner, struct pane body)
{
	const struct box bounds = planner_bounds(planner);
	const int columns = CELL_ASPECT * (bounds.x1 - bounds.x0);

	return body.width >= WIDE_ENOUGH &&
	       !(planner->viewport.tiled && bounds.y1 - bounds.y0 <= body.height &&
		 columns <= body.width && columns > body.width - PANEL);
}

static bool
has_legs(const struct planner *planner)
{
	return planner_plan(planner)->waypoints.count > 1 || planner->track.route != NULL;
}

/* In a short window it comes only once there is a leg to show. */
static int
profile_height(const struct planner *planner, struct pane body)
{
	if (planner->viewport.tiled || body.height < 17 ||
	    (planner->panel_flipped && has_room_for_panel(planner, body)))
		return 0;
	if (body.height >= TALL_ENOUGH)
		return int_min(body.height / 6, 8);
	return has_legs(planner) ? 3 : 0;
}

static struct layout
lay_out(struct canvas *canvas, const struct planner *planner)
{
	const struct pane all = pane_whole(canvas),
			  body = pane_part(all, 0, 1, all.width, all.height - 3);
	struct layout layout = {
		.shown = planner->screens.at[planner->screens.count - 1 -
					     (planner_screen(planner) == &quit_screen)],
		.title = pane_part(all, 0, 0, all.width, 1),
		.body = body,
		.status = pane_part(all, 0, all.height - 2, all.width, 1),
		.hints = pane_part(all, 0, all.height - 1, all.width, 1),
	};
	const int profile = profile_height(planner, body), key = planner->overlay != OVERLAY_NONE,
		  rows = body.height - profile - key;
	int side = layout.shown.screen->panel;

	if (side == 0 && has_room_for_panel(planner, body) != planner->panel_flipped)
		side = all.width >= WIDE_ENOUGH ? PANEL : NARROW_PANEL;
	side = int_min(side, all.width);
	layout.map = pane_part(body, 0, 0, all.width - side, rows);
	layout.profile = pane_part(body, 0, rows, all.width - side, profile);
	layout.ground = pane_part(body, 0, 0, all.width - side, rows + profile);
	layout.key = pane_part(body, 0, rows + profile, all.width - side, key);
	layout.panel = pane_part(body, all.width - side, 0, side, body.height);
	return layout;
}

struct pane
frame_map_pane(struct canvas *canvas, const struct planner *planner)
{
	return lay_out(canvas, planner).ground;
}

void
frame_arrange(struct canvas *canvas, struct planner *planner)
{
	const struct layout layout = lay_out(canvas, planner);

	if (layout.shown.screen->draw == NULL)
		planner_resize(planner, layout.map.width, layout.map.height);
}

/* At the foot of the panel, in what the rest leaves. */
static void
draw_panel_legend(struct pane pane, const struct layout *layout, const struct scene *scene,
		  const legend_array *legend)
{
	const int profile = layout->profile.height > 0;
	const int rows =
		int_min(legend_draw(pane_part(pane, 0, 0, pane.width, 0), scene, legend) + profile,
			pane.height - 2);

	if (rows < 2)
		return;
	pane_print(pane, 0, pane.height - rows - 1, ROLE_FAINT, "LEGEND");
	legend_draw(pane_part(pane, 0, pane.height - rows, pane.width, rows - profile), scene,
		    legend);
	draw_profile_key(pane_part(pane, 0, pane.height - 1, pane.width, profile));
}

static void
draw_side(const struct layout *layout, const struct planner *planner, const struct scene *scene,
	  const legend_array *legend)
{
	const struct pane pane = pane_part(layout->panel, 2, 0, layout->panel.width - 3,
					   layout->panel.height);
	int used;

	pane_fill(pane_part(layout->panel, 0, 0, 1, layout->panel.height),
		  EITHER(pane.canvas, U'│', '|'), ROLE_FAINT);
	if (layout->shown.screen->draw_panel != NULL) {
		layout->shown.screen->draw_panel(pane, planner, layout->shown.state);
		return;
	}
	used = draw_panel(pane, planner);
	draw_panel_legend(pane_part(pane, 0, used, pane.width + 1, pane.height), layout, scene,
			  legend);
}

static void
draw_map_screen(struct layout *layout, const struct planner *planner, struct scene *scene,
		legend_array *legend)
{
	const struct overlay_source overlay = planner_overlay(planner);
	const struct cell cursor = viewport_spot(&planner->viewport, planner->cursor);

	scene->viewport.rows += layout->profile.height;
	map_scene_begin(scene, planner, layout->map.canvas);
	scene_add_overlay(scene, &overlay);
	map_scene_add_work(scene, planner);
	EACH (open, planner->screens)
		if (open->screen->add_to_scene != NULL)
			open->screen->add_to_scene(scene, planner, open->state);
	if (layout->map.width == planner->viewport.columns &&
	    layout->map.height == planner->viewport.rows)
		map_draw(layout->ground,
			 has_legs(planner) || planner_preview(planner) != NULL
				 ? layout->profile.height
				 : 0,
			 scene, &cursor);
	scene_legend(scene, legend);
	if (scene->key.title != NULL)
		key_draw(layout->key, scene);
	if (layout->profile.height > 0 && !draw_plan_profile(layout->profile, planner))
		layout->profile.height = 0;
	if (layout->panel.width > 0)
		draw_side(layout, planner, scene, legend);
}

void
frame_draw(struct canvas *canvas, const struct planner *planner)
{
	struct layout layout = lay_out(canvas, planner);
	const bool whole = layout.shown.screen->draw != NULL;
	struct scene scene = {.viewport = planner->viewport,
			      .level = planner->cursor.level,
			      .time = planner_time(planner)};
	legend_array legend = {0};

	canvas_reset(canvas, canvas->width, canvas->height);
	canvas_dress(canvas, planner->session.document.settings, planner->glyphs_flipped);
	if (whole)
		layout.shown.screen->draw(layout.body, planner, layout.shown.state);
	else
		draw_map_screen(&layout, planner, &scene, &legend);
	draw_title(layout.title, planner);
	draw_status(layout.status, planner, &scene,
		    whole || layout.panel.width > 0 ? NULL : &legend);
	if (planner->keys_shown)
		draw_popup(pane_part(pane_whole(canvas), 0, 1, canvas->width, canvas->height - 2),
			   planner, &scene, &legend);
	draw_last_line(layout.hints, planner);
	palette_finish(canvas);
	free(legend.at);
	scene_release(&scene);
}

void
frame_draw_loading(struct canvas *canvas, double share, double seconds)
{
	const struct pane all = pane_whole(canvas);
	const int width = int_min(40, all.width - 2), x = (all.width - width) / 2,
		  y = all.height / 2;

	canvas_reset(canvas, canvas->width, canvas->height);
	pane_print(all, x, y - 1, ROLE_HEADING, "Reading the map, %.1f s. Esc cancels.", seconds);
	pane_fill(pane_part(all, x, y, width, 1), '.', ROLE_PLAIN);
	pane_fill(pane_part(all, x, y, (int)(clamp(share, 0, 1) * width), 1), '#', ROLE_PLAIN);
}

void
frame_draw_waiting(struct canvas *canvas, const char *work, double share, double seconds,
		   const char *typed)
{
	const struct pane lines = pane_part(pane_whole(canvas), 0, canvas->height - 2,
					    canvas->width,
					    1 + (*typed != '\0' || canvas->caret.x >= 0));
	struct text text = {0};

	describe_progress(&text, work, share, seconds);
	canvas->caret.x = -1;
	pane_fill(lines, ' ', ROLE_PLAIN);
	pane_print(lines, 1, 0, ROLE_PLAIN, "%s", text.at);
	text_free(&text);
	if (*typed != '\0')
		pane_print(lines, pane_print(lines, 1, 1, ROLE_FAINT, "Then: "), 1, ROLE_PLAIN,
			   "%s", typed);
}
