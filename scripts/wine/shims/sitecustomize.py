"""Loaded by the Windows Python as it starts. It fills a gap in Wine 8, and none in netcards."""

from importlib.util import find_spec

if find_spec("trio"):
    from trio._core import _io_windows

    # As it starts, trio looks for layered socket providers with a request that Wine does not know.
    def _base_socket(socket, which=None, ask=_io_windows._get_underlying_socket):
        return ask(socket)

    _io_windows._get_underlying_socket = _base_socket
