#include "support/console.h"

#include <stdlib.h>

#include "world/locate.h"

static void
settle(struct console *console)
{
	frame_arrange(&console->canvas, &console->planner);
	planner_update(&console->planner, 60000);
	canvas_reset(&console->canvas, console->canvas.width, console->canvas.height);
	frame_arrange(&console->canvas, &console->planner);
	frame_draw(&console->canvas, &console->planner);
	console->map = frame_map_pane(&console->canvas, &console->planner);
}

static struct console *
launch_console(const struct launch *launch, bool threaded)
{
	struct console *console = memory_new(1, sizeof(*console));
	struct error err;

	assert_ok(session_open(&console->planner.session, launch, &err), err);
	assert_ok(session_begin(&console->planner.session, NULL, &err), err);
	assert_ok(planner_start(&console->planner, &repertoire, threaded, &err), err);
	console_resize(console, 80, 24, DEPTH_MONO);
	return console;
}

static struct console *
begin(const char *yaml, bool threaded)
{
	static const char *const path = "settings.yaml";

	write_text(path, yaml);
	return launch_console(&(struct launch){.configs = {&path, 1}, .threads = 1}, threaded);
}

struct console *
console_open_plan(const char *path)
{
	return launch_console(&(struct launch){.plan = path, .threads = 1}, false);
}

struct console *
console_open(const char *yaml)
{
	return begin(yaml, false);
}

struct console *
console_open_threaded(const char *yaml)
{
	return begin(yaml, true);
}

struct console *
console_open_floor(int width, int height, const char *start, const char *more)
{
	write_flat_plan("floor.txt", width, height);
	return console_open(
		formatted("map: {file: floor.txt, cell_size: 100m}\nstart: '%s'\n%s", start, more));
}

void
console_close(struct console *console)
{
	planner_release(&console->planner);
	canvas_release(&console->canvas);
	free(console);
}

void
console_resize(struct console *console, int width, int height, enum depth depth)
{
	console->canvas.depth = depth;
	console->canvas.unicode = true;
	canvas_reset(&console->canvas, width, height);
	settle(console);
}

void
press(struct console *console, const char *keys)
{
	while (*keys != '\0') {
		const char *end = *keys == '<' ? strchr(keys, '>') : NULL;
		const key_code key =
			end != NULL ? key_parse(formatted("%.*s", (int)(end - keys - 1), keys + 1))
				    : text_next(&keys);

		require(key != NO_KEY);
		keys = end != NULL ? end + 1 : keys;
		planner_key(&console->planner, key);
		frame_arrange(&console->canvas, &console->planner);
	}
	settle(console);
}

void
command(struct console *console, const char *format, ...)
{
	struct text line = {0};
	struct error err;
	va_list arguments;

	va_start(arguments, format);
	text_add_list(&line, format, arguments);
	va_end(arguments);
	if (planner_command(&console->planner, text_string(&line), &err) < 0)
		fail_at(__FILE__, __LINE__, "%s: %s", line.at, err.text);
	text_free(&line);
	settle(console);
}

void
ring(struct console *console, enum alarm alarm)
{
	planner_set_alarm(&console->planner, alarm, 0);
	settle(console);
}

static const char *
pane_text(const struct canvas *canvas, struct box box)
{
	struct text text = {0};
	const char *copy;

	for (int y = box.y0; y < box.y1; y++) {
		for (int x = box.x0; x < box.x1; x++)
			if (canvas->glyphs[y * canvas->width + x].character != 0)
				text_add_character(&text,
						   canvas->glyphs[y * canvas->width + x].character);
		text_add_character(&text, '\n');
	}
	copy = formatted("%s", text_string(&text));
	text_free(&text);
	return copy;
}

const char *
screen_text(const struct console *console)
{
	return pane_text(&console->canvas,
			 (struct box){0, 0, console->canvas.width, console->canvas.height});
}

const char *
row_from(const struct console *console, const char *text)
{
	const char *at = strstr(screen_text(console), text), *row = "";

	if (at == NULL)
		fail_at(__FILE__, __LINE__, "\"%s\" is not on the screen:\n%s", text,
			screen_text(console));
	for (; at != NULL && *at != '\n'; at++)
		if (*at != ' ' || (at[1] != ' ' && at[1] != '\n'))
			row = formatted("%s%c", row, *at);
	return row;
}

const char *
screen_title(const struct console *console)
{
	const char *title = screen_text(console) + 1;

	return formatted("%.*s", (int)strcspn(title, " "), title);
}

const char *
map_text(const struct console *console)
{
	const struct pane map = console->map;

	return pane_text(&console->canvas,
			 (struct box){map.x, map.y, map.x + map.width, map.y + map.height});
}

const struct glyph *
glyph_at(const struct console *console, struct cell cell)
{
	const struct cell spot = viewport_spot(&console->planner.viewport, cell);
	const struct pane map = console->map;

	require(box_holds((struct box){0, 0, map.width, map.height}, spot.x, spot.y));
	return &console->canvas.glyphs[(map.y + spot.y) * console->canvas.width + map.x + spot.x];
}

const char *
message(const struct console *console)
{
	return console->planner.message.text;
}

const char *
plan_outline(const struct console *console)
{
	const struct plan *plan = document_plan(&console->planner.session.document);
	const char *text = "";

	EACH (waypoint, plan->waypoints) {
		text = formatted("%s%s%s(%s)", text, *text != '\0' ? " " : "", waypoint->name,
				 cell_label(waypoint->cell).text);
		if (waypoint->parent != NO_WAYPOINT)
			text = formatted("%s<%s", text, plan->waypoints.at[waypoint->parent].name);
	}
	return text;
}

double
plan_cost(const struct console *console)
{
	return plan_totals(document_plan(&console->planner.session.document)).cost;
}
