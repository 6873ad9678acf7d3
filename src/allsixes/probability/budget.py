"""Work is estimated before it is done, so that a hopeless question is refused at once."""

from allsixes.errors import OverLimit
from allsixes.messages import msg

STEPS_A_SECOND = 20_000_000
"""A step is one simple Python operation on a small number. No clock is read."""


class TooCostly(OverLimit):
    code = "too_costly"


class Budget:
    def __init__(self, seconds: float = 3, megabytes: float = 250) -> None:
        self.left = seconds * STEPS_A_SECOND
        self._bytes = megabytes * 1e6

    def afford(self, steps: float) -> None:
        if steps > self.left:
            raise TooCostly(
                msg("These odds would take too long to work out. Try fewer or smaller dice.")
            )

    def spend(self, steps: float) -> None:
        self.afford(steps)
        self.left -= steps

    def hold(self, numbers: float, bits: float) -> None:
        if numbers > self._bytes / (40 + bits / 7.5):
            raise TooCostly(
                msg("These odds would take too much memory. Try fewer or smaller dice.")
            )

    def keep(self, numbers: int, bits: float) -> None:
        """For numbers that stay in memory while other work is done."""
        self.hold(numbers, bits)
        self._bytes -= numbers * (40 + bits / 7.5)


def adding(bits: float) -> float:
    """The steps to add numbers of this size, or to multiply one by a small one."""
    return 1 + bits / 800


def multiplying(bits: float, other_bits: float) -> float:
    short, long = sorted((bits / 30 + 1, other_bits / 30 + 1))
    # Past 70 digits CPython multiplies by Karatsuba's method.
    digit_steps = short * long if short < 70 else long * 70 * (short / 70) ** 0.585 * 1.5
    return float(1 + digit_steps / 35)
