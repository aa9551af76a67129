# Hard knocks: fuzzing, random keys, and failures one at a time.

.PHONY: check-threads
check-threads: fellway
