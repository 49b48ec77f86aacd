"""Listening, admitting connections, and answering their messages."""
