"""What travels between a turn and the worker, as MessagePack. A call is a list of asks, answered in order."""

import msgspec
from msgspec import Raw, Struct

ROUTE = "/inference"
MEDIA_TYPE = "application/msgpack"


class Ask(Struct, array_like=True):
    model: str
    request: Raw  # left encoded, so that a malformed one fails alone
    version: str | None = None  # None: the one that serves


class Answer(Struct, array_like=True, tag=0):
    version: str
    result: Raw


class Fault(Struct, array_like=True, tag=1):
    reason: str
    loading: bool = False  # the version will soon be able to answer


encode = msgspec.msgpack.encode
decode_call = msgspec.msgpack.Decoder(list[Ask]).decode
decode_reply = msgspec.msgpack.Decoder(list[Answer | Fault]).decode
