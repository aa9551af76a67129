"""Times Fellway, beside its peers, and prints one Markdown table. See docs/performance.md."""

import argparse
import os
import platform
import random
import sys
import tempfile
from pathlib import Path

import peers
import rows_answers
import rows_field
import rows_host
import rows_link
import rows_route
import rows_screen
import rows_world
from harness import Failure, Fellway, now_ms, run
from maps import Real, Seeded
from table import Table, at_least, duration, number

USUAL = (rows_field.FEATURES | rows_route.FEATURES | rows_world.FEATURES | rows_host.FEATURES |
         rows_answers.FEATURES | rows_screen.FEATURES)
FEATURES = USUAL | rows_link.FEATURES
SIDES = {"small": 256, "usual": 1024, "large": 4096, "none": None}


class Bench(Table):
    """The table, with all that its rows need."""

    def __init__(self, options):
        self.fellway = Fellway(options.program)
        self.sides = [side for size, side in SIDES.items()
                      if side and size in (options.sizes or SIDES)]
        self.large = SIDES["large"] in self.sides
        self.seeded = Seeded(options.seed)
        self.real = Real(options.maps)
        self.with_peers = not options.no_peers
        super().__init__()

    def each(self, make):
        return [make(side) for side in self.sides]

    def by_side(self, choices):
        return [choices[side] for side in self.sides]

    def beside(self, ask, case, ground, ms, costs, *bars):
        """A peer's row, if its costs agree with ours. Gives its time over ours, or None."""
        answer = ask() if self.with_peers else None
        if answer is None:
            return None
        peers.check(answer.name, costs, answer.costs, answer.tolerance)
        ratio = answer.ms / ms
        self.add(case, ground.name, answer.name, answer.ms, answer.peak,
                 f"{number(ratio)}x Fellway's time; costs agree",
                 *(at_least(ratio, bar, "x") for bar in bars))
        return ratio


def existing(name):
    if not Path(name).exists():
        raise argparse.ArgumentTypeError(f"there is no {name}")
    return Path(name).resolve()


def parse():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=existing, help="the fellway to time")
    parser.add_argument("--rows", nargs="*", choices=FEATURES, help="all but link by default")
    parser.add_argument("--sizes", nargs="*", choices=SIDES, help="of seeded maps; all by default")
    parser.add_argument("--maps", nargs="*", type=existing, default=[],
                        help="real maps and roads, or folders of them")
    parser.add_argument("--seed", nargs="?", type=int, help="a fresh one by default")
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--keep", type=Path, metavar="FOLDER",
                        help="work here, and leave the maps behind for profiling")
    options = parser.parse_args()
    if options.seed is None:
        options.seed = random.randrange(1_000_000)
    return options


def processor():
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return f"{next(names, platform.machine())}, {len(os.sched_getaffinity(0))} cores"


def measure(options):
    """Prints the table, and gives the number of features that failed."""
    began, failures = now_ms(), 0
    version = run([options.program, "--version"]).out.splitlines()[0]
    print(f"{version}; {processor()}; load {os.getloadavg()[0]:.1f}; seed {options.seed}.\n")
    bench = Bench(options)
    for bench.feature in options.rows or USUAL:
        try:
            FEATURES[bench.feature](bench)
        except Failure as failure:
            failures += 1
            bench.add("**failed**", "", "", None, None)
            print(f"bench: {bench.feature}: {failure}", file=sys.stderr)
    met = sum(target.met for target in bench.targets)
    print(f"\n{met} of {len(bench.targets)} targets met, in {duration(now_ms() - began)}.")
    return failures


def main():
    options = parse()
    with tempfile.TemporaryDirectory(prefix="fellway-bench-") as scratch:
        # Away from the user's own settings and unsaved work.
        os.environ.update(XDG_CONFIG_HOME=scratch, XDG_STATE_HOME=scratch)
        os.environ.pop("NO_COLOR", None)
        os.makedirs(options.keep or scratch, exist_ok=True)
        os.chdir(options.keep or scratch)
        return 1 if measure(options) else 0


if __name__ == "__main__":
    sys.exit(main())
