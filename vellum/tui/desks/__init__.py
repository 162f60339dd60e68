"""What each desk adds to the app: a module of its name, with `SCREENS`. See `screens.py`."""
