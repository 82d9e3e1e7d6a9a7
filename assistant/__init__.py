"""The application: everything between a shopper's message and the models."""
