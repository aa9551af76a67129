"""Running programs and timing them. Times are wall-clock milliseconds; memory is in bytes."""

import json
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

MOST_REPEATS = 5
REPEAT_WITHIN_MS = 2000  # no further repeat starts once this much has been spent on a row


class Failure(Exception):
    """A program failed, or gave a wrong answer."""


def now_ms():
    return 1000 * time.perf_counter()


def point(cell):
    return f"{cell[0]},{cell[1]}"


def settings(**values):
    """-s options, with __ for each dot in a key."""
    return [word for key, value in values.items()
            for word in ("-s", f"{key.replace('__', '.')}={json.dumps(value)}")]


def peak_of(process):
    """The most memory that a running process has held."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return 1024 * int(status.partition("VmHWM:")[2].split()[0])


@dataclass
class Run:
    ms: float
    peak: int
    out: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def search_ms(self):
        return self.json["stats"]["search_ms"]


def run(command, stdin=""):
    # A child of this process would count this one's memory in its peak; a child of time does not.
    command = [str(word) for word in command]
    began = now_ms()
    done = subprocess.run(["time", "-f", "%M", "-o", "peak", *command], input=stdin, text=True,
                          capture_output=True)
    ms = now_ms() - began
    if done.returncode != 0:
        raise Failure(f"{' '.join(command)[:300]}: {(done.stderr or done.stdout).strip()[-300:]}")
    return Run(ms, 1024 * int(Path("peak").read_text()), done.stdout)


def best(attempt, key=lambda result: result.ms):
    """The quickest of a few attempts, or the only one if it is slow."""
    began, results = now_ms(), [attempt()]
    while len(results) < MOST_REPEATS and now_ms() - began < REPEAT_WITHIN_MS:
        results.append(attempt())
    return min(results, key=key)


class Fellway:
    def __init__(self, program):
        self.program = program

    def whole(self, *arguments, stdin=""):
        """The run that was quickest from start to finish."""
        return best(lambda: run([self.program, *arguments], stdin))

    def search(self, *arguments):
        """The run, on one thread, whose search was quickest."""
        command = [self.program, *arguments, "--json", "-j", 1]
        return best(lambda: run(command), lambda result: result.search_ms)

    def script(self, *arguments):
        return Script([self.program, "run", *arguments, "-"])


class Script:
    """fellway run on a pipe, so that commands can be timed apart from loading the map."""

    # It prints one short line and does nothing else, which shows that all before it is done.
    MARK = "print track"

    def __init__(self, command):
        self.process = subprocess.Popen([str(word) for word in command], text=True,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        stderr=subprocess.PIPE)
        self.mark = self.ask(self.MARK)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def ask(self, *commands):
        """The line that the last command prints; the others must print nothing."""
        try:
            print(*commands, sep="\n", file=self.process.stdin, flush=True)
        except BrokenPipeError:
            pass  # its own message says more
        line = self.process.stdout.readline()
        if not line:
            raise Failure(f"fellway run: {self.process.stderr.read().strip()}")
        return json.loads(line)

    def time(self, *commands):
        """Milliseconds for all of these commands, which must print nothing."""
        began = now_ms()
        if self.ask(*commands, self.MARK) != self.mark:
            raise Failure(f"fellway run: {commands[0]} found no route")
        return now_ms() - began

    @property
    def peak(self):
        return peak_of(self.process)
