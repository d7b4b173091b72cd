"""A list of the versions' codes."""


def render(exam, version):
    return version.code


class Codes:
    def __init__(self, exam, folder):
        self.path, self.codes = folder / "instructor" / "codes.txt", []

    def add(self, piece):
        self.codes.append(piece)

    def close(self):
        self.path.write_text("\n".join(self.codes), encoding="utf-8")
        return []


writer = Codes
