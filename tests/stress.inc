# Hard knocks: fuzzing, random keys, and failures one at a time.

check_LIBRARIES += tests/libstress.a
tests_libstress_a_SOURCES = tests/stress/invariants.c tests/stress/invariants.h \
	tests/stress/miniatures.c tests/stress/miniatures.h \
	tests/stress/phrases.c tests/stress/phrases.h
STRESS_LIBS = tests/libstress.a $(TEST_LIBS)

# FELLWAY_KEYS=100000 makes a long run of this one.
check_PROGRAMS += tests/stress/test_keys
tests_stress_test_keys_LDADD = $(STRESS_LIBS)

check_PROGRAMS += tests/stress/test_threads
tests_stress_test_threads_LDADD = $(STRESS_LIBS)

check_PROGRAMS += tests/stress/test_strangers
tests_stress_test_strangers_LDADD = $(STRESS_LIBS)

check_PROGRAMS += tests/stress/test_mishaps
tests_stress_test_mishaps_SOURCES = tests/stress/test_mishaps.c \
	tests/stress/mishap.c tests/stress/mishap.h
tests_stress_test_mishaps_LDADD = $(STRESS_LIBS)
tests_stress_test_mishaps_LDFLAGS = -Wl,--wrap=cli_main,--wrap=calloc,--wrap=realloc \
	-Wl,--wrap=mkdtemp,--wrap=fopen,--wrap=fwrite,--wrap=fclose,--wrap=opendir \
	-Wl,--wrap=fsync,--wrap=rename

FUZZ_HARNESSES = tests/fuzz/sessions.c tests/fuzz/targets.c tests/fuzz/targets.h \
	tests/fuzz/words.c
FUZZ_WRAPS = -Wl,--wrap=memory_available

check_PROGRAMS += tests/fuzz/test_seeds
tests_fuzz_test_seeds_SOURCES = tests/fuzz/test_seeds.c $(FUZZ_HARNESSES)
tests_fuzz_test_seeds_LDADD = $(STRESS_LIBS)
tests_fuzz_test_seeds_LDFLAGS = $(FUZZ_WRAPS)

EXTRA_PROGRAMS = tests/fuzz/fuzzer
tests_fuzz_fuzzer_SOURCES = tests/fuzz/fuzzer.c $(FUZZ_HARNESSES)
tests_fuzz_fuzzer_LDADD = $(STRESS_LIBS)
tests_fuzz_fuzzer_LDFLAGS = $(FUZZ_WRAPS) -fsanitize=fuzzer
EXTRA_DIST += tests/fuzz/run tests/fuzz/seeds tests/fuzz/words.dict

.PHONY: check-threads fuzz

# For a build with -fsanitize=thread.
THREAD_TESTS = tests/stress/test_threads tests/stress/test_keys tests/library/library_test \
	tests/term/terminal_test
check-threads: fellway$(EXEEXT) $(THREAD_TESTS)
	$(AM_TESTS_ENVIRONMENT) export TSAN_OPTIONS=halt_on_error=1; \
		for test in $(THREAD_TESTS); do $$test || exit; done

# Needs clang. FUZZ_TARGETS chooses among the parsers, and FUZZ_SECONDS is the time for each.
fuzz:
	$(srcdir)/tests/fuzz/run $(FUZZ_TARGETS)
