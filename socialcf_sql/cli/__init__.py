"""The command line. Results go to standard output; progress, notices and errors to standard error."""

import io
import os
import signal
import sys
import threading
from contextlib import suppress

import typer

from socialcf_sql.cli import compile_command, data_commands, evaluate_command, model_commands
from socialcf_sql.cli.terminal import printable
from socialcf_sql.errors import StepError, UserError

INTERRUPTED = 130
SECONDS_TO_TIDY_UP = 0.5

app = typer.Typer(
    help="Cold-start recommendations from likes, friends and demographics, computed in SQL.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    evaluate_command.evaluate,
    data_commands.load,
    data_commands.use,
    data_commands.check,
    model_commands.fit,
    model_commands.recommend,
    model_commands.explain,
    compile_command.compile,
    model_commands.forget,
    data_commands.migrate,
):
    app.command()(command)


def main(arguments: list[str] | None = None) -> None:
    if arguments is None:
        _own_the_process()
    try:
        try:
            app(arguments, prog_name="socialcf")
        finally:
            sys.stdout.flush()
    except UserError as error:
        print("Error:", printable(str(error), keep="\n"), file=sys.stderr)
        sys.exit(2)
    except StepError as error:
        message = printable(str(error), keep="\n")
        print(f"Error: {message}\nRun again with --show-sql to see the statement.", file=sys.stderr)
        sys.exit(1)
    except OSError as error:
        # Else Python would try once more, as it exits, to write what standard output refused.
        with suppress(OSError):
            if arguments is None:
                sys.stdout.close()
        if not isinstance(error, BrokenPipeError):
            print("Error:", printable(str(error)), file=sys.stderr)
        sys.exit(2)


def _own_the_process() -> None:
    signal.signal(signal.SIGINT, _stop)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # What goes to a file or a pipe is UTF-8, whatever the locale.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")


def _stop(*_: object) -> None:
    """A commit or a checkpoint cannot be interrupted. Leaving in the middle of one loses nothing."""
    timer = threading.Timer(SECONDS_TO_TIDY_UP, os._exit, [INTERRUPTED])
    timer.daemon = True
    timer.start()
    raise KeyboardInterrupt
