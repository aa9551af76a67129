/* fuzzer.c - libFuzzer's way in to the harness that FUZZ_TARGET names. */
#include <stdlib.h>

#include "base/random.h"
#include "fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t count, size_t most, uint32_t seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t count, size_t most);

static bool
is_digit(uint8_t byte)
{
	return byte >= '0' && byte <= '9';
}

/* Random bytes seldom leave YAML well formed, so half the time a number is changed instead. */
size_t
LLVMFuzzerCustomMutator(uint8_t *bytes, size_t count, size_t most, uint32_t seed)
{
	static const char *const numbers[] = {
		"0",	 "1",	  "2",	     "7",   "13",   "90",    "999", "-1",  "0.5",
		"0.001", "1e-30", "3999999", "1e9", "1e12", "1e300", "1@1", "1@9", "2147483647"};
	const char *number = numbers[random_below(&seed, COUNT_OF(numbers))];
	const size_t length = strlen(number);
	size_t start = (size_t)random_below(&seed, (int)count), end;

	while (start < count && !is_digit(bytes[start]))
		start++;
	if (start == count || count + length > most || random_below(&seed, 2) == 0)
		return LLVMFuzzerMutate(bytes, count, most);
	while (start > 0 && (is_digit(bytes[start - 1]) || bytes[start - 1] == '.'))
		start--;
	for (end = start; end < count && (is_digit(bytes[end]) || bytes[end] == '.');)
		end++;
	memmove(bytes + start + length, bytes + end, count - end);
	for (size_t i = 0; i < length; i++)
		bytes[start + i] = (uint8_t)number[i];
	return count - (end - start) + length;
}

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
	const char *name = getenv("FUZZ_TARGET");
	const struct fuzz_target *target = fuzz_targets;

	while (name != NULL && target->name != NULL && strcmp(target->name, name) != 0)
		target++;
	if (name == NULL || target->name == NULL)
		fail_at(__FILE__, __LINE__, "set FUZZ_TARGET to the name of a folder in seeds/");
	fuzz_run(target, bytes, count);
	return 0;
}
