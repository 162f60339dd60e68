"""How the prose sounds: its measures, its baseline, and the lists that the author keeps."""
