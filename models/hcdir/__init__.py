"""HCDIR: which insurance suits a customer who holds none?"""
