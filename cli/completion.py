"""What the Tab key offers, and the command that sets it up."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from click import Choice, Context, Parameter, argument, command, pass_context
from click.shell_completion import CompletionItem, get_completion_class

if TYPE_CHECKING:
    from paribus.generator.content.library import Library


@command()
@argument("shell", type=Choice(["bash", "zsh", "fish", "powershell"]), help="The shell that you use.")
@pass_context
def completion(context: Context, shell: str) -> None:
    """Set up the Tab key for your shell.

    It completes commands, options, banks, exercises, stories and formats. Put your shell's line in its
    start-up file:

    \b
      bash        eval "$(paribus completion bash)"
      zsh         eval "$(paribus completion zsh)"
      fish        paribus completion fish | source
      powershell  paribus completion powershell | Out-String | Invoke-Expression
    """
    completer = get_completion_class(shell)
    assert completer
    print(completer(context.find_root().command, {}, "paribus", "_PARIBUS_COMPLETE").source())


def _library() -> "Library":
    from paribus.generator.content.library import Library

    return Library([Path()])


def _offer(names: Iterable[str], typed: str) -> list[CompletionItem[str]]:
    """The names that start as typed. If none does, the shell offers files."""
    found = [CompletionItem(name) for name in sorted(set(names)) if name.startswith(typed)]
    return found or [CompletionItem(typed, type="file")]


def bank_names(_context: Context, _parameter: Parameter, typed: str) -> list[CompletionItem[str]]:
    return _offer([*_library().bank_files, *map(str, Path().glob("*.y*ml"))], typed)


def story_names(_context: Context, _parameter: Parameter, typed: str) -> list[CompletionItem[str]]:
    return _offer(_library().story_files, typed)


def exercise_names(_context: Context, _parameter: Parameter, typed: str) -> list[CompletionItem[str]]:
    return _offer(_by_topic_first(_library().exercise_files, typed), typed)


def skill_names(_context: Context, _parameter: Parameter, typed: str) -> list[CompletionItem[str]]:
    return _offer(_by_topic_first(_library().syllabus, typed), typed)


def _by_topic_first(names: Iterable[str], typed: str) -> Iterable[str]:
    """`logs` until a dot is typed, and then `logs.doubling`: a hundred names at once would help nobody."""
    return names if "." in typed else (name.partition(".")[0] for name in names)


def format_lists(_context: Context, _parameter: Parameter, typed: str) -> list[str]:
    """`html,p` becomes `html,pdf`."""
    from paribus.publisher.format import format_names

    *chosen, last = typed.split(",")
    return [",".join([*chosen, name]) for name in format_names() if name.startswith(last)]
