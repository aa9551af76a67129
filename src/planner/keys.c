#include "planner/keys.h"

#include "base/memory.h"
#include "base/text.h"

static const struct {
	const char *name;
	key_code code;
} names[] = {
	{"Tab", PRESS_TAB},
	{"S-Tab", PRESS_BACK_TAB},
	{"Enter", PRESS_ENTER},
	{"Esc", PRESS_ESCAPE},
	{"Space", ' '},
	{"Backspace", PRESS_BACKSPACE},
	{"Left", PRESS_LEFT},
	{"Right", PRESS_RIGHT},
	{"Up", PRESS_UP},
	{"Down", PRESS_DOWN},
	{"S-Left", PRESS_SHIFT_LEFT},
	{"S-Right", PRESS_SHIFT_RIGHT},
	{"S-Up", PRESS_SHIFT_UP},
	{"S-Down", PRESS_SHIFT_DOWN},
	{"Home", PRESS_HOME},
	{"End", PRESS_END},
	{"PageUp", PRESS_PAGE_UP},
	{"PageDown", PRESS_PAGE_DOWN},
	{"Delete", PRESS_DELETE},
};

key_code
key_parse(const char *name)
{
	const char *rest = name;
	const key_code first = *name != '\0' ? text_next(&rest) : NO_KEY;

	if (*rest == '\0')
		return first;
	if (text_starts(name, "C-") && (name[2] | 0x20) >= 'a' && (name[2] | 0x20) <= 'z' &&
	    name[3] == '\0')
		return CONTROL(name[2]);
	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (text_same(name, names[i].name))
			return names[i].code;
	for (key_code code = PRESS_F1; code < PRESS_LIMIT; code++)
		if (text_same(name, label_format("F%u", code - PRESS_F1 + 1).text))
			return code;
	return NO_KEY;
}
