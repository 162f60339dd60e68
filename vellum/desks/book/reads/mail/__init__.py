"""Understanding what a reader wrote in an email or a message."""
