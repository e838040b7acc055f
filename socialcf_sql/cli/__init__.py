"""The command line. Results go to standard output; progress, notices and errors to standard error."""

import sys

import typer

from socialcf_sql.cli import data_commands, evaluate_command, model_commands
from socialcf_sql.cli.terminal import printable
from socialcf_sql.errors import StepError, UserError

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
    model_commands.fit,
    model_commands.recommend,
    model_commands.explain,
    model_commands.forget,
    data_commands.migrate,
):
    app.command()(command)


def main(arguments: list[str] | None = None) -> None:
    try:
        app(arguments, prog_name="socialcf")
    except UserError as error:
        print("Error:", printable(str(error), keep="\n"), file=sys.stderr)
        sys.exit(2)
    except StepError as error:
        message = printable(str(error), keep="\n")
        print(f"Error: {message}\nRun again with --show-sql to see the statement.", file=sys.stderr)
        sys.exit(1)
