"""Rows for whole maps: loading, generating and fields."""

import json
from pathlib import Path

from osgeo import gdal

import peers
from harness import point, settings
from maps import read_raster
from table import at_most, number

MOSAIC_SIDE = 80_000


def per_cell(ms, cells):
    return f"{number(1e6 * ms / cells)} ns a cell"


def opening(bench, *arguments):
    """A route that goes nowhere, which takes only what it takes to make the map ready."""
    done = bench.fellway.whole("route", *arguments, "--snap", "--json")
    stats = done.json["stats"]
    return done, stats["load_ms"] + stats["prepare_ms"]


def load(bench):
    grounds = bench.each(bench.seeded.hills) + bench.each(bench.seeded.caves) + bench.real.heights
    for ground in grounds:
        done, ms = opening(bench, *ground.arguments, *[point(ground.crossing[0])] * 2)
        bench.add("read and prepare", ground.name, "route", ms, done.peak,
                  f"{per_cell(ms, ground.open.size)}; {number(done.ms)} ms in all")
    if bench.large:
        margin = MOSAIC_SIDE // 2
        gdal.Translate("mosaic.vrt", str(bench.seeded.hills(1024).path),
                       srcWin=[-margin, -margin, MOSAIC_SIDE, MOSAIC_SIDE])
        done = bench.fellway.whole("route", "-m", "mosaic.vrt", *settings(range__radius="5km"),
                                   "--snap", point([margin + 500] * 2), point([margin + 600] * 2))
        bench.add("a short walk, in all", f"mosaic {MOSAIC_SIDE:,}²", "route", done.ms, done.peak,
                  "", at_most(done.peak / 1e6, 200, " MB"))


def generate(bench):
    for side in bench.sides:
        world = {"seed": bench.seeded.seed, "size": [side, side], "extent": ["50km", "50km"]}
        done, ms = opening(bench, *settings(map__generate=world), "0,0", "0,0")
        bench.add("generate and prepare", f"world {side}²", "route", ms, done.peak,
                  per_cell(ms, side ** 2))


def spread(ground, *options):
    return ["field", *ground.arguments, *options, "--snap", point(ground.near(0.5, 0.5)),
            "-o", "field.tif"]


def field(bench):
    for ground in bench.each(bench.seeded.friction):
        ours = bench.fellway.search(*spread(ground))
        costs, cells = read_raster("field.tif"), ground.open.size
        bench.add("friction, search", ground.name, "field", ours.search_ms, ours.peak,
                  f"{per_cell(ours.search_ms, cells)}; {number(ours.peak / cells)} bytes a cell",
                  at_most(ours.peak / cells, {4096: 16}.get(ground.side), " bytes a cell"))
        for peer in (peers.boost_field, peers.skimage_field, peers.libtcod_field):
            bars = {256: [6], 1024: [30], 4096: [40]} if peer is peers.boost_field else {}
            bench.beside(lambda: peer(ground, ground.near(0.5, 0.5)), "friction, search", ground,
                         ours.search_ms, costs, *bars.get(ground.side, []))


def whole_field(bench):
    for seeded, model, module in ((bench.seeded.friction, "friction", "r.cost"),
                                  (bench.seeded.hills, "hiking", "r.walk")):
        for ground in bench.each(seeded):
            ours = bench.fellway.whole(*spread(ground, *settings(cost__max_slope="90deg"),
                                               *settings(cost__model=model)))
            case, cells = f"{model}, in all", ground.open.size
            bench.add(case, ground.name, "field", ours.ms, ours.peak,
                      f"{per_cell(ours.ms, cells)}; {number(ours.peak / cells)} bytes a cell",
                      at_most(ours.peak / cells, {4096: 16}.get(ground.side), " bytes a cell"))
            bench.beside(lambda: peers.grass_field(module, ground, ground.near(0.5, 0.5)), case,
                         ground, ours.ms, read_raster("field.tif"), {4096: 10}.get(ground.side))
    for ground in bench.real.heights:
        ours = bench.fellway.whole(*spread(ground), "--json")
        bench.add("swiss, in all", ground.name, "field", ours.ms, ours.peak,
                  f"{per_cell(ours.search_ms, ours.json['stats']['expanded'])} to search")


def kernels(bench):
    """Each variant's time for a node, against that of hiking on eight square neighbours."""
    for ground in bench.each(bench.seeded.hills):
        links = [{"from": point(start), "to": point(end), "cost": 600}
                 for start, end in ground.pairs(bench.seeded.rng("links"), 100)]
        Path("links.yaml").write_text(json.dumps({"links": links}))
        variants = [
            ("hiking", [], None),
            ("swiss", settings(cost__model="swiss"), 2.5),
            ("tobler", settings(cost__model="tobler"), 2.5),
            ("terrain", settings(cost__model="terrain"), None),
            ("distance", settings(cost__model="distance"), None),
            ("risk", settings(cost__model="risk"), None),
            ("hiking, backward", ["--to"], None),
            ("hiking, hexes", settings(grid__shape="hex", grid__hex_radius="30m"), 2.5),
            ("hiking, 16 neighbours", settings(grid__neighbours=16), 2.5),
            ("hiking, 100 links", ["-c", "links.yaml"], 2.5),
        ]
        plain = None
        for case, options, bar in variants:
            done = bench.fellway.search(*spread(ground, *settings(cost__model="hiking"), *options))
            nodes = done.json["stats"]["expanded"] if "hexes" in case else ground.open.size
            plain = plain or done.search_ms / nodes
            ratio = done.search_ms / nodes / plain
            bench.add(case, ground.name, "field", done.search_ms, done.peak,
                      f"{per_cell(done.search_ms, nodes)}; {number(ratio)}x hiking",
                      at_most(ratio, bar, "x"))


FEATURES = {"load": load, "generate": generate, "field": field, "whole-field": whole_field,
            "kernels": kernels}
