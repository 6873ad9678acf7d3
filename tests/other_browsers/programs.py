"""The programs that these tests need, and how to get each."""

import os
import shutil

import pytest

_DEBIAN = "sudo apt-get install {}".format
INSTALL = {
    "firefox-esr": _DEBIAN("firefox-esr"),
    "geckodriver": "micromamba create -p FOLDER -c conda-forge geckodriver, "
    "then put FOLDER/bin on PATH or set GECKODRIVER to the program",
    "WebKitWebDriver": _DEBIAN("webkit2gtk-driver"),
    "Xvfb": _DEBIAN("xvfb"),
    "zbarimg": _DEBIAN("zbar-tools"),
    "ip": _DEBIAN("iproute2"),
    "unshare": _DEBIAN("util-linux"),
    "nsenter": _DEBIAN("util-linux"),
}


def require(*names):
    """Their paths. A missing one fails, since a skip would pass for support."""
    places = os.pathsep.join([*os.get_exec_path(), "/usr/sbin"])
    chosen = {"geckodriver": os.environ.get("GECKODRIVER")}
    found = {name: shutil.which(chosen.get(name) or name, path=places) for name in names}
    missing = [f"{name} is missing. Run: {INSTALL[name]}" for name in names if not found[name]]
    if missing:
        pytest.fail("\n".join(missing), pytrace=False)
    return list(found.values())
