"""Rows for costs of the user's own, and for answers that go to other programs."""

import shutil
from pathlib import Path

from osgeo import gdal

from harness import best, point, run, settings
from rows_field import opening, spread
from rows_route import crossing
from table import at_least, at_most, number

SITES = 200


def added_by(bench, ground, term):
    """The milliseconds that a term adds to making the map ready, and the peak memory."""
    ends = [point(ground.crossing[0])] * 2
    # With slopes weighed, both have a layer of penalties.
    plain = [*ground.arguments, *ends, *settings(cost__weights__slope=1)]
    done, ms = opening(bench, *plain, *settings(cost__terms__own=term))
    return max(0, ms - opening(bench, *plain)[1]), done


def terms(bench):
    for ground in bench.each(bench.seeded.hills):
        ms, done = added_by(bench, ground, "height > 900 ? sin(slope)^2 : 0.1 * sqrt(row)")
        bench.add("a formula", ground.name, "route", ms, done.peak, "",
                  at_most(ms, {1024: 100}.get(ground.side), " ms"))
        column, row = ground.near(0.5, 0.5)
        ms, done = added_by(bench, ground, {"seen_from": point((column, row))})
        bench.add("a viewshed, in all", ground.name, "route", done.ms, done.peak,
                  f"it adds {number(ms)} ms")
        if bench.with_peers and shutil.which("gdal_viewshed"):
            x, y = gdal.ApplyGeoTransform(gdal.Open(str(ground.path)).GetGeoTransform(),
                                          column + 0.5, row + 0.5)
            peer = best(lambda: run(["gdal_viewshed", "-q", "-ox", x, "-oy", y, "-oz", 2, "-tz", 2,
                                     ground.path, "seen.tif"]))
            bench.add("a viewshed, in all", ground.name, "gdal_viewshed", peer.ms, peer.peak,
                      f"{number(peer.ms / done.ms)}x Fellway's time",
                      at_least(peer.ms / done.ms, 1, "x"))
        done = bench.fellway.whole(*spread(ground)[:-2], "--to", "--directions", "flow.tif")
        bench.add("a flow field, in all", ground.name, "field", done.ms, done.peak)


def answers(bench):
    for ground in bench.each(bench.seeded.hills) + bench.real.heights:
        fence = [point(ground.near(0.51, 0.4)), point(ground.near(0.52, 0.6))]
        closure = settings(zones=[{"rectangle": fence, "block": True, "until": "12:00"}])
        for case, options in (("four bands", []), ("four bands, with a closure", closure)):
            done = bench.fellway.whole(*spread(ground, *options)[:-1], "bands.gpkg",
                                       "--bands", "1h,2h,4h,8h")
            bench.add(f"{case}, in all", ground.name, "field", done.ms, done.peak, "",
                      at_most(done.ms / 1000, None if ground.side == 4096 else 1, " s"))
        for case, options in (("a corridor", ["--corridor", "corridor.tif"]),
                              ("a printed card", ["-o", "card.pdf"])):
            done = bench.fellway.whole(*crossing(ground), *options)
            bench.add(f"{case}, in all", ground.name, "route", done.ms, done.peak)
    for ground in (each for each in bench.each(bench.seeded.hills) if each.side <= 1024):
        sites = map(point, ground.cells(bench.seeded.rng("sites"), SITES))
        Path("sites.csv").write_text("\n".join(["column,row", *sites]))
        for kind in ("tree", "all"):
            done = bench.fellway.whole("matrix", *ground.arguments, "--snap", "--points",
                                       "sites.csv", "--network", kind, "-o", "network.gpkg",
                                       "--density", "density.tif")
            bench.add(f"{SITES} sites, {kind}, in all", ground.name, "matrix", done.ms, done.peak,
                      "", at_most(done.ms / 1000, 5, " s"))


FEATURES = {"terms": terms, "answers": answers}
