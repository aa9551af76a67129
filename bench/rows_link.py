"""Rows for the planner over SSH, on a slow link. They are run only when asked for."""

import os
import shlex
import tempfile
import time
from pathlib import Path
from statistics import median

from harness import point
from link import slow_ssh
from rows_screen import PAN_LEFT, PAN_RIGHT
from table import Target
from terminal import Terminal

LEFT, RIGHT = "\x1bOD", "\x1bOC"
REPEAT_SECONDS = 1 / 30  # of a held key
PATIENT = {"quiet_ms": 700, "wait_ms": 3000}


def hold(terminal, keys):
    """The reply to some keys at a keyboard's rate of repeat, timed from the last of them."""
    for key in keys:
        terminal.watch(REPEAT_SECONDS)
        terminal.type(key)
    return terminal.listen(**PATIENT)


def cursor_of(bench, terminal):
    """Where the cursor is, as a plan that begins there shows."""
    terminal.press("o:write! cursor.json\r", **PATIENT)
    plan = bench.fellway.whole("run", "-p", "cursor.json", "-", stdin="print plan\n").json
    return plan["waypoints"][0]["cell"]


def survives(terminal, pieces):
    """Whether a command at the prompt outlasts these keys; an Escape would throw it away."""
    proof = Path("arrows.json")
    proof.unlink(missing_ok=True)
    terminal.press(f":write! {proof}", **PATIENT)
    for piece, pause in pieces:
        terminal.type(piece)
        time.sleep(pause)
    terminal.press("\r", **PATIENT)
    return proof.exists()


def converse(bench, terminal, ground, through):
    def add(case, ms, sent, *targets):
        bench.add(case, ground.name, through, ms, None, f"{sent:,.0f} bytes" if sent else "",
                  *targets)

    def tap(case, keys):
        replies = [terminal.press(key, **PATIENT) for key in keys]
        add(case, median(each.last for each in replies), median(len(each.data) for each in replies))

    def held(case, there, back, count):
        """As many taps the other way, typed as one count, must bring the cursor home."""
        terminal.press(f":origin {point(home)}\rz", **PATIENT)
        reply = hold(terminal, [there] * count)
        terminal.press(f"{count}{back}", **PATIENT)
        add(f"{case}: lag after letting go", reply.last, len(reply.data),
            Target("no overshoot", cursor_of(bench, terminal) == list(home)))

    reply = terminal.first_frame(**PATIENT)
    add("log in, to the first frame", reply.last, len(reply.data))
    home = tuple(cursor_of(bench, terminal))
    tap("move the cursor", "lllhhh")
    held("hold an arrow for 15 cells", RIGHT, "h", 15)
    tap("zoom", "++++")
    tap("pan sideways", [PAN_RIGHT, PAN_LEFT])
    held("hold an arrow for 90 cells, panning", RIGHT, "h", 90)
    reply = hold(terminal, "----++++")
    add("hold zoom for 8 steps: lag after letting go", reply.last, len(reply.data))
    arrows = [LEFT, RIGHT] * 20
    add("40 arrows at the prompt", None, None,
        Target("none is Escape", survives(terminal, [(key, REPEAT_SECONDS) for key in arrows])))
    for gap_ms in (50, 250):
        halves = [(half, gap_ms / 1000) for key in arrows[:4] for half in (key[0], key[1:])]
        add(f"arrows in two packets, {gap_ms} ms apart", None, None,
            Target("none is Escape", survives(terminal, halves)))
    terminal.press(":quit!\r", quiet_ms=0)


def link(bench):
    ground = bench.seeded.hills(max(bench.sides, default=1024))
    private = [f"{name}={value}" for name, value in os.environ.items() if name.startswith("XDG_")]
    planner = shlex.join(map(str, ["env", "-C", Path.cwd(), *private, bench.fellway.program,
                                   *ground.arguments]))
    with tempfile.TemporaryDirectory() as keys, slow_ssh(Path(keys)) as ssh:
        for options in ([], ["-C"]):
            with Terminal([*ssh, *options, planner]) as terminal:
                converse(bench, terminal, ground, " ".join(["ssh", *options]))


FEATURES = {"link": link}
