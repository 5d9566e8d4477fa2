"""A game in a channel: who sits where, whom it waits for, and which messages it owes.

This is plain synchronous code over the engine. It knows nothing of Discord or SQL.
"""
