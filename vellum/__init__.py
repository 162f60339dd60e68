"""The gatekeeper for writing kept in plain files.

The `vellum` command is the public interface. Every module in this package is internal.
"""

__version__ = "0.1.0"
