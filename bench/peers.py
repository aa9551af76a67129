"""Other programs that do the same jobs. Each gives None where it is absent or too slow."""

import importlib.util
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from harness import Failure, best, run
from maps import CELL_METRES, read_raster

HERE = Path(__file__).resolve().parent
MOST_SIDE = 1024  # beyond it, libtcod's field and Boost's queries would take minutes


@dataclass
class Answer:
    name: str
    ms: float
    peak: int
    costs: np.ndarray
    tolerance: float = 1e-3  # sums of Float32 steps drift over a long route


def check(name, ours, theirs, tolerance=1e-3):
    """Fails unless two sets of costs agree."""
    ours, theirs = np.ravel(ours), np.ravel(theirs)
    apart = ~np.isclose(ours, theirs, rtol=tolerance, atol=1e-3, equal_nan=True)
    if apart.any():
        first = np.argmax(apart)
        raise Failure(f"{apart.sum()} of {apart.size} costs differ from those of {name}: "
                      f"number {first} is {ours[first]}, against {theirs[first]}")


def missing(name, why):
    print(f"bench: leaving out {name}: {why}", file=sys.stderr)


@cache
def compiled(name, *libraries):
    command = [*(os.environ.get("CXX") or "c++").split(), "-O3", "-DNDEBUG", "-o", name,
               HERE / f"{name}.cpp", *libraries]
    if shutil.which(command[0]) is None:
        return missing(name, "there is no C++ compiler")
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        errors = (line for line in done.stderr.splitlines() if "error" in line)
        return missing(name, next(errors, "it does not compile"))
    return [f"./{name}"]


def drive(name, driver, ground, start=(), stdin=""):
    if driver is None:
        return None
    rows, columns = ground.friction.shape
    ground.friction.astype("f4").tofile("friction.f32")
    command = [*driver, "friction.f32", columns, rows, "costs.f32", *start]
    done = best(lambda: run(command, stdin), lambda result: float(result.out))
    return Answer(name, float(done.out), done.peak, np.fromfile("costs.f32", "f4"))


def boost_field(ground, start):
    return drive("Boost Graph", compiled("boost_graph"), ground, start)


def boost_queries(ground, pairs):
    """Its time is the mean for one query."""
    if ground.side > MOST_SIDE:
        return None
    lines = "".join("{} {} {} {}\n".format(*start, *goal) for start, goal in pairs)
    answer = drive("Boost A*", compiled("boost_graph"), ground, stdin=lines)
    if answer is not None:
        answer.ms /= len(pairs)
    return answer


def skimage_field(ground, start):
    if importlib.util.find_spec("skimage") is None:
        return missing("scikit-image", "it is not installed")
    return drive("scikit-image", [sys.executable, HERE / "skimage_field.py"], ground, start)


def libtcod_field(ground, start):
    if ground.side > MOST_SIDE:
        return None
    answer = drive("libtcod", compiled("tcod_field", "-ltcod"), ground, start)
    if answer is not None:
        answer.tolerance = 5e-3  # it takes a diagonal as 1.41
    return answer


def grass_field(module, ground, start):
    """r.cost or r.walk. Only that module is timed: not the import, nor the export."""
    if shutil.which("grass") is None:
        return missing("GRASS", "it is not installed")
    if module == "r.cost":
        prepare, inputs = f"r.mapcalc 'cost = map * {CELL_METRES}'", "input=cost"
    else:
        prepare, inputs = "r.mapcalc 'none = 0.0'", "elevation=map friction=none"
    x, y = ((along + 0.5) * CELL_METRES for along in start)
    Path("grass.sh").write_text(f"""set -e
        r.in.gdal input={ground.path} output=map
        g.region raster=map
        eval "$(g.region -g)"
        {prepare}
        began=$(date +%s%N)
        env time -f %M -o grass-peak {module} {inputs} output=field memory=4000 \\
            start_coordinates=$((w + {x:.0f})),$((n - {y:.0f}))
        echo $(($(date +%s%N) - began)) >grass-ns
        r.out.gdal -cf --overwrite input=field output=grass.tif type=Float32""")
    run(["grass", "--tmp-location", ground.path, "--exec", "sh", "grass.sh"])
    return Answer(f"GRASS {module}", int(Path("grass-ns").read_text()) / 1e6,
                  1024 * int(Path("grass-peak").read_text()), read_raster("grass.tif"))
