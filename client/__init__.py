"""hearts-client: the screens, and the modes for scripts and plain terminals. All internal."""
