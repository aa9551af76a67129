/* Each allocation fails in turn, and the host lives on. */
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "library/fellway.h"
#include "support/support.h"

void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *wrapped_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *real_realloc(void *block, size_t size) __asm__("__real_realloc");
void *wrapped_realloc(void *block, size_t size) __asm__("__wrap_realloc");

static atomic_long allowance = -1;

void *
wrapped_calloc(size_t count, size_t size)
{
	return allowance-- == 0 ? NULL : real_calloc(count, size);
}

void *
wrapped_realloc(void *block, size_t size)
{
	return allowance-- == 0 ? NULL : real_realloc(block, size);
}

/* Returns how many of its calls failed. It ends the process if one fails for another cause. */
static int
be_a_host(void)
{
	const fellway_point stops[] = {{0, 0, 0}, {7, 2, 0}, {3, 2, 0}};
	fellway_status statuses[8];
	fellway_route *routes[2];
	fellway_router *router = NULL;
	fellway_map *map;
	int count = 0, failed = 0;

	statuses[count++] = fellway_map_open(
		"m.txt",
		&(fellway_options){.settings = "zones: [{rectangle: ['4,0', '4,1'], block: true, "
					       "until: '09:00', from: '07:00'}]",
				   .threads = 2},
		&map, NULL);
	if (map != NULL)
		statuses[count++] = fellway_router_new(map, NULL, &router, NULL);
	if (router != NULL) {
		statuses[count++] = fellway_find_alternatives(router, stops, 2, routes, 2, NULL);
		fellway_route_free(routes[0]);
		fellway_route_free(routes[1]);
		statuses[count++] = fellway_map_edit(map, (fellway_cell){1, 0, 0},
						     (fellway_cell){1, 1, 0}, FELLWAY_WALL, NULL);
		statuses[count++] = fellway_find_field(router, stops, 1, FELLWAY_FROM_POINTS,
						       (float[24]){0}, 24, NULL);
		statuses[count++] = fellway_map_set(map, "{zones: [], grid.neighbours: 16}", NULL);
		statuses[count++] = fellway_find_matrix(router, stops, 3, (double[9]){0}, NULL);
	}
	fellway_router_free(router);
	fellway_map_free(map);
	while (count-- > 0) {
		if (statuses[count] != FELLWAY_OK && statuses[count] != FELLWAY_NO_MEMORY)
			_exit(2);
		failed += statuses[count] != FELLWAY_OK;
	}
	return failed;
}

static void
memory_that_runs_out_anywhere_comes_back_as_an_error(void **state)
{
	long all;

	(void)state;
	write_plan("m.txt", "......../..==..../........");
	assert_int_equal(be_a_host(), 0);
	all = -1 - allowance;
	require(all > 100);
	/* In children, as what was being built when memory ran out is lost. Most are the settings'.
	 */
	for (long allowed = all - 40; allowed >= 0; allowed -= allowed > all - 500 ? 1 : 37) {
		const pid_t child = fork();
		int status = 0;

		if (child == 0) {
			allowance = allowed;
			_exit(be_a_host() > 0 || allowance >= 0 ? 0 : 1);
		}
		require(waitpid(child, &status, 0) == child);
		if (!WIFEXITED(status) || WEXITSTATUS(status) != 0)
			fail_at(__FILE__, __LINE__, "allocation %ld of %ld: status %#x", allowed,
				all, status);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(memory_that_runs_out_anywhere_comes_back_as_an_error),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
