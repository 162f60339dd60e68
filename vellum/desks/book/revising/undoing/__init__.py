"""Takes back a change, and keeps what has been typed since."""
