#include "export/card.h"

#include <stdlib.h>

#include "base/path.h"
#include "export/report.h"
#include "plan/stretches.h"
#include "plan/warnings.h"

/* One route on its way on to the card. */
struct composer {
	struct card *card;
	const struct export *export;
	const struct export_line *line;
	warning_array warnings;
	size_t warned; /* of those */
	const char *last_place;
};

static const char *
keep(struct card *card, const char *text)
{
	char *plain = arena_text(&card->arena, text);

	text_disarm(plain);
	return plain;
}

/* Empties the text. */
static void
add_text(struct card *card, enum card_kind kind, struct text *text)
{
	ARRAY_PUSH(card->rows, (struct card_row){kind, {keep(card, text_string(text))}});
	text_free(text);
}

static const char *
title_of(struct card *card, const struct stop *stop)
{
	return stop->name[strspn(stop->name, "0123456789")] == '\0'
		       ? arena_format(&card->arena, "stop %s", stop->name)
		       : stop->name;
}

/* At a point of the route, which may be a stop. */
static struct card_row
row_at(struct composer *composer, const struct route_point *point, const struct stop *stop,
       double time)
{
	const struct export *export = composer->export;
	const struct world *world = export_world(export);
	const char *landmark = world_landmark_near(world, point->at);
	const char *place = landmark != composer->last_place ? landmark : NULL;
	const struct vec at =
		stop != NULL && cell_equal(cell_under(stop_origin(stop), point->level),
					   route_point_cell(point))
			? stop_origin(stop)
			: point->at;
	struct card *card = composer->card;
	struct card_row row = {CARD_STAGE, {keep(card, label_clock(time).text)}};

	composer->last_place = landmark;
	if (stop != NULL || place != NULL)
		row.cells[CARD_PLACE] =
			keep(card, stop != NULL ? title_of(card, stop)
						: arena_format(&card->arena, "near %s", place));
	row.cells[CARD_POSITION] = arena_format(
		&card->arena, point->level > 0 ? "%s@%d" : "%s",
		position_label(world->georef, at, export_settings(export)->view.coordinates).text,
		point->level);
	if (export_has_heights(export))
		row.cells[CARD_HEIGHT] = arena_format(&card->arena, "%.0f m", point->height);
	return row;
}

/* The clock beside it has no seconds. */
static const char *
time_taken(struct card *card, double seconds)
{
	return seconds >= MINUTE && seconds < 3 * MINUTE
		       ? arena_format(&card->arena, "%.0fmin", seconds / MINUTE)
		       : keep(card, label_duration(seconds).text);
}

static const char *
way_of(struct card *card, const struct route_point *sample)
{
	if (sample->blocked)
		return "BLOCKED ground";
	if (sample->name == NULL)
		return keep(card, stretch_word(sample));
	if (sample->kind == STEP_LINK && sample->footing.word == NULL)
		return keep(card, sample->name);
	return keep(card, arena_format(&card->arena, "%s, %s", stretch_word(sample), sample->name));
}

static void
add_stage(struct composer *composer, const struct stretch *stage, const struct stop *stop)
{
	const struct graph *graph = composer->export->network.graph;
	const struct route_point *from = stage->from, *to = stage->to;
	struct card_row row = row_at(composer, from, stop, from->leave);
	struct card *card = composer->card;
	double up = 0, down = 0;

	for (const struct route_point *at = from + 1; at <= to; at++) {
		up += at->ascent;
		down += at->descent;
	}
	if (vec_distance(from->at, to->at) > 0)
		row.cells[CARD_BEARING] = arena_format(
			&card->arena, "%03ld°",
			lround(georef_bearing(graph_world(graph)->georef, from->at, to->at)) % 360);
	row.cells[CARD_LENGTH] =
		keep(card, measure_length(graph_rules(graph), to->distance - from->distance).text);
	row.cells[CARD_UP] = arena_format(&card->arena, "%.0f", up);
	row.cells[CARD_DOWN] = arena_format(&card->arena, "%.0f", down);
	row.cells[CARD_TAKES] = time_taken(card, to->arrive - from->leave);
	row.cells[CARD_WAY] = way_of(card, stage->sample);
	ARRAY_PUSH(card->rows, row);
}

static void
add_pause(struct composer *composer, const struct route_point *at, const struct stop *stop)
{
	const double seconds[] = {route_point_wait(at), at->stay};

	for (int i = 0; i < 2; i++) {
		struct card_row row = row_at(composer, at, stop, at->arrive + i * seconds[0]);

		row.cells[CARD_TAKES] = time_taken(composer->card, seconds[i]);
		row.cells[CARD_WAY] = i == 0 ? "wait" : "rest";
		if (seconds[i] > 0)
			ARRAY_PUSH(composer->card->rows, row);
	}
}

static void
warn_if_astray(struct composer *composer, const struct stop *stop)
{
	const struct georef *georef = export_world(composer->export)->georef;
	const double away = stop_astray(stop, georef);
	struct text text = {0};

	if (away == 0)
		return;
	text_add(&text, "Take care: %s itself is %s from the route, on a bearing of %03ld°",
		 title_of(composer->card, stop), label_length(away).text,
		 lround(georef_bearing(georef, stop_position(stop), stop_origin(stop))) % 360);
	add_text(composer->card, CARD_WARNING, &text);
}

/* Those that begin before a distance. */
static void
add_warnings(struct composer *composer, double before)
{
	for (; composer->warned < composer->warnings.count &&
	       composer->warnings.at[composer->warned].distance < before;
	     composer->warned++) {
		struct text text = {0};

		text_add(&text, "Take care: %s", composer->warnings.at[composer->warned].text);
		add_text(composer->card, CARD_WARNING, &text);
	}
}

static void
add_day(struct composer *composer, const struct day *day)
{
	const struct export_line *line = composer->line;
	stretch_array stages = {0};
	struct card_row end;

	ARRAY_PUSH(composer->card->rows,
		   (struct card_row){CARD_LABELS,
				     {"time", "place", "position", "height", "bearing", "length",
				      "up", "down", "takes", "way"}});
	for (size_t leg = day->first_leg; leg < day->end_leg; leg++) {
		route_stages(line->route, leg, export_world(composer->export)->georef, &stages);
		EACH (stage, stages) {
			const struct stop *stop = stage == stages.at ? &line->stops[leg] : NULL;

			if (stage->from->leave > stage->from->arrive &&
			    stage->from->arrive >= day->depart)
				add_pause(composer, stage->from, stop);
			add_stage(composer, stage, stop);
			if (stop != NULL && (leg == 0 || leg > day->first_leg))
				warn_if_astray(composer, stop);
			add_warnings(composer, stage->to->distance);
		}
	}
	end = row_at(composer, &line->route->points.at[day->last], &line->stops[day->end_leg],
		     day->arrive);
	end.cells[CARD_WAY] = day->end_leg < line->route->arrivals.count ? "night" : "end";
	ARRAY_PUSH(composer->card->rows, end);
	warn_if_astray(composer, &line->stops[day->end_leg]);
	free(stages.at);
}

static void
add_title(struct card *card, const struct export *export, const struct export_line *line)
{
	struct text text = {0};

	if (export->lines.count > 1)
		text_add(&text, "%s: ", line->name);
	else
		text_add(&text, "%s to %s: ", title_of(card, line->stops),
			 title_of(card, &line->stops[line->route->arrivals.count]));
	report_totals(&text, &line->route->totals, graph_rules(export->network.graph));
	add_text(card, CARD_TITLE, &text);
}

static void
add_line(struct card *card, const struct export *export, const struct export_line *line)
{
	const struct calendar calendar = graph_calendar(export->network.graph);
	struct composer composer = {card, export, .line = line};
	struct text text = {0};
	day_array days = {0};

	add_title(card, export, line);
	route_warnings(line->route, &calendar, &composer.warnings);
	route_days(line->route, &days);
	EACH (day, days) {
		const struct label date = calendar_date(&calendar, day->depart, DATE_WITH_WEEKDAY);

		text_add(&text, "Day %td%s%s: ", day - days.at + 1, *date.text != '\0' ? ", " : "",
			 date.text);
		report_day(&text, line->route, day, export->network.graph);
		add_text(card, CARD_DAY, &text);
		add_day(&composer, day);
	}
	add_warnings(&composer, INFINITY);
	free(composer.warnings.at);
	free(days.at);
}

void
export_credit(struct text *out, const struct export *export)
{
	const struct settings *settings = export_settings(export);
	const struct source *source = export_world(export)->source;

	text_add(out, "Made with Fellway.");
	if (settings->map.credit != NULL)
		text_add(out, "  %s", settings->map.credit);
	else if (settings->map.files.count > 0)
		text_add(out, "  Terrain: %s.", path_name(source->name));
	if (source->atlas.osm != NULL)
		text_add(out, "  Map data © OpenStreetMap contributors, under the ODbL.");
}

int
card_compose(struct card *card, const struct export *export, struct error *err)
{
	struct text text = {0};

	*card = (struct card){0};
	if (export->lines.count == 0)
		return error_set(err, "a route card needs a route; commit a leg first");
	EACH (line, export->lines)
		add_line(card, export, line);
	text_add(&text, "Each bearing is straight to the next row, from %s.",
		 export_world(export)->georef->projection != NULL
			 ? "true north. Positions are in WGS 84"
			 : "the map's north");
	add_text(card, CARD_NOTE, &text);
	text_add(&text, "Times allow for no rests but those shown.");
	add_text(card, CARD_NOTE, &text);
	export_credit(&text, export);
	add_text(card, CARD_NOTE, &text);
	return 0;
}

void
card_release(struct card *card)
{
	free(card->rows.at);
	arena_free(&card->arena);
}
