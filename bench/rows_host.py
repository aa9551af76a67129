"""Rows for other programs: fellway serve on a pipe, and the shared library."""

import ctypes
import subprocess
from statistics import median

from harness import Failure, best, now_ms, peak_of, point
from rows_route import answer_batch
from table import at_most, number


class Point(ctypes.Structure):
    _fields_ = [("x", ctypes.c_double), ("y", ctypes.c_double), ("level", ctypes.c_int)]


def serve(bench):
    ground = bench.seeded.caves(32)
    with subprocess.Popen([bench.fellway.program, "serve", *ground.arguments], bufsize=0,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        def round_trip(start, goal):
            line, began = f"route {point(start)} {point(goal)}\n".encode(), now_ms()
            server.stdin.write(line)
            while not server.stdout.read(1 << 16).endswith(b"\n"):
                pass
            return now_ms() - began

        ms = median(round_trip(*pair) for pair in ground.pairs(bench.seeded.rng("serve"), 2000))
        bench.add("a route, there and back", ground.name, "serve", ms, peak_of(server), "",
                  at_most(1000 * ms, 100, " µs"))


def through_library(fellway, ground, pairs):
    """Milliseconds to open the map and total every route, with Python's calls included."""
    handle, router = ctypes.c_void_p(), ctypes.c_void_p()
    ends = [(Point * 2)(Point(*start), Point(*goal)) for start, goal in pairs]
    totals, two, began = (ctypes.c_double * 8)(), ctypes.c_size_t(2), now_ms()
    if (fellway.fellway_map_open(bytes(ground.path), None, ctypes.byref(handle), None) or
            fellway.fellway_router_new(handle, None, ctypes.byref(router), None) or
            any(fellway.fellway_find_totals(router, stops, two, totals, None) for stops in ends)):
        raise Failure(f"the library failed on {ground.name}")
    fellway.fellway_router_free(router)
    fellway.fellway_map_free(handle)
    return now_ms() - began


def library(bench):
    fellway = ctypes.CDLL(str(bench.fellway.program.with_name(".libs") / "libfellway.so"))
    for ground in bench.each(bench.seeded.caves):
        pairs = ground.pairs(bench.seeded.rng("batch"), 2000 if ground.side <= 1024 else 20)
        ms = best(lambda: through_library(fellway, ground, pairs), key=None)
        ratio = ms / answer_batch(bench, ground, pairs, 1).ms
        bench.add(f"{len(pairs):,} queries, each", ground.name, "libfellway", ms / len(pairs), None,
                  f"{number(ratio)}x the time of batch -j 1", at_most(ratio, 1, "x"))


FEATURES = {"serve": serve, "library": library}
