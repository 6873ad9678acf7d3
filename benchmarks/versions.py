"""Running either today's code or the first release, which comes from the clone's history."""

import io
import os
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path

RELEASE = "74e54f4"
ROOT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Version:
    name: str
    source: Path
    folder: Path
    """For whatever it writes."""

    @property
    def environment(self) -> dict[str, str]:
        """Both get cached bytecode, as an installed package has, whatever this checkout has."""
        return {name: value for name, value in os.environ.items() if "ALLSIXES" not in name} | {
            "PYTHONPATH": os.pathsep.join((str(self.source), str(ROOT))),
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(self.folder / "bytecode"),
            "ALLSIXES_DB": str(self.folder / "none.db"),
            "ALLSIXES_BACKUPS": "off",
        }

    def python(self, *arguments: object) -> str:
        command = [sys.executable, *map(str, arguments)]
        return subprocess.check_output(command, cwd=self.folder, env=self.environment, text=True)


def today(folder: Path) -> Version:
    return _checked(Version("now", ROOT / "src", folder))


def release(folder: Path) -> Version:
    archive = subprocess.run(["git", "archive", RELEASE, "src"], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"This needs a clone whose history reaches {RELEASE}.")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)  # From Python 3.11.4.
        files.extractall(folder)
    return _checked(Version(RELEASE, folder / "src", folder))


def _checked(version: Version) -> Version:
    loaded = version.python("-c", "import allsixes; print(allsixes.__file__)")
    if not loaded.startswith(str(version.source)):
        sys.exit(f"Python loads {loaded.strip()} in place of the copy in {version.source}.")
    return version
