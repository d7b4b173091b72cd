"""A sample midterm from roster to marks, to show what Paribus makes."""

from dataclasses import dataclass
from pathlib import Path

from paribus.course.build import build
from paribus.course.folder import instructor_folder
from paribus.course.grade import grade
from paribus.course.marking.marks import read_marks
from paribus.course.pretend import as_if_miskeyed, pretend_answers, with_copier
from paribus.course.record.database import open_record
from paribus.course.record.papers import part_kinds
from paribus.course.report import report
from paribus.course.results.feedback import feedback_page
from paribus.generator.spreadsheet import write_table

ROSTER = Path(__file__).with_name("sample-roster.csv")
SEED = "demo"
COPIER, SOURCE = "s017", "s016"


@dataclass(frozen=True, repr=False)
class Demo:
    students: int
    miskeyed: str  # the part that the class answers as if its key were wrong
    headlines: list[str]
    to_open: dict[str, Path]

    def __repr__(self) -> str:
        width = max(map(len, self.to_open))
        return "\n".join(
            [
                f"Built a midterm for each of {self.students} students, and graded their simulated answers.",
                f"They hold misconceptions, answer {self.miskeyed} as if its key were wrong, and one copies.",
                "\nWhat the report found:",
                *(f"  {line}" for line in self.headlines),
                "\nOpen:",
                *(f"  {label:<{width}}  {path}" for label, path in self.to_open.items()),
                "\nFor your own class: paribus build midterm --roster roster.csv --out my-midterm",
            ]
        )


def demo(folder: str | Path = "paribus-demo") -> Demo:
    folder = Path(folder)
    build("midterm", folder, roster=ROSTER, seed=SEED)
    instructor = instructor_folder(folder)
    responses = instructor / "responses.csv"
    with open_record(folder, write=False) as record:
        miskeyed = next(part for part, kinds in part_kinds(record).items() if kinds == {"number"})
        answers = as_if_miskeyed(record, list(pretend_answers(record, SEED)), miskeyed)
    write_table(responses, ("student", "part", "answer"), with_copier(answers, COPIER, SOURCE))
    grade(folder, responses)
    reported = report(folder)
    with open_record(folder, write=False) as record:
        mistakes = {
            result.student.id: {
                mark.verdict.misconception for mark in result.marks if mark.verdict.misconception
            }
            for result in read_marks(record)
        }
    feedback = feedback_page(folder, max(mistakes, key=lambda student: len(mistakes[student])))
    to_open = {
        "the class report": reported.path,
        "one student's exam": folder / "students" / feedback.name,
        "that student's feedback": feedback,
        "the class's answers": responses,
        "the grades": instructor / "grades.csv",
    }
    return Demo(len(mistakes), miskeyed, reported.headlines, to_open)
