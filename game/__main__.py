import sys

from game import children

if __name__ == "__main__":
    if sys.argv[1:] == [children.BUNDLE_FLAG]:  # A bundle has no other Python to start.
        children.serve()
    from game.cli.main import main  # Not sooner: NumPy reserves more memory than the drawing child is allowed.

    sys.exit(main())
