import sys

from game import children
from game.cli.main import main

if __name__ == "__main__":
    if sys.argv[1:] == [children.BUNDLE_FLAG]:  # A bundle has no other Python to start.
        children.serve()
    sys.exit(main())
