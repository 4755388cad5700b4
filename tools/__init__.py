"""Scripts for working on Wildgrid. Run each from the top folder, as in `python -m tools.benchmark`."""
