"""The canvas: the whole board as one HTML page that needs nothing else."""
