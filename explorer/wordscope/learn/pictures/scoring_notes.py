"""What is said of each way of scoring, and of their three losses."""

from wordscope.learn.lesson.lesson import OBJECTIVES, Lesson
from wordscope.learn.pictures.arithmetic import WorkedStep
from wordscope.learn.pictures.formula import Result
from wordscope.learn.pictures.note import Note
from wordscope.learn.pictures.numbers import number, quoted
from wordscope.learn.pictures.scoring import OBJECTIVE_NAMES
from wordscope.learn.pictures.step_notes import blind_loss, loss_formula
from wordscope.training.settings import HIERARCHICAL_SOFTMAX, NEGATIVE_SAMPLING, SOFTMAX


def scoring_note(lesson: Lesson) -> Note:
    objective, worked = lesson.settings.objective, WorkedStep.of(lesson)
    target = quoted([lesson.words[worked.step.target]])
    text, aside = {
        SOFTMAX: (
            f"To know the probability of {target}, softmax must score every word and share 1 among them. "
            "That is exact, but every step reads and changes the whole of W′.",
            "Three models learn side by side. Their losses cannot be compared: click one to see why.",
        ),
        NEGATIVE_SAMPLING: (
            f"Ask an easier question: can {target} be told from a few words drawn at random? Only those "
            "rows are scored, so the cost stays the same however many words there are.",
            "Words are drawn by their count to the power 0.75, which gives rare words more of a chance.",
        ),
        HIERARCHICAL_SOFTMAX: (
            f"Make the words the leaves of a tree, and find {target} by a few choices between up and down. "
            "Each node has a row of W′, and only the nodes on the way are scored.",
            "In a Huffman tree the common words are nearest the root. The leaves’ probabilities still sum "
            "to 1.",
        ),
    }[objective]
    return Note(
        OBJECTIVE_NAMES[objective],
        f"Way {OBJECTIVES.index(objective) + 1} of 3",
        text,
        loss_formula(worked),
        aside,
    )


def losses_note(lesson: Lesson) -> Note:
    softmax, negatives, tree = (Result(number(blind_loss(lesson.step(each)))) for each in OBJECTIVES)
    return Note(
        "Three losses",
        "The lowest need not mean the best vectors",
        "The three losses cannot be compared. Each comes from its own model and its own question: one choice "
        "among all words, a few random yes-or-no tests, or the turns of one path.",
        (
            "A blind guess loses  ",
            softmax,
            "  by softmax,  ",
            negatives,
            "  by negatives,  ",
            tree,
            "  by the tree",
        ),
        "Watch each fall from its own start. More negatives alone would raise the second.",
    )
