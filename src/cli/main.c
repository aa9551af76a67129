#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli/cli.h"

/* Under ulimit -v, the 64 MB that glibc reserves for each thread would upset every estimate. */
static void
share_one_heap(void)
{
#ifdef M_ARENA_MAX
	struct rlimit limit;

	if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
		mallopt(M_ARENA_MAX, 1);
#endif
}

int
main(int argc, char **argv)
{
	share_one_heap();
	return cli_main(argc, argv);
}
