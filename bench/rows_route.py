"""Rows for routes: single queries, alternatives, the clock, tours, batches and matrices."""

from pathlib import Path
from statistics import fmean, geometric_mean

import peers
from harness import point, run, settings
from rows_field import spread
from table import at_least, at_most, duration, number

PEER_QUERIES = 40  # how many of a batch Boost answers


def crossing(ground):
    return ["route", *ground.arguments, "--snap", *map(point, ground.crossing)]


def query(bench):
    for ground in bench.each(bench.seeded.friction):
        pairs = ground.pairs(bench.seeded.rng("query"), 20 if ground.side <= 1024 else 4)
        runs = [run([bench.fellway.program, "route", *ground.arguments, "--json", "-j", 1,
                     *map(point, pair)]) for pair in pairs]
        ms = fmean(done.search_ms for done in runs)
        bench.add("cold search, mean", ground.name, "route", ms, max(done.peak for done in runs),
                  f"{duration(fmean(done.ms for done in runs))} in all")
        bench.beside(lambda: peers.boost_queries(ground, pairs), "cold search, mean", ground, ms,
                     [done.json["routes"][0]["cost"] for done in runs], {1024: 25}.get(ground.side))
        with bench.fellway.script(*ground.arguments) as script:
            answers = [script.ask(f"route {point(start)} {point(goal)}") for start, goal in pairs]
            bench.add("warm search, mean", ground.name, "run",
                      fmean(answer["stats"]["search_ms"] for answer in answers), script.peak)
    for ground in bench.each(bench.seeded.hills) + bench.real.heights:
        done = bench.fellway.search(*crossing(ground))
        bench.add("across the map, search", ground.name, "route", done.search_ms, done.peak,
                  f"{duration(done.ms)} in all")


def angles(bench):
    for ground in bench.each(bench.seeded.hills) + bench.each(bench.seeded.caves):
        grid = bench.fellway.search(*crossing(ground))
        line = bench.fellway.search(*crossing(ground), *settings(grid__neighbours="any"))
        saved = 1 - line.json["routes"][0]["cost"] / grid.json["routes"][0]["cost"]
        ratio = line.search_ms / grid.search_ms
        bench.add("across the map, search", ground.name, "route", line.search_ms, line.peak,
                  f"{number(100 * saved)}% cheaper than on 8 neighbours, in {number(ratio)}x the time",
                  at_most(ratio, 2, "x"))


def convoy(bench, case, options, limits):
    for radius, limit in limits.items():
        done = bench.fellway.search("route", "-c", "convoy", "-n", 3, "depot", "outpost",
                                    *settings(grid__hex_radius=f"{radius}km", **options))
        bench.add(case, f"convoy, {radius} km hexes", "route", done.search_ms, done.peak,
                  f"{len(done.json['routes'])} found", at_most(done.search_ms, limit, " ms"))


def alternatives(bench):
    # Lists replace, so the scenario's timed zone can only go if the others are given again.
    zones = [{"circle": {"centre": "xy:27000,7000", "radius": "3500m"}, "channel": "humans",
              "offset": 0.4},
             {"rectangle": ["xy:14000,17000", "xy:19000,22000"], "block": True}]
    still = dict(journey__day_night=False, weather__storm=False, weather__cyclone=False)
    convoy(bench, "three, search", dict(still, zones=zones), {0.6: 2, 0.2: 30})
    for ground in bench.each(bench.seeded.hills) + bench.real.heights:
        done = bench.fellway.search(*crossing(ground), "-n", 3)
        fields = done.search_ms / bench.fellway.search(*spread(ground)).search_ms
        bench.add("three, search", ground.name, "route", done.search_ms, done.peak,
                  f"{len(done.json['routes'])} found; {number(fields)} fields' time",
                  at_most(fields, 6, " fields"))


def closure(bench, ground, limit):
    """Shuts the middle of the best route until an hour after the walker would reach it."""
    free = bench.fellway.search(*crossing(ground)).json["routes"][0]
    opens = int(8 + free["duration_s"] / 2 / 3600 + 1.5)
    zone = {"circle": {"centre": point(free["cells"][len(free["cells"]) // 2]),
                       "radius": f"{ground.side // 16}cells"},
            "block": True, "from": "08:00", "until": f"+{opens // 24}d {opens % 24:02}:00"}
    done = bench.fellway.search(*crossing(ground), *settings(zones=[zone]))
    found = done.json["routes"][0]
    bench.add("a timed closure, search", ground.name, "route", done.search_ms, done.peak,
              f"{number(100 * (found['cost'] / free['cost'] - 1))}% dearer; "
              f"{'exact' if found['exact'] else 'not exact'}",
              at_most(done.search_ms / 1000, limit, " s"))


def timed(bench):
    convoy(bench, "three, with night and cyclone", dict(journey__speed="optimal",
                                                        weather__storm=False), {0.6: 35, 0.2: 500})
    convoy(bench, "three, with the storm too", dict(journey__speed="optimal"),
           {0.6: None, 0.2: None})
    for ground in bench.each(bench.seeded.hills):
        closure(bench, ground, {1024: 1}.get(ground.side))
    for ground in bench.real.heights:
        closure(bench, ground, 1)


def stops(bench, ground, count):
    return [point(cell) for cell in ground.cells(bench.seeded.rng("stops"), count)]


def tour(bench):
    for ground in bench.each(bench.seeded.hills):
        for count in {256: (13, 200), 1024: (13, 50), 4096: (5,)}[ground.side]:
            done = bench.fellway.whole("route", *ground.arguments, "--snap", "--reorder",
                                       *stops(bench, ground, count))
            bench.add(f"{count} stops, in all", ground.name, "route", done.ms, done.peak,
                      f"{duration(done.ms / count)} a stop")


def matrix(bench):
    for ground in bench.each(bench.seeded.hills):
        count = {256: 100, 1024: 20, 4096: 4}[ground.side]
        done = bench.fellway.whole("matrix", *ground.arguments, "--snap",
                                   *stops(bench, ground, count))
        bench.add(f"{count} points, in all", ground.name, "matrix", done.ms, done.peak,
                  f"{duration(done.ms / count)} a row")


def answer_batch(bench, ground, pairs, threads):
    Path("queries").write_text("".join(f"{point(start)} {point(goal)}\n" for start, goal in pairs))
    return bench.fellway.whole("batch", *ground.arguments, "-j", threads, "queries")


def one_thread(bench, ground, pairs, *bars):
    """Gives the run, its costs, and how many times slower Boost was on an even sample, or None."""
    done = answer_batch(bench, ground, pairs, 1)
    case, costs = f"{len(pairs):,} queries, each", [line.get("cost", -1) for line in done.lines]
    bench.add(case, ground.name, "batch -j 1", done.ms / len(pairs), done.peak,
              f"{duration(done.ms)} in all")
    sample = slice(None, None, max(1, len(pairs) // PEER_QUERIES))
    return done, costs, bench.beside(lambda: peers.boost_queries(ground, pairs[sample]), case,
                                     ground, done.ms / len(pairs), costs[sample], *bars)


def batch(bench):
    for seeded, bars in ((bench.seeded.friction, (70,)), (bench.seeded.caves, (45,))):
        for ground in bench.each(seeded):
            usual = ground.side == 1024
            pairs = ground.pairs(bench.seeded.rng("batch"), 2000 if ground.side <= 1024 else 20)
            one, costs, _ = one_thread(bench, ground, pairs, *(bars if usual else ()))
            two = answer_batch(bench, ground, pairs, 2)
            peers.check("one thread", [line["cost"] for line in two.lines], costs)
            bench.add(f"{len(pairs):,} queries, each", ground.name, "batch -j 2",
                      two.ms / len(pairs), two.peak, f"{number(one.ms / two.ms)}x one thread",
                      at_least(one.ms / two.ms, 1.7 if usual else None, "x"))
    ratios = []
    for ground, pairs, lengths in bench.real.games:
        _, costs, ratio = one_thread(bench, ground, pairs)
        peers.check(f"{ground.name}.scen", costs, lengths)
        ratios += [ratio] if ratio else []
    if ratios:
        mean = geometric_mean(ratios)
        bench.add("geometric mean", f"those {len(ratios)} maps", "Boost A*", None, None,
                  f"{number(mean)}x Fellway's time", at_least(mean, 150, "x"))


FEATURES = {"query": query, "angles": angles, "alternatives": alternatives, "timed": timed,
            "tour": tour, "matrix": matrix, "batch": batch}
