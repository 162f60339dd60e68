"""Works out what a shell command would write, without running it."""
