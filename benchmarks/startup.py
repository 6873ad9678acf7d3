"""Does the terminal start as fast as the release? Exits 1 if not. See docs/figures.md."""

import io
import os
import resource
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from statistics import median

RELEASE = "74e54f4"
ROOT = Path(__file__).parents[1]
COMMANDS = ("roll 2d6", "--help")
TURNS = 25


def unpack_release(folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", RELEASE, "src"], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"This needs a clone whose history reaches {RELEASE}.")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)  # From Python 3.11.4.
        files.extractall(folder)
    return folder / "src"


def python(source: Path, folder: Path, *arguments: str) -> str:
    """Both get cached bytecode, as an installed package has, whatever this checkout has."""
    environment = {name: value for name, value in os.environ.items() if "ALLSIXES" not in name} | {
        "PYTHONPATH": str(source),
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        "ALLSIXES_DB": str(folder / "none.db"),
    }
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True)


def seconds(source: Path, folder: Path, command: str) -> float:
    """The processor time of the whole process."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    python(source, folder, "-m", "allsixes", *command.split())
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def compare(command: str, sources: tuple[Path, Path], folder: Path) -> bool:
    # The first turn writes the bytecode.
    _, *turns = ([seconds(each, folder, command) for each in sources] for _ in range(TURNS + 1))
    release, ours = (median(each) * 1000 for each in zip(*turns, strict=True))
    verdict = "ok" if ours <= release else "MISSED"
    print(
        f"allsixes {command:<10}{RELEASE} {release:5.0f} ms   now {ours:5.0f} ms   "
        f"{ours / release:.2f}x (at most 1x) {verdict}",
        flush=True,
    )
    return ours <= release


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sources = unpack_release(folder), ROOT / "src"
        for source in sources:
            loaded = python(source, folder, "-c", "import allsixes; print(allsixes.__file__)")
            if not loaded.startswith(str(source)):
                sys.exit(f"Python loads {loaded.strip()} in place of the copy in {source}.")
        met = [compare(command, sources, folder) for command in COMMANDS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
