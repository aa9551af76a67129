"""The Markdown table, printed a row at a time, and the targets that rows are held to."""

from dataclasses import dataclass

HEADINGS = ("Feature", "Case", "Map", "Through", "Time", "Peak MB", "Figures", "Target")


def number(value):
    """Three significant figures, or all of a whole part that is longer."""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{round(value, 4):.3g}"


def duration(ms):
    if ms < 1:
        return f"{number(1000 * ms)} µs"
    return f"{number(ms)} ms" if ms < 1000 else f"{number(ms / 1000)} s"


@dataclass
class Target:
    text: str
    met: bool


def at_most(value, limit, unit):
    """None where there is no limit, so that a row can look its limit up by size."""
    return None if limit is None else Target(f"≤ {limit:,}{unit}", value <= limit)


def at_least(value, limit, unit):
    return None if limit is None else Target(f"≥ {limit:,}{unit}", value >= limit)


class Table:
    def __init__(self):
        self.feature = ""
        self.targets = []
        self._print(HEADINGS)
        self._print(["---"] * 4 + ["--:"] * 2 + ["---"] * 2)

    def add(self, case, where, through, ms, peak, figures="", *targets):
        """ms and peak, in bytes, may be None."""
        targets = [target for target in targets if target is not None]
        self.targets += targets
        verdicts = (f"{each.text}: {'met' if each.met else '**missed**'}" for each in targets)
        self._print([self.feature, case, where, through, "" if ms is None else duration(ms),
                     "" if peak is None else f"{peak / 1e6:,.0f}", figures, "; ".join(verdicts)])

    @staticmethod
    def _print(cells):
        print("|", " | ".join(cells), "|", flush=True)
