"""The way in for every channel: who is this, is it a retry, and is it their turn?"""
