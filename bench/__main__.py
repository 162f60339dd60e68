"""`python -m bench [AREA...]`. Each module in bench/areas/ has `rows(scratch, runs)`."""

import argparse
import os
import tempfile
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from bench import areas


def main() -> None:
    known = [module.name for module in iter_modules(areas.__path__)]
    parser = argparse.ArgumentParser(prog="python -m bench")
    parser.add_argument("areas", nargs="*", help=f"any of: {', '.join(known)} (default: all)")
    parser.add_argument("--runs", type=int, default=15, help="measurements of each job")
    args = parser.parse_args()
    print("| job | ratio | target | time | peak memory | |\n|---|---|---|---|---|---|")
    for area in args.areas or known:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["VELLUM_CONFIG"] = os.path.join(scratch, "settings.toml")
            for row in import_module(f"bench.areas.{area}").rows(Path(scratch), args.runs):
                limits = [f"{row.target:.3g}×"] if row.target else []
                limits += [f"{row.memory_target:.0f} MB"] if row.memory_target else []
                print(
                    f"| {row.job} | {row.ratio:.3g}× {row.baseline} | {', '.join(limits)} "
                    f"| {row.cost.seconds * 1000:,.0f} ms | {row.cost.megabytes:.0f} MB "
                    f"| {'' if not limits else 'met' if row.met else 'missed'} |",
                    flush=True,
                )


main()
