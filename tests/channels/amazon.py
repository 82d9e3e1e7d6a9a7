"""Amazon, as the tests need it: a test authority, and requests built by Amazon's own SDK."""

import base64
import json
import uuid
from datetime import datetime
from enum import Enum

import trustme
from ask_sdk_model import Application, Context, Intent, IntentRequest, RequestEnvelope, Slot, User
from ask_sdk_model.interfaces.system import SystemState
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import load_pem_private_key

from tact.assistant import clock

SKILL = "amzn1.ask.skill.00000000-0000-0000-0000-000000000000"
ROOT = trustme.CA()
PUBLISHED = {}  # chains by address


class Signer:
    def __init__(self, name="echo-api.amazon.com", root=ROOT, **validity):
        certificate = root.create_child_ca().issue_cert(name, key_type=trustme.KeyType.RSA, **validity)
        self.key = load_pem_private_key(certificate.private_key_pem.bytes(), None)
        self.address = f"https://s3.amazonaws.com/echo.api/{uuid.uuid4()}.pem"
        PUBLISHED[self.address] = b"".join(pem.bytes() for pem in certificate.cert_chain_pems)

    def headers(self, body):
        signature = base64.b64encode(self.key.sign(body, PKCS1v15(), SHA256())).decode()
        return {"Signature-256": signature, "SignatureCertChainUrl": self.address}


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
