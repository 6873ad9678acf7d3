"""What processes have used, with all their threads and descendants, from Linux's /proc."""

import os
from contextlib import suppress
from pathlib import Path


def processor_seconds(*pids):
    """Children that have ended are counted in their parent's figures."""
    ticks = sum(
        int(n) for stat in _read(pids, "stat") for n in stat.rpartition(")")[2].split()[11:15]
    )
    return ticks / os.sysconf("SC_CLK_TCK")


def peak_megabytes(*pids):
    return _megabytes(_read(pids, "status"), "VmHWM:")


def forget_peaks(*pids):
    """Each one's peak starts again from its present size."""
    for stat in _read(pids, "stat"):
        Path(f"/proc/{stat.split()[0]}/clear_refs").write_text("5")


def megabytes(*pids):
    """At present, with memory that they share counted once."""
    return _megabytes(_read(pids, "smaps_rollup"), "Pss:")


def _megabytes(texts, label):
    return sum(int(text.split(label)[1].split()[0]) for text in texts if label in text) / 1024


def _read(pids, name):
    for pid in pids:
        # One may end as it is read.
        with suppress(FileNotFoundError, ProcessLookupError):
            yield Path(f"/proc/{pid}/{name}").read_text()
            for children in Path(f"/proc/{pid}/task").glob("*/children"):
                yield from _read(children.read_text().split(), name)
