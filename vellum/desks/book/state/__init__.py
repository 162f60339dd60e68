"""The generated files that tell an agent where the story stands."""
