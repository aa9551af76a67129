/* mishap.h - makes one thing go wrong in each child that runs Fellway, by the linker's --wrap. */
#ifndef TESTS_STRESS_MISHAP_H
#define TESTS_STRESS_MISHAP_H

enum mishap_kind {
	MISHAP_NONE,
	MISHAP_MEMORY, /* an allocation fails */
	MISHAP_DISK, /* a call that saving makes fails */
	MISHAP_FULL, /* no file can grow past a size */
	MISHAP_KILL, /* SIGKILL comes soon after a call that saving makes */
};

struct mishap {
	enum mishap_kind kind;
	int after; /* calls that go well first; for MISHAP_FULL, bytes */
	int microseconds; /* from the call to the kill; at least 1 */
};

void mishap_arrange(struct mishap mishap);
/* Of the kind that was arranged, in the last child: how many calls it made. */
int mishap_calls(void);

#endif
