"""The `rollcamera` command. Each subcommand imports what it needs when it runs."""

import typer

from bot.cli.backup import backup, restore
from bot.cli.cards import cards
from bot.cli.demo import demo
from bot.cli.doctor import doctor, health
from bot.cli.packs import pack
from bot.cli.replay import replay
from bot.cli.run import run
from bot.cli.simulate import simulate

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback()
def main() -> None:
    """Roll Camera! for Discord."""


app.command()(run)
app.command()(demo)
app.command()(cards)
app.command()(replay)
app.command()(simulate)
app.add_typer(pack, name="pack")
app.command()(doctor)
app.command()(health)
app.command()(backup)
app.command()(restore)
