"""Experiments on offers. Customers are enrolled by `offers`; here they are started, stopped and read."""
