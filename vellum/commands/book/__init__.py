"""The book's commands. They have first words of their own, which `commands.index` lists."""
