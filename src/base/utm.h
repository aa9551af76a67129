/* utm.h - UTM's zones, and writing its positions plainly or as MGRS. Projecting is not done here.
 */
#ifndef BASE_UTM_H
#define BASE_UTM_H

#include "base/geometry.h"
#include "base/quantity.h"

enum { UTM_ZONES = 60 };

struct utm_zone {
	int number; /* from 1; 0 for none */
	char band; /* of latitude, from C to X */
};

struct utm {
	struct utm_zone zone;
	struct vec at; /* easting and northing */
};

/* That of a longitude and latitude, with Norway's and Svalbard's exceptions. None near a pole. */
struct utm_zone utm_zone_at(struct vec geo);
/* Whether a latitude is in the zone's band, or so near that a grid square may straddle the two. */
bool utm_band_holds(struct utm_zone zone, double latitude);

static inline bool
utm_is_south(struct utm_zone zone)
{
	return zone.band < 'N';
}

/* Reads 31T 378500 4707000; or 31TCH7850007000, spaced or not, as the middle of its square. */
bool utm_parse(const char *text, struct utm *utm);
/* Whether a text was likely meant as one. */
bool utm_resembles(const char *text);
struct label utm_label(struct utm utm);
struct label mgrs_label(struct utm utm);

#endif
