"""Refusals. Each message is written for a player."""


class RuleError(Exception):
    pass


class BadSetup(RuleError):
    pass


class IllegalMove(RuleError):
    pass


class UnreadableMove(RuleError):
    pass
