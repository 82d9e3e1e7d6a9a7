"""The demo shop: an invented catalogue and simulated customers. Turns import this, so it loads nothing heavy."""

from tact.assistant.demo.mark import is_demo
from tact.assistant.demo.named import DEFAULT_CUSTOMER, NAMED_CUSTOMERS, NamedCustomer

__all__ = ["DEFAULT_CUSTOMER", "NAMED_CUSTOMERS", "NamedCustomer", "is_demo"]
