"""A group's evening line by line: for `--plain`, `--json` and `--autoplay`."""
