#include "term/desk.h"

#include <stdlib.h>

#include "planner/command.h"

void
desk_init(struct desk *desk)
{
	pthread_mutex_init(&desk->lock, NULL);
}

static void
drop_inputs(struct desk *desk, size_t end)
{
	for (; desk->taken < end; desk->taken++)
		free((void *)desk->inputs.at[desk->taken].text);
}

void
desk_release(struct desk *desk)
{
	drop_inputs(desk, desk->inputs.count);
	free(desk->inputs.at);
	pthread_mutex_destroy(&desk->lock);
}

void
desk_put(struct desk *desk, struct input input)
{
	input.text = input.kind == INPUT_PASTE ? memory_copy(input.text, strlen(input.text) + 1, 1)
					       : NULL;
	pthread_mutex_lock(&desk->lock);
	if (desk->taken == desk->inputs.count)
		desk->taken = desk->inputs.count = 0;
	ARRAY_PUSH(desk->inputs, input);
	pthread_mutex_unlock(&desk->lock);
}

struct input
desk_take(struct desk *desk)
{
	struct input input = {.kind = INPUT_NONE};

	pthread_mutex_lock(&desk->lock);
	if (desk->taken < desk->inputs.count)
		input = desk->inputs.at[desk->taken++];
	desk->progress.cancelled = false;
	desk->work.text[0] = '\0';
	pthread_mutex_unlock(&desk->lock);
	return input;
}

void
desk_note(void *context, const struct planner *planner, const char *work)
{
	struct desk *desk = context;

	pthread_mutex_lock(&desk->lock);
	desk->work = label_format("%s", work != NULL ? work : "");
	desk->commands = planner->repertoire->commands;
	desk->settings = work != NULL ? planner->session.document.settings : NULL;
	desk->keymap = planner_screen(planner)->keymap;
	desk->cursor = planner->cursor;
	progress_report(&desk->progress, 0);
	pthread_mutex_unlock(&desk->lock);
}

/* Reading ahead through the keys that wait. */
struct reader {
	const struct viewport *viewport;
	struct forecast forecast;
	struct text typed;
	int count;
	bool at_prompt;
	bool lost; /* some key may have changed what the rest mean */
};

static void
read_key(struct reader *reader, const struct desk *desk, key_code key)
{
	const char *line = reader->at_prompt || reader->lost
				   ? NULL
				   : command_for_key(desk->commands, desk->settings, desk->keymap,
						     key);
	struct error unknown;
	const struct command *command = line != NULL ? command_named(desk->commands, line, &unknown)
						     : NULL;
	const int count = int_max(reader->count, 1);

	reader->count = line == NULL && !reader->at_prompt && key >= '0' && key <= '9'
				? int_min(10 * reader->count + (int)(key - '0'), 9999)
				: 0;
	if (command != NULL && (command->moves.x != 0 || command->moves.y != 0)) {
		reader->forecast.cursor = viewport_step(reader->viewport, reader->forecast.cursor,
							command->moves.x * count,
							command->moves.y * count);
		return;
	}
	if (key >= ' ' && key < 0x7f)
		text_add_character(&reader->typed, key);
	if (reader->at_prompt)
		reader->at_prompt = key != PRESS_ENTER && key != PRESS_ESCAPE;
	else if (line != NULL && text_same(line, "prompt"))
		reader->at_prompt = true;
	else if (line != NULL)
		reader->lost = command == NULL || command->effect != EFFECT_CHANGES;
}

struct forecast
desk_forecast(struct desk *desk, const struct viewport *viewport, bool may_cancel)
{
	enum { SHOWN = 40 };
	struct reader reader = {.viewport = viewport};

	pthread_mutex_lock(&desk->lock);
	reader.lost = desk->work.text[0] == '\0';
	reader.forecast = (struct forecast){desk->work, !reader.lost, desk->cursor, {""}};
	for (size_t i = desk->taken; i < desk->inputs.count; i++) {
		const struct input *input = &desk->inputs.at[i];

		if (input->kind != INPUT_KEY) {
			reader.lost = true;
		} else if (input->key == PRESS_ESCAPE && may_cancel && !reader.at_prompt &&
			   desk->work.text[0] != '\0') {
			desk->progress.cancelled = true;
			drop_inputs(desk, i + 1);
			break;
		} else {
			read_key(&reader, desk, input->key);
		}
	}
	pthread_mutex_unlock(&desk->lock);
	reader.forecast.typed = label_format(
		"%s", text_string(&reader.typed) +
			      (reader.typed.count > SHOWN ? reader.typed.count - SHOWN : 0));
	text_free(&reader.typed);
	return reader.forecast;
}

void
desk_cancel(struct desk *desk)
{
	desk->progress.cancelled = true;
}
