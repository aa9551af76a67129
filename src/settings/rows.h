/* rows.h - shorthand for writing a schema's rows. Define OWNER as the struct that they fill. */
#ifndef SETTINGS_ROWS_H
#define SETTINGS_ROWS_H

#include <stddef.h>

#include "settings/schema.h"

/* The name and the member, the type less its prefix, then any other fields. */
#define ROW(name, member, ...) \
	{ \
		.key = (name), .offset = offsetof(OWNER, member), .type = SETTING_##__VA_ARGS__ \
	}
#define BETWEEN(low, high) .least = (low), .most = (high)
#define IN(unit) .dimension = DIMENSION_##unit
#define OF(schema) .record = (&(schema))
#define AS_LIST .shape = SHAPE_LIST
#define BY_NAME .shape = SHAPE_NAMED
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
