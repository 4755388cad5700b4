import argparse

from tools.ladder import islands, runs

parser = argparse.ArgumentParser(prog="python -m tools.ladder", description="Measures the Voyage, a table at a time.")
tables = parser.add_subparsers(required=True)
islands.add_to(tables.add_parser("islands", help=islands.__doc__))
runs.add_to(tables.add_parser("runs", help=runs.__doc__))
options = parser.parse_args()
options.report(options)
