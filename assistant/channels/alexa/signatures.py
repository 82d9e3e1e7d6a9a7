"""Whether Amazon signed a request."""

import base64
import posixpath
import re
import warnings
from functools import cache
from pathlib import Path

import aiohttp
import certifi
from cryptography import x509
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.x509.verification import PolicyBuilder, Store, VerificationError

from tact.assistant import clock
from tact.assistant.errors import TactError, UnavailableError
from tact.assistant.shop import Shop

SIGNER = x509.DNSName("echo-api.amazon.com")
MAX_CHAIN_BYTES = 64 * 1024
DOWNLOAD = aiohttp.ClientTimeout(total=3)
# Plain characters only, so that no parser further on can read another host or path into it.
_ADDRESS = re.compile(r"(?i:https://s3\.amazonaws\.com)(?::443)?(/[\w./-]{1,200})", re.ASCII)


class Signatures:
    def __init__(self, _: Shop) -> None:
        # Only chains that proved to be Amazon's are kept, so a stranger cannot fill this.
        self._chains: dict[str, list[x509.Certificate]] = {}

    async def verify(self, body: bytes, signature: str, chain_url: str) -> None:
        address = amazon_address(chain_url)
        chain = self._chains.pop(address, None) or _parsed(await download(address))
        key = _signing_key(chain)
        self._chains[address] = chain
        try:
            key.verify(base64.b64decode(signature, validate=True), body, padding.PKCS1v15(), SHA256())
        except (InvalidSignature, ValueError) as error:
            raise TactError("Signature-256 is not Amazon's signature of this body.") from error


def amazon_address(url: str) -> str:
    """The address in its normal form, which is the one to fetch, if Amazon's rule allows it."""
    found = _ADDRESS.fullmatch(url)
    if not found or not (path := posixpath.normpath(found[1])).startswith("/echo.api/"):
        raise TactError("SignatureCertChainUrl must be under https://s3.amazonaws.com/echo.api/.")
    return f"https://s3.amazonaws.com{path}"


async def download(address: str) -> bytes:
    chain = b""
    try:
        async with aiohttp.request("GET", address, allow_redirects=False, timeout=DOWNLOAD) as response:
            async for piece in response.content.iter_any():
                if len(chain := chain + piece) > MAX_CHAIN_BYTES:
                    break
    except (aiohttp.ClientError, TimeoutError) as error:
        raise UnavailableError("Amazon's certificate could not be fetched.") from error
    if response.status != 200 or len(chain) > MAX_CHAIN_BYTES:
        raise TactError("There is no certificate at SignatureCertChainUrl.")
    return chain


@cache
def trusted_roots() -> Store:
    with warnings.catch_warnings(action="ignore"):  # a few old roots have a serial number of zero
        return Store(x509.load_pem_x509_certificates(Path(certifi.where()).read_bytes()))


def _parsed(pem: bytes) -> list[x509.Certificate]:
    try:
        return x509.load_pem_x509_certificates(pem)
    except ValueError as error:
        raise TactError("There is no certificate at SignatureCertChainUrl.") from error


def _signing_key(chain: list[x509.Certificate]) -> rsa.RSAPublicKey:
    """Checked on every request, since a certificate that was kept runs out."""
    verifier = PolicyBuilder().store(trusted_roots()).time(clock.now()).build_server_verifier(SIGNER)
    try:
        verifier.verify(chain[0], chain[1:])
    except VerificationError as error:
        raise TactError(f"The certificate is not a trusted and current one for {SIGNER.value}.") from error
    if not isinstance(key := chain[0].public_key(), rsa.RSAPublicKey):
        raise TactError("The certificate holds no RSA key.")
    return key
