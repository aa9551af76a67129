/* memory_limit.c - how much more memory the system will let this process have. */
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"

/* For all that is too small to be counted beforehand: queues, routes, stacks and buffers. */
enum { HELD_BACK = 32 << 20 };

/* The first two numbers in a file, or 0 for each that is not there. */
static void
read_numbers(const char *path, double numbers[2])
{
	FILE *file = fopen(path, "re");
	char line[128] = "", *end;

	if (file != NULL && fgets(line, sizeof(line), file) == NULL)
		line[0] = '\0';
	if (file != NULL)
		fclose(file);
	numbers[0] = strtod(line, &end);
	numbers[1] = strtod(end, NULL);
}

/* A group is bound by the limits of all those above it. Overwrites group. */
static double
least_limit(const char *root, const char *hierarchy, char *group, const char *name)
{
	double least = INFINITY;

	for (char *end = group + strlen(group); end != NULL; end = strrchr(group, '/')) {
		struct text path = {0};
		double numbers[2];

		*end = '\0';
		text_add(&path, "%s/sys/fs/cgroup%s%s/%s", root, hierarchy, group, name);
		read_numbers(path.at, numbers);
		least = numbers[0] > 0 ? fmin(least, numbers[0]) : least;
		text_free(&path);
	}
	return least;
}

double
memory_cgroup_limit(const char *root)
{
	char line[PATH_MAX];
	double least = INFINITY;
	FILE *file;

	snprintf(line, sizeof(line), "%s/proc/self/cgroup", root);
	file = fopen(line, "re");
	/* Each line is NUMBER:CONTROLLERS:GROUP. Version 2 lists no controllers. */
	while (file != NULL && fgets(line, sizeof(line), file) != NULL) {
		char *controllers = strchr(line, ':');
		char *group = controllers != NULL ? strchr(++controllers, ':') : NULL;

		if (group == NULL)
			continue;
		*group++ = '\0';
		group[strcspn(group, "\n")] = '\0';
		if (*controllers == '\0')
			least = fmin(least, least_limit(root, "", group, "memory.max"));
		else if (strstr(controllers, "memory") != NULL)
			least = fmin(least,
				     least_limit(root, "/memory", group, "memory.limit_in_bytes"));
	}
	if (file != NULL)
		fclose(file);
	return least;
}

static double most_resident;

static void
find_most_resident(void)
{
	most_resident = fmin((double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE),
			     memory_cgroup_limit(""));
}

double
memory_available(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	const double page = (double)sysconf(_SC_PAGESIZE);
	double pages[2], bytes; /* mapped, then resident */
	struct rlimit limit;

	pthread_once(&once, find_most_resident);
	read_numbers("/proc/self/statm", pages);
	bytes = most_resident - pages[1] * page;
	if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
		bytes = fmin(bytes, (double)limit.rlim_cur - pages[0] * page);
	return fmax(0, bytes - HELD_BACK);
}
