"""`wildgrid mod`: a module for each of its actions, whose `run` takes the options and returns the status."""
