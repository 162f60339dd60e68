"""What a repository and its owner already have. Read-only and offline."""
