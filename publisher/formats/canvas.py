"""A Canvas quiz in QTI 1.2, for Classic and New Quizzes: a pick-one group for each pool."""

from collections.abc import Iterator
from html import escape
from pathlib import Path

from paribus.generator.variant import Exam, Version
from paribus.publisher.lms.answers import numeral
from paribus.publisher.lms.canvas_item import canvas_html, canvas_item
from paribus.publisher.lms.guide import write_guide
from paribus.publisher.lms.package import XML, Package, identifier
from paribus.publisher.lms.page import tidy
from paribus.publisher.lms.pools import Exported, export_version
from paribus.publisher.lms.targets import CANVAS
from paribus.publisher.markup import to_html

_STEPS = (
    "Settings > Import Course Content > QTI .zip file. For New Quizzes, tick the box that offers them.",
    'In Files, set the imported folder to "Only available with link", so that it is not browsed.',
    "Open the quiz, choose when students may see the answers, and publish it.",
    "Afterwards: Quiz Statistics > Student Analysis, and run `paribus grade` on that file.",
)


def render(exam: Exam, version: Version) -> list[Exported]:
    return export_version(exam, version, CANVAS, canvas_item)


class CanvasWriter(Package):
    def __init__(self, exam: Exam, folder: Path) -> None:
        super().__init__(exam, folder, "canvas.zip")
        self.quiz = identifier(exam.code)
        self.title = escape(tidy(exam.title))

    def close(self) -> list[str]:
        self.write(f"{self.quiz}/{self.quiz}.xml", self._assessment())
        self.write(f"{self.quiz}/assessment_meta.xml", [self._settings()])
        self.write("imsmanifest.xml", self._manifest())
        return write_guide(self, "canvas", f"Canvas: {self.finish()}", _STEPS)

    def _assessment(self) -> Iterator[bytes | str]:
        yield (
            f'{XML}<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">\n'
            f'<assessment ident="{self.quiz}" title="{self.title}"><section ident="root_section">\n'
        )
        for pool, items in self.drain():
            yield (
                f'<section ident="{identifier(f"{self.exam.code} {pool.name}")}" '
                f'title="{escape(tidy(pool.name))}">'
                "<selection_ordering><selection><selection_number>1</selection_number><selection_extension>"
                f"<points_per_item>{numeral(pool.points)}</points_per_item>"
                "</selection_extension></selection></selection_ordering>\n"
            )
            yield from items
            yield "</section>\n"
        yield "</section></assessment></questestinterop>\n"

    def _settings(self) -> str:
        instructions = canvas_html(tidy(to_html(self.exam.instructions, math="tex")))
        return (
            f'{XML}<quiz identifier="{self.quiz}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">'
            f"<title>{self.title}</title><description>{instructions}</description>"
            "<quiz_type>assignment</quiz_type><shuffle_answers>false</shuffle_answers>"
            f"<points_possible>{numeral(round(self.points, 4))}</points_possible>"
            "<allowed_attempts>1</allowed_attempts><available>false</available></quiz>\n"
        )

    def _manifest(self) -> Iterator[str]:
        quiz = self.quiz
        yield (
            f'{XML}<manifest identifier="{quiz}_manifest" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">'
            "<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>"
            f'<organizations/><resources>\n<resource identifier="{quiz}" type="imsqti_xmlv1p2">'
            f'<file href="{quiz}/{quiz}.xml"/><dependency identifierref="{quiz}_meta"/></resource>\n'
            f'<resource identifier="{quiz}_meta" href="{quiz}/assessment_meta.xml" '
            'type="associatedcontent/imscc_xmlv1p1/learning-application-resource">'
            f'<file href="{quiz}/assessment_meta.xml"/></resource>\n'
        )
        for path in self.files:  # Canvas drops a file that is not listed
            yield (
                f'<resource identifier="{identifier(path)}" type="webcontent" href="{path}">'
                f'<file href="{path}"/></resource>\n'
            )
        yield "</resources></manifest>\n"


writer = CanvasWriter
