"""The `rollcamera` command. Each subcommand imports what it needs when it runs."""

import typer

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def main() -> None:
    """Roll Camera! for Discord."""
