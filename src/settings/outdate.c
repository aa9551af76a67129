/* outdate.c - what a change to each setting makes out of date. */
#include "settings/settings.h"

static const struct {
	const char *key;
	unsigned outdates;
	bool grows; /* what is only added to the end of its list is taken in as it comes */
} keys[] = {
	{"grid", OUTDATES_GRAPHS | OUTDATES_EXTENT, false},
	{"skills", OUTDATES_GRAPHS | OUTDATES_EXTENT, false},
	{"range", OUTDATES_EXTENT, false},
	{"cost.terms", OUTDATES_FEATURES | OUTDATES_EXTENT, false},
	{"define.modes", OUTDATES_EXTENT, false},
	{"cost", OUTDATES_GRAPHS, false},
	{"bias", OUTDATES_GRAPHS, false},
	{"traits", OUTDATES_GRAPHS, false},
	{"knowledge", OUTDATES_GRAPHS, false},
	{"mode", OUTDATES_GRAPHS, false},
	{"risk.weight", OUTDATES_GRAPHS, false},
	{"risk.appetite", OUTDATES_GRAPHS, false},
	{"journey", OUTDATES_GRAPHS, false},
	{"weather", OUTDATES_GRAPHS, false},
	{"roads", OUTDATES_GRAPHS, false},
	{"define", OUTDATES_GRAPHS, false},
	{"places", OUTDATES_GRAPHS | OUTDATES_FEATURES, false},
	{"links", OUTDATES_GRAPHS | OUTDATES_FEATURES, false},
	{"journey.windows", OUTDATES_GRAPHS | OUTDATES_FEATURES, false},
	{"journey.stays", OUTDATES_GRAPHS | OUTDATES_FEATURES, false},
	{"zones", OUTDATES_GRAPHS | OUTDATES_FEATURES, true},
	{"risk.overrides", OUTDATES_GRAPHS | OUTDATES_FEATURES, true},
};

unsigned
settings_outdate(const struct settings *old, const struct settings *now)
{
	unsigned outdated = 0;

	for (size_t i = 0; i < COUNT_OF(keys); i++)
		if (keys[i].grows ? !settings_extend(old, now, keys[i].key)
				  : settings_differ(old, now, keys[i].key))
			outdated |= keys[i].outdates;
	return outdated;
}
