"""Rows for a world that changes: roads, edits, units, ships, and files of plans."""

import json
import math
from pathlib import Path
from statistics import fmean, median

from harness import Failure, best, point, settings
from maps import covers, road_ends
from rows_route import crossing
from table import at_most, duration, number

STREET_SPACING = 64  # cells
EXPORTS = ("gpx", "geojson", "kml", "csv", "png")
STRETCH = 64  # cells that a ship plans ahead


def streets(ground):
    """Options for a grid of roads over the whole map."""
    last = ground.side - 1
    lines = [line for along in range(STREET_SPACING // 2, last, STREET_SPACING)
             for line in ([f"0,{along}", f"{last},{along}"], [f"{along},0", f"{along},{last}"])]
    Path("streets.yaml").write_text(json.dumps({"roads": {"lines": lines}}))
    return ["-c", "streets.yaml"]


def roads(bench):
    for ground in bench.each(bench.seeded.hills):
        done = bench.fellway.search(*crossing(ground), *streets(ground))
        bench.add("over a grid of roads, search", ground.name, "route", done.search_ms, done.peak,
                  f"{duration(done.ms)} in all")
        with bench.fellway.script(*ground.arguments, *streets(ground)) as script:
            rows = range(5, 55, 10)
            built = median(script.time(f"road 10,{y} 110,{y}") for y in rows)
            bench.add("build 100 cells of road", ground.name, "run", built, script.peak, "",
                      at_most(built, 5, " ms"))
            razed = median(script.time(f"demolish 60,{y}") for y in rows)
            bench.add("demolish a stretch", ground.name, "run", razed, script.peak, "",
                      at_most(razed, 5, " ms"))
    for path in bench.real.roads:
        ends = road_ends(path)
        ground = next((each for each in bench.real.heights if covers(each, ends)), None)
        if ground is None:
            raise Failure(f"none of the rasters lies under {path}")
        points = [f"geo:{latitude:.6f},{longitude:.6f}" for longitude, latitude in ends]
        for case, only in (("on and off roads, search", False), ("roads only, search", True)):
            done = bench.fellway.search("route", *ground.arguments, "--snap", *points,
                                        *settings(roads__file=str(path), roads__only=only))
            bench.add(case, f"{ground.name}, {path.name}", "route", done.search_ms, done.peak,
                      f"{duration(done.ms)} in all", at_most(done.search_ms, 100, " ms"),
                      at_most(done.ms / 1000, 1, " s in all"))


def edits(bench):
    for ground in bench.each(bench.seeded.hills) + bench.each(bench.seeded.caves):
        cells = ground.cells(bench.seeded.rng("edits"), 200)
        with bench.fellway.script(*ground.arguments) as script:
            for case, commands in (("a wall", [f"wall {point(cell)}" for cell in cells]),
                                   ("undo it", ["undo"] * 10)):
                ms = median(script.time(command) for command in commands)
                bench.add(case, ground.name, "run", ms, script.peak, "",
                          at_most(ms, {4096: 1}.get(ground.side), " ms"))


def units(bench):
    ground, steps = bench.seeded.caves(512), 50
    for count in bench.by_side({256: 50, 1024: 500, 4096: 5000}):
        rng, where = bench.seeded.rng("units"), f"{ground.name}, {count:,} units"
        pairs = list(enumerate(ground.pairs(rng, count)))
        with bench.fellway.script(*ground.arguments) as script:
            script.time(*(f"unit u{i} {point(start)}" for i, (start, _) in pairs))
            ms = script.time(*(f"order u{i} {point(goal)}" for i, (_, goal) in pairs))
            bench.add("an order", where, "run", ms / count, script.peak)
            limit = {500: 5}.get(count)
            ms = median(script.time("step 1") for _ in range(steps))
            bench.add("all step", where, "run", ms, script.peak, "", at_most(ms, limit, " ms"))
            ms = median(script.time(f"wall {point(cell)}", "step 1")
                        for cell in ground.cells(rng, 10))
            bench.add("a wall, then all step", where, "run", ms, script.peak)
            script.time(*(f"wander u{i}" for i, _ in pairs))
            ms = fmean(script.time("step 1") for _ in range(steps))
            bench.add("all wander a step", where, "run", ms, script.peak, "",
                      at_most(ms, limit, " ms"))


def regions(bench):
    for sea in bench.each(bench.seeded.sea):
        start, goal = map(point, sea.crossing)
        with bench.fellway.script(*sea.arguments) as script:
            script.time(f"unit ship {start}")
            for case, limit in (("order a voyage, cold", None), ("order a voyage, warm", 2)):
                ms = script.time(f"order ship {goal}")
                bench.add(case, sea.name, "run", ms, script.peak, "", at_most(ms, limit, " ms"))
            stretches = int(0.8 * sea.side) // STRETCH
            ms = median(script.time(f"step {STRETCH}") for _ in range(stretches))
            bench.add("plan and sail the next stretch", sea.name, "run", ms, script.peak, "",
                      at_most(ms, {4096: 1}.get(sea.side), " ms"))
            script.time(f"step {10 * sea.side}")
            trail = script.ask("print units")["units"][-1]["trail"]
            optimum = script.ask(f"route {start} {goal}")["routes"][0]["length_m"]
            over = 100 * (sum(map(math.dist, trail, trail[1:])) / optimum - 1)
            bench.add("the whole voyage", sea.name, "run", None, None,
                      f"{over:.2f}% over the optimum", at_most(over, 5, "%"))


def plan_across(script, ground):
    """Commits ten legs, there and back, and gives the time for each."""
    cells = [ground.near(share / 10, 0.3 + share % 2 * 0.4) for share in range(10)]
    script.time(f"origin {point(ground.near(0.5, 0.5))}")
    return script.time(*(f"waypoint {point(cell)}" for cell in cells)) / len(cells)


def files(bench):
    for ground in bench.each(bench.seeded.hills):
        with bench.fellway.script(*ground.arguments, *settings(cost__max_slope="90deg")) as script:
            bench.add("commit one of ten legs", ground.name, "run", plan_across(script, ground),
                      script.peak)
            writes = [(f"export {kind}", "export", f"plan.{kind}") for kind in EXPORTS]
            for case, verb, name in [*writes, ("save", "write!", "plan.json")]:
                ms = best(lambda: script.time(f"{verb} {name}"), key=None)
                bench.add(case, ground.name, "run", ms, script.peak,
                          f"{number(Path(name).stat().st_size / 1000)} KB")
        done = bench.fellway.whole("run", "-p", "plan.json", "-", stdin="print plan\n")
        bench.add("open, in all", ground.name, "run", done.ms, done.peak)
        done = bench.fellway.whole(*crossing(ground), "-o", "route.gpx")
        bench.add("find and export gpx, in all", ground.name, "route", done.ms, done.peak)


FEATURES = {"roads": roads, "edits": edits, "units": units, "regions": regions, "files": files}
