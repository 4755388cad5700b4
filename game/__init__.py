"""Wildgrid: a turn-based living world on a grid."""
