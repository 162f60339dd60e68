"""The story bible: characters, promises, questions, knowledge and props."""
