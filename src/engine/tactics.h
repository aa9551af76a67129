/* tactics.h - the network that the traveller's next path is found on. */
#ifndef ENGINE_TACTICS_H
#define ENGINE_TACTICS_H

#include "engine/map.h"
#include "plan/document.h"

/* Zeroed, it is ready to use. Do not copy it. */
struct tactics {
	struct network network;
	double radius; /* metres */
	/* With travel.follow, the network has this: it is dearer away from the route. */
	struct surcharge surcharge;
	float *extra;
	uint64_t made; /* how many times that has been filled */
	uint64_t version, revision; /* of the graph and the document that they were made for */
};

/* Valid until the map or the document next changes. */
int tactics_prepare(struct tactics *tactics, struct map *map, const struct document *document,
		    struct error *err);
void tactics_release(struct tactics *tactics);

#endif
