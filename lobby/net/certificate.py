"""The lobby's own TLS certificate. Clients pin it, so it is made once and kept."""

import datetime
import ssl
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from netcards.crypto.primitives import derive
from netcards.io import disk
from netcards.io.disk import StorageError, StorageFailure

_MAX_FILE_BYTES = 64 * 1024
_DAMAGED_FILE_ERRORS = (
    ValueError,
    TypeError,
    ssl.SSLError,
    InvalidSignature,
    UnsupportedAlgorithm,
    x509.InvalidVersion,
)


class Credentials(NamedTuple):
    context: ssl.SSLContext
    key: bytes
    """The hash of the certificate."""
    secret: bytes
    """Derived from the private key. The hosted bots' keys are derived from it in turn, so they can
    be recovered even if the database is lost."""


def load(path: Path) -> Credentials:
    """Read the private key and the certificate from this file, creating it if it is missing."""
    if not path.exists():
        disk.write(path, _new_pem())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    # No client resumes a TLS session, so issuing session tickets would be wasted work.
    context.num_tickets = 0
    pem = disk.read(path, _MAX_FILE_BYTES)
    try:
        certificate = x509.load_pem_x509_certificate(pem)
        private = serialization.load_pem_private_key(pem, None).private_bytes(
            serialization.Encoding.DER,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )
        # Clients pin the certificate's hash. Without this check of its signature, a damaged
        # certificate would silently look to them like a different lobby.
        certificate.verify_directly_issued_by(certificate)
        context.load_cert_chain(path)
    except _DAMAGED_FILE_ERRORS:
        raise StorageError(StorageFailure.DAMAGED, path) from None
    return Credentials(context, certificate.fingerprint(hashes.SHA256()), derive(private, "bots"))


def _new_pem() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "hearts-lobby")])
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime.datetime(2020, 1, 1),
        not_valid_after=datetime.datetime(9999, 12, 31),
    ).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + certificate.public_bytes(pem)
