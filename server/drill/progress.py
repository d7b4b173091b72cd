"""All that a drill knows of a student. It is one value in the seat's row, read with the question in hand."""

from collections.abc import Iterator

import sqlalchemy as sql
from fsrs import Rating
from msgspec import Struct, msgpack
from msgspec.structs import replace

from paribus.server.activities import Activity, post_score
from paribus.server.drill.memory import Memories, Memory
from paribus.server.drill.task import Task
from paribus.server.site import Score, Site
from paribus.server.tables import seats


class Progress(Struct, frozen=True, array_like=True):
    memories: Memories = {}
    met: dict[str, tuple[int, ...]] = {}  # by exercise, the variants of the questions that are finished
    solved: int = 0

    def after(self, task: Task, now: float) -> "Progress":
        """With all that a finished question teaches us."""
        lessons = {(one.kind, one.name): one for one in _lessons(task, self.memories, now)}
        exercise = task.variant.exercise
        met = {exercise: (*self.met.get(exercise, ()), task.stocked.id)}
        return Progress(self.memories | lessons, self.met | met, self.solved + task.solved)


_DECODER = msgpack.Decoder(Progress)


def progress_in(packed: bytes | None) -> Progress:
    return _DECODER.decode(packed) if packed else Progress()


def class_progress(db: sql.Connection, drill: Activity) -> Iterator[tuple[str, Progress]]:
    """That of each student who has any."""
    query = sql.select(seats.c.student, seats.c.progress).where(seats.c.activity == drill.id)
    for student, packed in db.execute(query.where(seats.c.progress.is_not(None))).all():
        yield student, progress_in(packed)


def score_drill(site: Site, db: sql.Connection, drill: Activity, student: str, progress: Progress) -> None:
    if drill.points and progress.solved:
        post_score(site, db, Score(drill.id, student, min(progress.solved, drill.points), drill.points, 0))


def _lessons(task: Task, memories: Memories, now: float) -> Iterator[Memory]:
    """A misconception is missed when it shows, and passed by solving a question that could reveal it."""
    exercise, skill = task.variant.exercise, task.variant.skill
    for name, message in task.misconceptions.items():
        memory = memories.get(("misconception", name), Memory("misconception", name, exercise))
        yield replace(memory, exercise=exercise, message=message).reviewed(Rating.Again, now)
    if rating := task.rating:
        yield memories.get(("skill", skill), Memory("skill", skill, exercise)).reviewed(rating, now)
        for name in task.stocked.misconceptions if task.solved else ():
            if avoided := memories.get(("misconception", name)):
                yield avoided.reviewed(rating, now)
