"""Rows for the screen: first frames, and keys on a pseudo-terminal in 256 colours."""

from dataclasses import replace
from pathlib import Path
from statistics import median

import numpy as np

from harness import best, point, settings
from maps import covers, road_ends
from table import at_most, duration
from terminal import HINT, PROGRESS, Terminal

SCENARIOS = ("expedition", "convoy", "town", "archipelago", "facility")
SCREENS = ((80, 24), (240, 70))
REPAINT, PAN_RIGHT, PAN_LEFT = "\f", "\x1b[1;2C", "\x1b[1;2D"


def start_up(bench, arguments, until=HINT):
    """The least milliseconds until the screen shows something, and the peak memory by then."""
    def attempt():
        with Terminal([bench.fellway.program, *arguments]) as terminal:
            return terminal.first_frame(until, quiet_ms=0).last, terminal.peak

    return best(attempt, key=None)


def frames(bench):
    for name in SCENARIOS:
        done = bench.fellway.whole("render", "-c", name)
        bench.add("first frame", name, "render", done.ms, done.peak, "",
                  at_most(done.ms, 200, " ms"))
        ms, peak = start_up(bench, ["-c", name])
        bench.add("first frame", name, "keys 80x24", ms, peak, "", at_most(ms, 200, " ms"))
    for ground in bench.each(bench.seeded.hills) + bench.real.heights:
        bench.add("first frame", ground.name, "keys 80x24", *start_up(bench, ground.arguments))
        if ground.side >= 4096:
            ms, _ = start_up(bench, ground.arguments, PROGRESS + b"|" + HINT)
            bench.add("first sign of progress", ground.name, "keys 80x24", ms, None, "",
                      at_most(ms, 200, " ms"))


def busy_ms(process):
    """The time that all of a process's threads have spent on a CPU."""
    tasks = Path(f"/proc/{process.pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e6


def settle(terminal):
    """Waits until the planner has stopped both working and drawing."""
    while True:
        before = busy_ms(terminal.process)
        if not terminal.listen(wait_ms=100).data and busy_ms(terminal.process) - before < 1:
            return


def during_searches(terminal, ground):
    """Replies to keys pressed while the preview is being sought across the whole map."""
    start, goal = ground.crossing
    for nudge in range(8):
        terminal.press(f":origin {start[0] + nudge},{start[1]}\r:goto {point(goal)}\r", quiet_ms=10)
        yield from (terminal.press(key, quiet_ms=10) for key in "hjlkh")


def converse(bench, terminal, ground, screen):
    judged = ground.side > 1024
    narrow = judged and screen == SCREENS[0]

    def add(case, replies, most_ms=None, most_bytes=None):
        ms = np.percentile([reply.first for reply in replies], 95, method="lower")
        sent = median(len(reply.data) for reply in replies)
        bench.add(case, ground.name, "keys {}x{}".format(*screen), ms, terminal.peak,
                  f"{sent:,.0f} bytes; done in {duration(median(each.last for each in replies))}",
                  at_most(ms, most_ms if judged else None, " ms"),
                  at_most(sent, most_bytes if narrow else None, " bytes"))

    terminal.first_frame()
    settle(terminal)
    add("move the cursor", [terminal.press(key) for key in "l" * 10 + "j" * 5 + "h" * 15], 16, 400)
    add("draw a whole frame", [terminal.press(REPAINT) for _ in range(5)])
    add("zoom", [terminal.press(key) for key in "+++--+"], 16, 22_000)
    add("pan sideways", [terminal.press(key) for key in [PAN_RIGHT, PAN_LEFT] * 2], 16, 22_000)
    terminal.press("f")
    add("move during a search", list(during_searches(terminal, ground)), 16)
    if narrow:
        terminal.listen(wait_ms=3000)  # unsaved work is kept a moment after the last change
        settle(terminal)
        before, sent = busy_ms(terminal.process), len(terminal.listen(wait_ms=1000).data)
        bench.add("CPU in an idle second", ground.name, "keys 80x24",
                  busy_ms(terminal.process) - before, terminal.peak, f"{sent} bytes",
                  at_most(sent, 0, " bytes"))


def keys(bench):
    with_roads = [replace(ground, name=f"{ground.name}, {path.name}",
                          options=settings(roads__file=str(path)))
                  for path in bench.real.roads for ground in bench.real.heights
                  if covers(ground, road_ends(path))]
    for ground in bench.each(bench.seeded.hills) + with_roads:
        for screen in SCREENS:
            with Terminal([bench.fellway.program, *ground.arguments], *screen) as terminal:
                converse(bench, terminal, ground, screen)


FEATURES = {"frames": frames, "keys": keys}
