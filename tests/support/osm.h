/*
 * osm.h - small OpenStreetMap files, drawn on the cells of write_valley().
 *
 * Positions are cells, such as "3,4 9.5,4", and one that is given twice is one node. Tags are
 * "key=value|key=value".
 */
#ifndef TESTS_SUPPORT_OSM_H
#define TESTS_SUPPORT_OSM_H

#include "support/rasters.h"

/* The valley with what was last saved as its roads. */
#define GLEN "-m m.vrt -s roads.file=r.osm "
#define DRIVING GLEN "-s mode=vehicle "

void osm_node(const char *position, const char *tags);
void osm_way(const char *positions, const char *tags);
/* Writes r.osm, and the level valley unless m.vrt exists. The next drawing starts empty. */
void osm_save(void);

#endif
