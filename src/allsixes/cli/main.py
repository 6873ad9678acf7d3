"""The `allsixes` program."""

import gc
import os
import signal
import sys


def main() -> None:
    # What the imports make lasts as long as the program. Searching it for garbage is slow.
    gc.disable()
    from allsixes.cli.program import run
    from allsixes.cli.shell import INTERRUPTED

    gc.freeze()
    gc.enable()
    # A service manager's request to stop unwinds just as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        gc.freeze()  # Games are imported later, and Python would search them as it exits.
