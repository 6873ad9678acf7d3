"""Whether the odds' estimates of their own cost are honest. Exits with 1 if one isn't.

python -m benchmarks.notation_costs [EXPR]...
"""

import copy
import json
import multiprocessing
import resource
import sys
import time

from allsixes import Error, notation
from allsixes.notation import summary
from allsixes.probability.budget import STEPS_A_SECOND, Budget

MOST_SECONDS, MOST_MEGABYTES, MOST_SECONDS_TO_REFUSE = 5, 400, 1
HUGE = "*999999999999999999" * 40
QUESTIONS = (
    *("10000d6", "3000d6", "1000d100", "1d1000000", "2d1000000", "10d100000", "10000d1000"),
    *("10000dF", "10000d6>=4f1", "1000d6ro1min2", "5d100000ro<500", "1d1000000ro1", "500d6+500d8"),
    *("1000d6!", "5000d6!", "1d1000!", "1d100000!", "10d100!>2", "1d1000!>1", "1000d10>=8!"),
    *("100d6!p", "100dF!", "20dF!=-1", "1d100!<100", "50d6!!cs>=30", "100d20!!max50"),
    "500d6!1f1>4",
    *("1000d20kh100", "10000d6kh1", "10000d6dl1", "200d20dl5", "2d100000kh1", "3d2000kh2"),
    *(
        "100d100kh50",
        "200d100dl9",
        "700d20dl9",
        "3000d6dl1",
        "3d500000kh2",
        "90d20ro1dl3",
        "10000d100kh10",
        "30d20dl5dh5",
        "100d6dl10dh10",
        "1001d6dl500dh500",
    ),
    *("20d6!kh10", "8d10!pkh4", "40d10!kh20", "20d6!pkh10", "10d10!>=8dl2", "100d6!dl1"),
    *("10d10!!kh5", "20d6!!dl1", "12d6!1kh6", "10d6!3kh5", "6d100!pdl1dh1", "1000d6!kh3"),
    *("(1d1000)d6", "(1d300)d6", "(1d100)d(1d100)", "1d(1d3000)", "(10d6!)d6!", "(1d20)d20!kh3"),
    *("1d1000*1d1000", "1d2000*1d2000", "1d300/1d300", "1d1000/1d1000", "100d100*100d100"),
    *("1d1000000%7", "1d1000000/7", "1000d6 vs 1000d6", "max(1000d6,900d8,800d10)", "-1d1000000"),
    *("{10d6,10d8,10d10,10d12}kh2", "{1d6*1000000,1d6,1d6}kh2", "{100d6,100d6,100d6}dl1"),
    *("100d6!+100d8!+100d10!", "1000d6!+1000d8!", "+".join(f"d{n}" for n in range(2, 150))),
    *("*".join(["d20"] * 12), f"1d20000{HUGE}", f"1d1000000 vs 1d1000000; {'1d999999;' * 2}"),
    "; ".join(f"1d{1_000_000 - n}" for n in range(6)),
    "+".join(["1d6!"] * 150),
    *("*".join(["d6"] * 60), "d300/d300/d300", "d1000*d1000+d1000*d1000", "1d(d1000*d1000)"),
    *("1d1000000ro1 vs 1d1000000ro2", "max(2d1000000,2d1000000)", "{900d99,900d99,900d99}kh2"),
    *("3000d{1,1,2,3}", "300d{1,1,2,3}dl9", "100d{0,1000000}", "20d{1,999,1000000}kh9"),
    *("10000d{1,1000}", "5d{0,1000000}!", "30d{-5,0,0,7}!", "9d{1,2,1000}!!kh3"),
)
OUTPUTS = {
    "chart": lambda found, _: (
        summary.histogram(found, 40),
        [*map(str, map(summary.figures, found))],
    ),
    "json": lambda found, budget: json.dumps(summary.report(found, budget)),
    "csv": summary.as_csv,
}


def ask(text):
    """In a process of its own, so that the peak memory is this question's."""
    budget, cells, slowest, start = Budget(), [], 0.0, time.process_time()
    allowed = budget.left
    try:
        found = notation.compare(text, budget, summary.MOST_COMPARED)
    except Error:
        found = []
    took = time.process_time() - start
    estimate = (allowed - budget.left) / STEPS_A_SECOND
    for name, write in OUTPUTS.items() if found else ():
        start = time.process_time()
        try:
            write(found, copy.copy(budget))
        except Error:
            name += " refused"
        cells.append(f"{name} {time.process_time() - start:.2f}")
        slowest = max(slowest, time.process_time() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    held = took + slowest <= (MOST_SECONDS if found else MOST_SECONDS_TO_REFUSE)
    held &= megabytes <= MOST_MEGABYTES
    line = f"{text[:26]:27}{took:5.2f} s (estimate {estimate:.2f}){megabytes:5.0f} MB  "
    print(line + (", ".join(cells) or "refused") + ("" if held else "   MISSED"), flush=True)
    return held


if __name__ == "__main__":
    with multiprocessing.Pool(1, maxtasksperchild=1) as pool:
        sys.exit(int(not all(pool.map(ask, sys.argv[1:] or QUESTIONS, chunksize=1))))
