"""How a server was started. Every web process gets the same settings."""

from pathlib import Path

from click import get_app_dir
from msgspec import Struct

LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Settings(Struct, frozen=True):
    database: str  # an SQLite file, or a database URL
    host: str = "127.0.0.1"
    url: str = ""  # the address that students use, if that is not the one that we listen on
    practice: str = "drills"  # the bank of the drill on the front page
    banks: tuple[str, ...] = ()  # files that an instructor may open, besides the built-in banks
    guests: bool = False  # whether anyone who can reach the server may practise
    trust_code: bool = False

    @property
    def personal(self) -> bool:
        """Whether only this machine can reach the server, so that whoever practises is its user."""
        return self.host in LOOPBACK and not self.url


def own_database() -> str:
    """The file in which `serve` and `drill` keep this user's progress and classes."""
    folder = Path(get_app_dir("paribus"))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return str(folder / "server.sqlite")


def bank_source(bank: str) -> str:
    """A built-in bank's name, or a path that holds from any working folder."""
    return str(Path(bank).resolve()) if Path(bank).is_file() else bank
