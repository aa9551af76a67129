/* Arenas, pages, hash tables and shared work. */
#include <stdalign.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/arena.h"
#include "base/hash.h"
#include "base/work.h"
#include "support/support.h"

static void
an_arena_gives_zeroed_aligned_blocks_that_outlive_absorption(void **state)
{
	struct arena kept = {0}, other = {0};
	const char *early = arena_format(&kept, "%s %d", "leg", 1);
	const char *late = arena_text(&other, "leg 2");

	(void)state;
	for (size_t size = 1; size < 200000; size = size * 3 + 1) {
		char *block = arena_new(&other, size, 1);

		assert_int_equal((uintptr_t)block % alignof(max_align_t), 0);
		assert_int_equal(block[0] | block[size - 1], 0);
		memset(block, 1, size);
	}
	arena_absorb(&kept, &other);
	arena_free(&other);
	assert_string_equal(early, "leg 1");
	assert_string_equal(late, "leg 2");
	arena_free(&kept);
}

static void
pages_of_any_size_start_zeroed(void **state)
{
	(void)state;
	for (size_t count = 1; count < 3000000; count *= 8) {
		int *pages = pages_new(count, sizeof(*pages));

		assert_int_equal(pages[0] | pages[count - 1], 0);
		pages[0] = pages[count - 1] = 1;
		pages_free(pages);
	}
}

static void
a_hash_table_keeps_every_key_until_it_is_cleared(void **state)
{
	struct hash hash = {0};

	(void)state;
	/* Keys that differ only in their high bits must not pile up, nor be confused. */
	for (int shift = 0; shift <= 48; shift += 16) {
		for (uint32_t i = 0; i < 5000; i++)
			*hash_at(&hash, (uint64_t)i << shift) += i + 1;
		assert_int_equal(hash.count, 5000);
		for (uint32_t i = 0; i < 6000; i++)
			assert_int_equal(hash_get(&hash, (uint64_t)i << shift),
					 i < 5000 ? i + 1 : 0);
		hash_clear(&hash);
		assert_int_equal(hash_get(&hash, 0), 0);
	}
	hash_free(&hash);
}

static void
a_digest_notices_any_changed_bit(void **state)
{
	char bytes[21] = "a map of some valley";
	const uint64_t digest = hash_digest(0, bytes, sizeof(bytes));

	(void)state;
	for (size_t bit = 0; bit < 8 * sizeof(bytes); bit++) {
		bytes[bit / 8] ^= (char)(1 << bit % 8);
		assert_int_not_equal(hash_digest(0, bytes, sizeof(bytes)), digest);
		bytes[bit / 8] ^= (char)(1 << bit % 8);
	}
	assert_int_equal(hash_digest(0, bytes, sizeof(bytes)), digest);
}

static void
note_thread(void *context, size_t item, int thread)
{
	((int *)context)[item] += 10 + thread;
}

static void
shared_work_does_each_item_once(void **state)
{
	(void)state;
	for (int threads = 1; threads <= 4; threads++) {
		int done[1000] = {0};

		work_share(threads, COUNT_OF(done), note_thread, done);
		for (size_t i = 0; i < COUNT_OF(done); i++)
			assert_in_range(done[i], 10, 9 + threads);
	}
}

static void
write_under(const char *path, const char *text)
{
	char folder[200];

	for (const char *end = path; (end = strchr(end + 1, '/')) != NULL;) {
		snprintf(folder, sizeof(folder), "%.*s", (int)(end - path), path);
		mkdir(folder, 0700);
	}
	write_text(path, text);
}

static void
a_control_group_is_bound_by_those_above_it(void **state)
{
	(void)state;
	assert_near(memory_cgroup_limit("none"), INFINITY, 0);
	write_under("v2/proc/self/cgroup", "0::/user.slice/job\n");
	write_under("v2/sys/fs/cgroup/user.slice/job/memory.max", "max\n");
	assert_near(memory_cgroup_limit("v2"), INFINITY, 0);
	write_under("v2/sys/fs/cgroup/user.slice/memory.max", "500000000\n");
	assert_near(memory_cgroup_limit("v2"), 5e8, 0);

	/* In a container, the group that is named may be mounted as the root. */
	write_under("v1/proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/docker/1f\n");
	write_under("v1/sys/fs/cgroup/memory/memory.limit_in_bytes", "300000000\n");
	write_under("v1/sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1\n");
	assert_near(memory_cgroup_limit("v1"), 3e8, 0);
	write_under("v1/sys/fs/cgroup/memory/docker/1f/memory.limit_in_bytes", "200000000\n");
	assert_near(memory_cgroup_limit("v1"), 2e8, 0);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(an_arena_gives_zeroed_aligned_blocks_that_outlive_absorption),
		cmocka_unit_test(pages_of_any_size_start_zeroed),
		cmocka_unit_test(a_hash_table_keeps_every_key_until_it_is_cleared),
		cmocka_unit_test(a_digest_notices_any_changed_bit),
		cmocka_unit_test(shared_work_does_each_item_once),
		TEST(a_control_group_is_bound_by_those_above_it),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
