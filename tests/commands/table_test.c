/* The table of commands agrees with itself. */
#include "commands/table.h"
#include "screens/screens.h"
#include "support/drive.h"

static bool
has_key(const struct command *row, key_code key)
{
	struct arena arena = {0};
	char *rest = arena_text(&arena, row->keys != NULL ? row->keys : "");
	bool found = false;

	for (const char *name; (name = text_take_word(&rest)) != NULL;) {
		require(key_parse(name) != NO_KEY);
		found |= key_parse(name) == key;
	}
	arena_free(&arena);
	return found;
}

static void
no_key_has_two_meanings_on_a_screen(void **state)
{
	(void)state;
	for (key_code key = 1; key < PRESS_LIMIT;
	     key = key == PRESS_BACKSPACE ? PRESS_LEFT : key + 1) {
		unsigned taken = 0;

		for (const struct command *row = commands; row->name != NULL; row++) {
			if (has_key(row, key) &&
			    ((taken & row->screens) != 0 || (key >= '0' && key <= '9')))
				fail_at(__FILE__, __LINE__, "a key of %s is taken", row->name);
			taken |= has_key(row, key) ? row->screens : 0;
		}
	}
}

static void
every_command_has_its_own_name_and_is_in_the_help(void **state)
{
	struct session session;
	struct text help = {0};
	struct error err;

	(void)state;
	write_flat_plan("m.txt", 2, 1);
	open_session(&session, "map: {file: m.txt}");
	help_write(&help, commands, session.document.settings);
	for (const struct command *row = commands; row->name != NULL; row++) {
		assert_ptr_equal(command_named(commands, row->name, &err), row);
		assert_contains(text_string(&help), row->name);
		assert_true(row->help[0] != '\0' && (row->keys == NULL) == (row->screens == 0));
	}
	text_free(&help);
	session_release(&session);
}

static void
every_hint_names_a_command_with_a_key_on_its_screen(void **state)
{
	struct arena arena = {0};
	struct error err;

	(void)state;
	for (const struct screen *const *screen = all_screens; *screen != NULL; screen++) {
		char *hints = arena_text(&arena, (*screen)->hints), *rest;

		for (char *hint; (hint = strsep(&hints, ",")) != NULL;) {
			require(strchr(hint, ':') != NULL);
			*strchr(hint, ':') = '\0';
			for (const char *name = strtok_r(hint, " +", &rest); name != NULL;
			     name = strtok_r(NULL, "+", &rest)) {
				const struct command *row = command_named(commands, name, &err);

				require(row != NULL &&
					(row->screens >> (*screen)->keymap & 1) != 0);
			}
		}
	}
	arena_free(&arena);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(no_key_has_two_meanings_on_a_screen),
		TEST(every_command_has_its_own_name_and_is_in_the_help),
		TEST(every_hint_names_a_command_with_a_key_on_its_screen),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
