"""Geometry for checking the cards, kept apart from the rules that it vouches for."""


def rotations(cells):
    """The four turns of some (column, row, label) cells, each moved to the top left."""
    for _ in range(4):
        turned = [(-row, column, label) for column, row, label in cells]
        left = min(column for column, _, _ in turned)
        top = min(row for _, row, _ in turned)
        cells = tuple(sorted((column - left, row - top, label) for column, row, label in turned))
        yield cells
