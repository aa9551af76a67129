"""A program on a pseudo-terminal, as an SSH server would hold it."""

import os
import re
import select
import subprocess
import termios
from dataclasses import dataclass

from harness import Failure, now_ms, peak_of

PATIENCE_MS = 60_000
HINT, PROGRESS = b"waypoint", b"Reading the map"  # what shows each kind of frame
STATUS_QUERY, STATUS_REPORT = b"\x1b[5n", "\x1b[0n"


@dataclass
class Reply:
    """All that was sent back, and the milliseconds until its first and last bytes."""
    data: bytes = b""
    first: float = float("inf")
    last: float = float("inf")


class Terminal:
    def __init__(self, command, columns=80, rows=24):
        self.line, far_end = os.openpty()
        termios.tcsetwinsize(far_end, (rows, columns))
        self.began = now_ms()
        self.tail = b""  # in case a query comes in two pieces
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *map(str, command)], stdin=far_end, stdout=far_end,
            stderr=far_end, env=dict(os.environ, TERM="xterm-256color"))
        os.close(far_end)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.line)

    def _read(self, wait_ms):
        if not select.select([self.line], [], [], wait_ms / 1000)[0]:
            return b""
        try:
            data = os.read(self.line, 1 << 16)
        except OSError as error:
            raise Failure(f"{' '.join(self.process.args)} has ended") from error
        heard, self.tail = self.tail + data, (self.tail + data)[1 - len(STATUS_QUERY):]
        self.type(STATUS_REPORT * heard.count(STATUS_QUERY))
        return data

    def watch(self, seconds):
        """Lets some time pass, showing whatever comes."""
        end = now_ms() + 1000 * seconds
        while now_ms() < end:
            self._read(max(0, end - now_ms()))

    def type(self, keys):
        os.write(self.line, keys.encode())

    def listen(self, quiet_ms=30, wait_ms=2000, until=b"", since=None):
        """Reads until a pattern has come, if one is given, and then until the line is quiet."""
        since, reply = since or now_ms(), Reply()
        while True:
            awaited = re.search(until, reply.data) is None
            data = self._read(PATIENCE_MS if awaited else quiet_ms if reply.data else wait_ms)
            if now_ms() - since > PATIENCE_MS:
                raise Failure(f"the screen of {' '.join(self.process.args)} never settled")
            if not data:
                return reply
            reply.data += data
            reply.last = now_ms() - since
            reply.first = min(reply.first, reply.last)

    def press(self, keys, **how):
        since = now_ms()
        self.type(keys)
        return self.listen(since=since, **how)

    def first_frame(self, until=HINT, **how):
        """Timed from the start of the process."""
        return self.listen(until=until, since=self.began, **how)

    @property
    def peak(self):
        return peak_of(self.process)
