/* tactics.h - the network that the traveller's next path is found on. */
#ifndef APP_TACTICS_H
#define APP_TACTICS_H

#include "app/session.h"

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

/* Valid until the session next changes. */
int tactics_prepare(struct tactics *tactics, struct session *session, struct error *err);
void tactics_release(struct tactics *tactics);

#endif
