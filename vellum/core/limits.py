"""The sizes past which input is refused. docs/commands.md states them for users."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 32 * MEGABYTE
FRONTMATTER_BYTES = 256 * 1024
FRONTMATTER_DEPTH = 32
JSON_DEPTH = 64
PROJECT_FILES = 50_000
REPLY_BYTES = 2 * MEGABYTE
