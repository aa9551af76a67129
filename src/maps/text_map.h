/* text_map.h - maps drawn in characters: plans, and Moving AI's benchmarks. */
#ifndef MAPS_TEXT_MAP_H
#define MAPS_TEXT_MAP_H

#include "maps/tile_map.h"

enum text_format { TEXT_PLAN, TEXT_MOVING_AI };

int text_map_read(const struct tile_reading *reading, enum text_format format, struct error *err);

#endif
