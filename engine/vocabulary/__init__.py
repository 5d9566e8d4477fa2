"""The words that cards are written in. Each word is data, and writes its own rules text.

There are three kinds. Effects happen now (`instant`, `dice`, `sets`, `scenes`, `compound`), and
what each does is in `engine.effects`. Triggers happen when something else does (`compound`). Rules
hold while their card is in play (`continuous`).
"""
