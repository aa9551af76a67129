/* handlers.h - the functions that the table of commands names. */
#ifndef COMMANDS_HANDLERS_H
#define COMMANDS_HANDLERS_H

#include "commands/table.h"
#include "export/json.h"
#include "screens/screens.h"

/* Handlers, by the file that they are in. */
/* clang-format off */
command_function /* view.c */
	cmd_move, cmd_pan, cmd_zoom, cmd_fit, cmd_centre, cmd_level, cmd_goto, cmd_home, cmd_select;
command_function /* find.c */
	cmd_find, cmd_find_next;
command_function /* screen.c */
	cmd_overlay, cmd_flip, cmd_screen, cmd_prompt, cmd_cancel, cmd_list;
command_function /* waypoint.c */
	cmd_origin, cmd_clear, cmd_waypoint, cmd_breach, cmd_anchor, cmd_name, cmd_stay, cmd_delete;
command_function /* replan.c */
	cmd_replan, cmd_move_waypoint, cmd_reorder;
command_function /* plan.c */
	cmd_plan, cmd_next_plan, cmd_hide, cmd_drop, cmd_undo;
command_function /* world.c */
	cmd_edit, cmd_scout, cmd_zone, cmd_unzone, cmd_link, cmd_override;
command_function /* unit.c */
	cmd_travel, cmd_unit, cmd_next_unit, cmd_order, cmd_guard, cmd_duty, cmd_dismiss;
command_function /* clock.c */
	cmd_step, cmd_play, cmd_scrub, cmd_time;
command_function /* settings.c */
	cmd_set, cmd_reread, cmd_knowledge, cmd_mode, cmd_grain, cmd_write_settings;
command_function /* file.c */
	cmd_write, cmd_export, cmd_quit, cmd_leave;
command_function /* import.c */
	cmd_import, cmd_track;
command_function /* open.c */
	cmd_open;
command_function /* report.c */
	cmd_route, cmd_print, cmd_info, cmd_legs;
command_function /* field.c */
	cmd_reach;
command_function /* answers.c */
	cmd_bands, cmd_network, cmd_corridor;
command_function /* first.c */
	cmd_first;
command_function /* help.c */
	cmd_help;
/* clang-format on */

/* In report.c. Takes the value. */
void planner_show_json(struct planner *planner, json_t *value);

/* What cmd_flip() turns on and off. */
enum flip { FLIP_PANEL, FLIP_GLYPHS, FLIP_ROUTES, FLIP_KEYS };

#endif
