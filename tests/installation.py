"""Building the package and installing it outside the checkout.

Nothing is downloaded: the build and the installed copy use this environment's libraries.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).parent.parent


def run(*command, folder, given=""):
    environment = {name: value for name, value in os.environ.items() if name[:4] != "GIT_"}
    environment.pop("PYTHONPATH", None)
    done = subprocess.run(
        command,
        cwd=folder,
        env=environment,
        input=given,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_of_source(tmp_path):
    """A copy of the working tree, so that what isn't committed yet is tested too."""
    folder = tmp_path / "source"
    shutil.copytree(ROOT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


def wheel(source):
    # By way of the source distribution, as a release is built.
    run(sys.executable, "-m", "build", "--no-isolation", folder=source)
    (built,) = source.glob("dist/*.whl")
    return str(built)


def install(home, *packages):
    """Makes an environment with these in it. Gives its Python and its `allsixes`."""
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    python, program = (Path(paths["scripts"], name) for name in ("python", "allsixes"))
    # A folder named in a .pth file lends its libraries, but not its editable install of this one.
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    run(python, "-m", "pip", "install", *offline, *packages, folder=home)
    return python, program


def declared(folder, **games):
    """Makes `folder` hold a distribution with these entry points, for PYTHONPATH."""
    info = folder / "declared-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: declared\nVersion: 1.0\n")
    lines = (f"{name} = {place}" for name, place in games.items())
    (info / "entry_points.txt").write_text("\n".join(["[allsixes.games]", *lines]))
    return folder
