"""What a host can set, from the environment or a `.env` file."""

from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Self

from dotenv.parser import parse_stream
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

_PREFIX = "ROLLCAMERA_"


class BadSettings(Exception):
    """Settings that cannot be used, with the reason in a host's words."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=_PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    token: SecretStr = Field(default=SecretStr(""), validation_alias="DISCORD_TOKEN")
    database: Path = Path("rollcamera.db")
    packs: Path | None = None
    shard_count: int = Field(default=1, ge=1, le=4096)
    shards: Annotated[tuple[int, ...], NoDecode] = ()  # this process's own; by default, all

    @classmethod
    def read(cls) -> Self:
        try:
            return cls()
        except UnicodeDecodeError:
            raise BadSettings(
                "The file .env is in UTF-16 or another encoding; save it again as UTF-8."
            ) from None
        except OSError as error:
            raise BadSettings(f"Cannot read .env: {error.strerror}.") from None
        except ValidationError as error:
            first = error.errors()[0]
            if first["type"] == "int_parsing":
                first["msg"] = "it should be a whole number"
            name = f"{_PREFIX}{next(iter(first['loc']), 'shards')}".upper()
            reason = first["msg"].removeprefix("Value error, ").replace("Input should", "it should")
            raise BadSettings(f"{name} cannot be used: {reason}.") from None

    def usable_token(self) -> str:
        """Only the commands that need a token ask for it, so a bad one stops no other."""
        # Docker's --env-file keeps quotes, and Discord's examples put "Bot" before a token.
        token = self.token.get_secret_value().strip(" \t\r\n\"'“”‘’").removeprefix("Bot ").strip()
        if not token:
            raise BadSettings(
                "Set DISCORD_TOKEN to the bot's token, in the environment or in .env."
            )
        if " " in token or not (token.isascii() and token.isprintable()):
            raise BadSettings(
                "DISCORD_TOKEN has a space or a stray character in it; copy it again."
            )
        return token

    @field_validator("database", "packs")
    @classmethod
    def _from_home(cls, path: Path | None) -> Path | None:
        return path and path.expanduser()

    @field_validator("shards", mode="before")
    @classmethod
    def _listed(cls, shards: object) -> object:
        return shards.replace(",", " ").split() if isinstance(shards, str) else shards

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if len(set(self.shards) & set(range(self.shard_count))) != len(self.shards):
            raise ValueError(
                f"with {_PREFIX}SHARD_COUNT at {self.shard_count}, "
                f"it should list different numbers from 0 to {self.shard_count - 1}"
            )
        return self


def check_env_file() -> str:
    """Find the slips that reading `.env` passes over. A value may be a token, so none is quoted."""
    file = Path(".env")
    if not file.exists():
        if Path(".env.txt").exists():
            raise BadSettings("It has been saved as .env.txt; rename it.")
        return "none in this folder"
    known = [
        "DISCORD_TOKEN",
        *(f"{_PREFIX}{n}".upper() for n in Settings.model_fields if n != "token"),
    ]
    with file.open(encoding="utf-8-sig") as text:
        for line in parse_stream(text):
            if line.error:
                raise BadSettings(f"Line {line.original.line} is not NAME=value, or lacks a quote.")
            name = (line.key or "").upper()
            if name not in known and (near := get_close_matches(name, known, n=1, cutoff=0.8)):
                raise BadSettings(f"There is no setting {name}. Did you mean {near[0]}?")
    return "every line can be read"
