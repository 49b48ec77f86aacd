"""The messages that `hearts-lobby` prints when it cannot listen on its port, or use its files."""

from lobby.net.listening import CannotListen, ListenFailure
from netcards.io.disk import StorageError, StorageFailure

_LISTEN_MESSAGES = {
    ListenFailure.PORT_BUSY: "Port {port} is in use: free it, or choose another --port.",
    ListenFailure.PORT_PRIVILEGED: "You may not listen on port {port}: choose a --port above 1023.",
    ListenFailure.PORT_RESERVED: (
        "The system has reserved port {port} (on Windows, usually for Hyper-V or WSL):"
        " choose another --port, or 0 for any."
    ),
    ListenFailure.NOT_THIS_MACHINE: "{host!r} is not an address of this machine: check --bind.",
}
# `{other}` is what the user can choose instead, such as "another folder".
_STORAGE_MESSAGES = {
    StorageFailure.FULL: "The disk that holds {path} is full: free some space and try again.",
    StorageFailure.FORBIDDEN: "{path} is read-only or not yours: allow writing, or choose {other}.",
    StorageFailure.MISSING: "{path} does not exist: choose {other}.",
    StorageFailure.IN_THE_WAY: "{path} is the wrong kind of file or folder: choose {other}.",
    StorageFailure.DAMAGED: (
        "{path} is damaged and was left as it is: restore it, or move it away."
    ),
    StorageFailure.NEWER: "{path} is from a newer version and was left as it is: update netcards.",
    StorageFailure.IN_USE: "Another lobby is using {path}: stop it, or choose {other}.",
    StorageFailure.FAILED: "Cannot read or write {path}: check that its disk has space and works.",
}


def describe_listen_error(error: CannotListen) -> str:
    return _LISTEN_MESSAGES[error.failure].format(**error.address._asdict())


def describe_data_error(error: StorageError) -> str:
    return _STORAGE_MESSAGES[error.failure].format(path=error.path, other="another --data")


def describe_backup_error(error: StorageError) -> str:
    return _STORAGE_MESSAGES[error.failure].format(path=error.path, other="another folder")
