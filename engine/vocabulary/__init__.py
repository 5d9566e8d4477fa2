"""The words that cards are written in. Each word is data, and writes its own rules text.

There are three kinds: effects happen now (`instant`, `compound`), triggers happen when something
else does (`compound`), and rules hold while their card is in play (`continuous`).
"""
