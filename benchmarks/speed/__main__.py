"""Excerpta's speed and memory beside its peers'.

    python benchmarks/speed data/                     everything
    python benchmarks/speed data/ --parts cold index  only these; the other figures are kept

The first run builds the peers' environment, the inputs, a model and two indexes in the work folder.
It needs Linux or macOS, and a machine that is doing nothing else.
"""

import argparse
import json
import sys
from pathlib import Path

import report
from bench import Bench
from parts import PARTS


def main() -> None:
    parser = argparse.ArgumentParser(
        "python benchmarks/speed",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("data", type=Path, help="holds earthquakes/, news/ and tdqfs/")
    add("--parts", nargs="*", choices=list(PARTS), default=list(PARTS), help="none: only prepare")
    add("--work", type=Path, default=Path(".benchmarks"), help="default: .benchmarks")
    add("--plot", type=Path, help="default: speed.svg in the work folder")
    add("--scale", type=float, default=1.0, help="shrink every input, to try the harness")
    add(
        "--peer-step", type=int, default=1, metavar="N", help="the peer's rate on every Nth article"
    )
    arguments = parser.parse_args()

    bench = Bench(arguments.data, arguments.work, arguments.scale, arguments.peer_step)
    bench.prepare()
    saved = bench.inputs / "results.json"
    results = json.loads(saved.read_text()) if saved.exists() else {}
    for name in arguments.parts:
        print(f"Measuring {name}", file=sys.stderr)
        results[name] = [row.to_dict() for row in PARTS[name](bench)]
        saved.write_text(json.dumps(results, indent=1))
    rows = [report.Row.from_dict(row) for name in PARTS for row in results.get(name, ())]
    print(report.tables(rows))
    (arguments.plot or bench.inputs / "speed.svg").write_text(report.plot(rows), encoding="utf-8")


main()
