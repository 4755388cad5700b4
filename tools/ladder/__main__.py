import argparse

from tools.ladder import runs

parser = argparse.ArgumentParser(prog="python -m tools.ladder", description="Measures the Voyage, a table at a time.")
tables = parser.add_subparsers(required=True)
runs.add_to(tables.add_parser("runs", help=runs.__doc__))
options = parser.parse_args()
options.report(options)
