"""The benchmarks take too long for the suite, but a rename mustn't break one unseen."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_every_benchmark_imports(tmp_path):
    names = [f"benchmarks.{path.stem}" for path in (ROOT / "benchmarks").glob("[!_]*.py")]
    code = f"import {', '.join(names)}"
    # The bare route takes its database from the command line.
    subprocess.run([sys.executable, "-c", code, tmp_path / "bare.db"], cwd=ROOT, check=True)
