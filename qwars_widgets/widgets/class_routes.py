"""What each address of a class opens. No address says who is a teacher: the database does."""

from markupsafe import Markup

from ..engine.errors import QwarsError
from ..store import classes
from .class_entrance import Entrance
from .class_student import StudentView
from .class_teacher import TeacherView
from .visit import Opened, Query, Visit
from .watching import reading


def open_view(query: Query, visit: Visit) -> Opened:
    if not visit.learner.known:
        return Markup(), query
    person = visit.learner.progress.student
    if not person:
        raise QwarsError("A class has to recognise this browser, and its token can't be used.")
    if "class" not in query:
        teaching = query.get("role") == "teacher"
        role = {"role": "teacher"} if teaching else {}
        return Entrance(person, visit.go, teaching=teaching), {"view": "class", **role}
    try:
        with reading() as connection:
            found = classes.find(connection, person, query["class"])
    except QwarsError as refusal:
        return Entrance(person, visit.go, refusal=str(refusal), typed=query["class"]), query
    view = TeacherView if found.teaching else StudentView
    return view(found, person), {"class": found.code}
