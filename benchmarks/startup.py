"""Does the terminal start as fast as the release? Exits 1 if not. See docs/figures.md."""

import resource
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.versions import RELEASE, Version, release, today

COMMANDS = ("roll 2d6", "--help")
TURNS = 25


def seconds(version: Version, command: str) -> float:
    """The processor time of the whole process."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    version.python("-m", "allsixes", *command.split())
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def compare(command: str, versions: tuple[Version, Version]) -> bool:
    # The first turn writes the bytecode.
    _, *turns = ([seconds(each, command) for each in versions] for _ in range(TURNS + 1))
    theirs, ours = (median(each) * 1000 for each in zip(*turns, strict=True))
    verdict = "ok" if ours <= theirs else "MISSED"
    print(
        f"allsixes {command:<10}{RELEASE} {theirs:5.0f} ms   now {ours:5.0f} ms   "
        f"{ours / theirs:.2f}x (at most 1x) {verdict}",
        flush=True,
    )
    return ours <= theirs


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        versions = release(Path(folder)), today(Path(folder))
        met = [compare(command, versions) for command in COMMANDS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
