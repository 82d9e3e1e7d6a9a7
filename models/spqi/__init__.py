"""SPQI: will someone who asks about a product buy from its category within 28 days?"""
