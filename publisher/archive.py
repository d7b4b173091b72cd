"""Zip members that are the same bytes on any day and any system."""

import zipfile


def add_file(archive: zipfile.ZipFile, name: str, data: bytes | str, mode: int = 0o644) -> None:
    member = zipfile.ZipInfo(name)  # which has a fixed date
    member.create_system, member.external_attr = 3, (0o100000 | mode) << 16  # a Unix file
    archive.writestr(member, data, zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED)
