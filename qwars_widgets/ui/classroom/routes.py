"""What each address of a class opens. No address says who is a teacher: the database does."""

from ...classroom.classes import find_class
from ...engine.errors import QwarsError
from ..core.screen import Query
from ..core.visit import View, Visit
from .entrance import Entrance
from .student_screen import StudentScreen
from .teacher_screen import TeacherScreen


def open_view(query: Query, visit: Visit) -> View:
    shared, learner = visit.host.shared, visit.host.learner
    if not learner.known:
        return None
    person = learner.progress.student
    if not person:
        raise QwarsError("A class has to recognise this browser, and its token can't be used.")
    if "class" not in query:
        return Entrance(person, visit, teaching=query.get("role") == "teacher")
    try:
        with shared.reading() as rows:
            found = find_class(rows.classes, person, query["class"])
    except QwarsError as refusal:
        return Entrance(person, visit, refusal=str(refusal), typed=query["class"])
    if not found.teaching:
        return StudentScreen(found, person)
    # The entrance leaves the screen of a new class here, since only that one knows the secret.
    return visit.kept.pop(found.code, None) or TeacherScreen(found, person)
