"""The Huffman tree, with one word's path lit."""

import math
from typing import Final

from PySide6.QtCore import QPointF, QRectF

from wordscope.figures.fonts import REGULAR, SEMIBOLD
from wordscope.learn.lesson.lesson import Lesson
from wordscope.learn.pictures.number_tables import Rows
from wordscope.learn.pictures.numbers import number
from wordscope.learn.pictures.picture import Picture, Working
from wordscope.learn.pictures.sheet import CENTRE, Sheet
from wordscope.training.huffman import HuffmanTree
from wordscope.training.reference_step import Step
from wordscope.training.settings import HIERARCHICAL_SOFTMAX

# A node or a leaf is known by the turns that lead to it from the root.
Turns = tuple[int, ...]
_NODE_RADIUS: Final = 7.5


def turns_of(tree: HuffmanTree) -> list[Turns]:
    return [tuple(tree.path(word)[1].tolist()) for word in range(len(tree.path_lengths))]


def node_rows(tree: HuffmanTree) -> dict[Turns, int]:
    """The row of W' that belongs to each inner node."""
    return {
        path[:depth]: int(row)
        for word, path in enumerate(turns_of(tree))
        for depth, row in enumerate(tree.path(word)[0])
    }


def leaf_order(tree: HuffmanTree) -> list[int]:
    """The words from top to bottom: turn 1 goes up, and turn 0 down."""
    turns = turns_of(tree)
    return sorted(range(len(turns)), key=turns.__getitem__, reverse=True)


def turn_chances(step: Step) -> list[float]:
    """The probability of the turn that the path really takes, at each of its nodes."""
    return [
        float(chance if turn else 1 - chance)
        for chance, turn in zip(step.probabilities, step.labels, strict=True)
    ]


def leaf_chance(lesson: Lesson, word: int) -> float:
    return math.exp(-lesson.step(HIERARCHICAL_SOFTMAX, target=word).loss)


def leaf_working(lesson: Lesson, word: int) -> Working:
    turns = turn_chances(lesson.step(HIERARCHICAL_SOFTMAX, target=word))
    product = " × ".join(number(chance, 3) for chance in turns)
    return Working(f"p({lesson.words[word]}) = {product} = {number(leaf_chance(lesson, word), 3)}")


def draw_tree(sheet: Sheet, rows: Rows, left: float, right: float, tree: HuffmanTree, step: Step) -> None:
    theme, turns = sheet.theme, turns_of(tree)
    leaves = {turns[word]: rows.point(place, right) for place, word in enumerate(leaf_order(tree))}
    level = (right - left - 8) / max(map(len, turns))
    points = dict(leaves)
    for node in sorted({path[:depth] for path in turns for depth in range(len(path))}, key=len, reverse=True):
        points[node] = QPointF(
            left + 8 + len(node) * level, (points[(*node, 0)].y() + points[(*node, 1)].y()) / 2
        )

    def draw_branch(to: Turns, colour: str, width: float) -> None:
        start, end = points[to[:-1]], points[to]
        sheet.line(start, QPointF(start.x(), end.y()), end, colour=colour, width=width)

    for node in points.keys() - {()}:
        draw_branch(node, theme.border, 1.2)
    path = turns[step.target]
    for depth in range(len(path)):
        draw_branch(path[: depth + 1], theme.accent, 2)
    for node, row in node_rows(tree).items():
        if node != path[: len(node)]:
            _draw_node(sheet, points[node], row, lit=False, radius=min(_NODE_RADIUS, rows.height / 2))
    for depth, (row, chance) in enumerate(zip(step.scored.tolist(), turn_chances(step), strict=True)):
        start, end = points[path[:depth]], points[path[: depth + 1]]
        sheet.spot(("node", depth, 0), _draw_node(sheet, start, row, lit=True), str(row + 1))
        width = min(32.0, level - 16)
        tag = QRectF(start.x() + (level - width) / 2, end.y() - 6.5, width, 13)
        sheet.box(tag, theme.selection, theme.accent, radius=4)
        sheet.text(tag, number(chance), 10, theme.accent, SEMIBOLD, CENTRE, ("turn", depth, 0))


def tree_picture(lesson: Lesson, *, with_path: bool = True) -> Picture:
    """Upright, for a wide and low card. It stands wherever the rows of W' are named as nodes."""
    tree, target = lesson.tree, lesson.step(HIERARCHICAL_SOFTMAX).target
    turns, order, nodes = turns_of(tree), leaf_order(tree), node_rows(tree)
    path, depth = turns[target] if with_path else (), max(map(len, turns))

    def draw(sheet: Sheet) -> None:
        theme, pitch = sheet.theme, (sheet.width - 8) / len(order)
        level = min(40.0, (sheet.height - 34) / depth)
        points = {
            turns[word]: QPointF(4 + (place + 0.5) * pitch, 12 + len(turns[word]) * level)
            for place, word in enumerate(order)
        }
        for node in sorted(nodes, key=len, reverse=True):
            points[node] = QPointF(
                (points[(*node, 0)].x() + points[(*node, 1)].x()) / 2, 12 + len(node) * level
            )
        for node in sorted(points.keys() - {()}, key=lambda each: each == path[: len(each)]):
            start, end = points[node[:-1]], points[node]
            colour, width = (theme.accent, 2.0) if node == path[: len(node)] else (theme.border, 1.2)
            sheet.line(start, QPointF(end.x(), start.y()), end, colour=colour, width=width)
        for node, row in nodes.items():
            _draw_node(sheet, points[node], row, lit=with_path and node == path[: len(node)])
        for word in order:
            leaf = points[turns[word]]
            ink, weight = (theme.accent, SEMIBOLD) if turns[word] == path else (theme.secondary, REGULAR)
            name = QRectF(leaf.x() - pitch / 2 + 1, leaf.y() + 1, pitch - 2, 15)
            sheet.text(name, lesson.words[word], 11, ink, weight, CENTRE)

    way = ", ".join(str(nodes[turns[target][:at]] + 1) for at in range(len(turns[target])))
    description = f"The tree. The way to {lesson.words[target]} passes these nodes: {way}"
    return Picture(description, max(400, 38 * len(order)), 34 + 17 * max(depth, 4), draw)


def _draw_node(sheet: Sheet, centre: QPointF, row: int, *, lit: bool, radius: float = _NODE_RADIUS) -> QRectF:
    theme = sheet.theme
    disc = sheet.dot(centre, radius, theme.accent if lit else theme.canvas, None if lit else theme.hint)
    ink = theme.on_accent if lit else theme.secondary
    sheet.text(disc, str(row + 1), 10 if row < 9 else 9, ink, SEMIBOLD, CENTRE)
    return disc
