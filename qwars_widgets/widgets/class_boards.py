"""A wrong answer on its board, drawn from what was stored with it."""

from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from ..drawing.scene import Scene
from ..drawing.svg import scene_svg
from ..engine.errors import QwarsError, counted, listed
from ..engine.faults import read_fault
from ..engine.notation import read_placement
from ..engine.pauli import Term, read_pauli
from ..exercises.duel import Duel
from ..exercises.exercise import Attempt, Exercise
from ..exercises.files import read_exercise
from ..exercises.pattern import Pattern
from ..exercises.prediction import Prediction
from ..exercises.scenes import duel_scene, fault_scene, pattern_scene, prediction_scene
from ..exercises.survive import Survive
from ..formats.toml.document import Document
from ..markup.tags import art, tag
from ..store.class_work import WrongAnswer


def wrong_answer_card(wrong: WrongAnswer) -> Markup:
    picture, words = _drawn(wrong.question, wrong.answer, wrong.replies)
    caption = tag("figcaption", tag("b", counted(wrong.students, "student")), tag("span", words))
    return tag("figure.card", picture, caption)


@lru_cache(maxsize=64)
def _drawn(
    question: str, answer: tuple[str, ...], replies: tuple[str, ...]
) -> tuple[Markup | None, str]:
    words = ", ".join(answer) + (f"; Right replied {listed(replies)}" if replies else "")
    if not question:
        return None, words
    try:
        exercise = read_exercise(Document("question.toml", question.encode()))
        picture = art(scene_svg(_scene(exercise, answer, replies)))
    except QwarsError:
        # Another version of Quantum Wars may have stored it. The words still say what it was.
        return None, words
    goal = exercise.goal
    if isinstance(goal, Prediction) and (labels := goal.labels(exercise.terrain)):
        chosen = [label for label, bit in zip(labels, answer[0], strict=False) if bit == "1"]
        words += f" ({listed(chosen) if chosen else 'none'})"
    return tag("div.picture", picture), words


def _scene(exercise: Exercise, answer: tuple[str, ...], replies: tuple[str, ...]) -> Scene:
    """It shows where the wrong answer leads, but never the right one, since it is projected."""
    goal, circuit = exercise.goal, exercise.terrain
    if isinstance(goal, Prediction):
        if goal.labels(circuit):
            return prediction_scene(goal, circuit, Term(1.0, "I" * circuit.wires))
        scene = prediction_scene(goal, circuit, read_pauli(answer[0], circuit.wires))
        return replace(scene, forecast=goal.ask == "in", ledger=False)
    if isinstance(goal, Survive):
        attempt = Attempt.at(exercise)
        for move in answer:
            attempt = goal.play(attempt, move)
        failure = goal.failure(attempt.circuit)
        scene = fault_scene(attempt.circuit, failure.fault if failure else None)
    elif isinstance(goal, Pattern):
        circuit = circuit.place(*map(read_placement, answer))
        met = list(goal.met(circuit))
        scene = pattern_scene(goal, circuit, 0 if all(met) else met.index(False))
    elif isinstance(goal, Duel):
        scene = duel_scene(goal, circuit.place(*map(read_placement, (*answer, *replies))))
    else:
        scene = fault_scene(circuit, read_fault(answer[0], circuit))
    return replace(scene, forecast=True)
