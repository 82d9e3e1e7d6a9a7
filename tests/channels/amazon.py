"""Amazon, as the tests need it: a test authority, and requests built by Amazon's own SDK."""

import base64
import json
import uuid
from datetime import datetime
from enum import Enum

import trustme
from ask_sdk_model import Application, Context, Intent, IntentRequest, RequestEnvelope, Slot, User
from ask_sdk_model.interfaces.system import SystemState
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, load_pem_private_key

from tact.assistant import clock

SKILL = "amzn1.ask.skill.00000000-0000-0000-0000-000000000000"
ROOT = trustme.CA()
PUBLISHED = {}  # chains by address


class Signer:
    def __init__(self, name="echo-api.amazon.com", root=ROOT, **validity):
        issuer = root.create_child_ca()
        issued = issuer.issue_cert(name, key_type=trustme.KeyType.RSA, **validity)
        self.key = load_pem_private_key(issued.private_key_pem.bytes(), None)
        self.address = f"https://s3.amazonaws.com/echo.api/{uuid.uuid4()}.pem"
        PUBLISHED[self.address] = _as_public_authorities_issue(issued, issuer) + issuer.cert_pem.bytes()

    def headers(self, body):
        signature = base64.b64encode(self.key.sign(body, PKCS1v15(), SHA256())).decode()
        return {"Signature-256": signature, "SignatureCertChainUrl": self.address}


def _as_public_authorities_issue(issued, issuer):
    """trustme marks the name as critical, which the rules for public certificates forbid."""
    old = x509.load_pem_x509_certificate(issued.cert_chain_pems[0].bytes())
    dates = old.not_valid_before_utc.replace(tzinfo=None), old.not_valid_after_utc.replace(tzinfo=None)
    new = x509.CertificateBuilder(old.issuer, old.subject, old.public_key(), old.serial_number, *dates)
    for extension in old.extensions:
        new = new.add_extension(extension.value, critical=isinstance(extension.value, x509.KeyUsage))
    return new.sign(load_pem_private_key(issuer.private_key_pem.bytes(), None), SHA256()).public_bytes(Encoding.PEM)


def intent(name, **slots):
    return IntentRequest(intent=Intent(name, {slot: Slot(slot, value) for slot, value in slots.items()}))


def body_of(request, user, skill=SKILL, at=None):
    request.request_id, request.locale = f"amzn1.echo-api.request.{uuid.uuid4()}", "en-US"
    request.timestamp = at or clock.now()
    context = Context(system=SystemState(Application(skill), User(f"amzn1.ask.account.{user}")))
    return json.dumps(RequestEnvelope("1.0", context=context, request=request), default=_on_the_wire).encode()


def _on_the_wire(value):
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%dT%H:%M:%SZ}"
    if isinstance(value, Enum):
        return value.value
    return {sent: held for name, sent in value.attribute_map.items() if (held := getattr(value, name)) is not None}
