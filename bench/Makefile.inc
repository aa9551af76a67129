# make bench: see docs/performance.md. Each variable takes words with spaces between.
BENCH_INTERPRETER = /usr/bin/python3

.PHONY: bench
bench: all
	@CXX="$(CXX)" $(BENCH_INTERPRETER) -B $(srcdir)/bench/run.py ./fellway$(EXEEXT) --rows $(BENCH_ROWS) \
		--sizes $(BENCH_SIZES) --maps $(BENCH_MAPS) --seed $(BENCH_SEED) $(BENCH_FLAGS)

EXTRA_DIST += \
	bench/boost_graph.cpp bench/harness.py bench/link.py bench/maps.py bench/peer.hpp \
	bench/peers.py bench/rows_answers.py \
	bench/rows_field.py bench/rows_host.py bench/rows_link.py \
	bench/rows_route.py bench/rows_screen.py bench/rows_world.py bench/run.py bench/skimage_field.py \
	bench/table.py bench/tcod_field.cpp bench/terminal.py
