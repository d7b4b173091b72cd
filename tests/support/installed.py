"""A virtual environment with Paribus installed in it, which any user can run."""

import os
import shutil
import sys
import sysconfig
import tempfile
import venv
from contextlib import contextmanager
from pathlib import Path

NOBODY = 65534


@contextmanager
def open_folder():
    """pytest's own temporary folders are private to their user."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


def install(files, folder):
    """Returns the new environment's Python. It borrows the other libraries from this one."""
    venv.create(folder, symlinks=True)
    [packages] = folder.glob("lib/*/site-packages")
    for path, data in files:
        (packages / path).parent.mkdir(parents=True, exist_ok=True)
        (packages / path).write_bytes(data)
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin" / "python3"


def with_python_in_reach():
    """A prefix for root's commands. If Python lies in a private folder, they see it in a public one."""
    base = Path(sys.base_prefix).resolve()
    private = [folder for folder in reversed(base.parents) if not folder.stat().st_mode & 0o001]
    if not private:
        return []
    between = [
        word
        for folder in reversed(base.parents)
        if private[0] in folder.parents
        for word in ("--dir", folder)
    ]
    return [
        shutil.which("bwrap"),
        "--dev-bind",
        "/",
        "/",
        "--tmpfs",
        private[0],
        *between,
        "--ro-bind",
        base,
        base,
        "--cap-add",
        "ALL",
    ]


def as_user(user):
    """A prefix that runs a command as `root` or as an `ordinary` user, whichever this process is.

    An ordinary user can only be root of a namespace.
    """
    if os.geteuid() != 0:
        return ["unshare", "--map-root-user"] if user == "root" else []
    drop = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", "--inh-caps=-all"]
    return [] if user == "root" else [*with_python_in_reach(), *drop]
