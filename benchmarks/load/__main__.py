"""`python -m benchmarks.load rate | growth | delay | soak | data | greed`, from the top folder."""

import argparse
import gc
import json
import resource

import uvloop

from benchmarks.load import scenarios
from benchmarks.load.data import data
from benchmarks.load.greed import greed
from benchmarks.load.meter import Rows

DEFAULTS = {
    scenarios.rate: {"tables": 100, "moves": 50_000, "postgres": False, "states": False},
    scenarios.growth: {"tables": 100, "deals": 20_000, "moves": 40_000},
    scenarios.delay: {"players": 10_000, "seconds": 300.0},
    scenarios.soak: {"tables": 100, "pace": 0.4, "minutes": 15},
    data: {"matches": 100},
    greed: {"seconds": 3.0, "only": ""},
}


async def report(rows: Rows, as_json: bool) -> None:
    async for row in rows:
        plain = "  ".join(f"{name}={value}" for name, value in row.items())
        print(json.dumps(row) if as_json else plain, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load")
    commands = parser.add_subparsers(required=True)
    for scenario, defaults in DEFAULTS.items():
        command = commands.add_parser(scenario.__name__, help=scenario.__doc__)
        command.set_defaults(scenario=scenario)
        command.add_argument("--json", action="store_true", help="one JSON object a row")
        for name, value in defaults.items():
            if value is False:
                command.add_argument(f"--{name}", action="store_true")
            else:
                command.add_argument(f"--{name}", type=type(value), default=value, help=str(value))
    asked = vars(parser.parse_args())
    scenario, as_json = asked.pop("scenario"), asked.pop("json")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (65536 if most < 0 else most, most))
    gc.disable()  # A collection here would be counted as the server's delay.
    uvloop.run(report(scenario(**asked), as_json))


if __name__ == "__main__":
    main()
