"""The prompt under the log of `hearts-lobby`, and its commands."""
