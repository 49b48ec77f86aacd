"""Ways to use the client a line at a time, with no full-screen terminal."""
