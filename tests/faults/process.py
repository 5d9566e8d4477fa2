"""The real bot in a process of its own."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.faults.fake.world import TOKEN

ROOT = Path(__file__).parents[2]


async def until(condition, seconds=60):
    """Wait for something to come true. The limit is only there to end a test that has failed."""
    async with asyncio.timeout(seconds):
        while not (result := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return result


class BotProcess:
    """`rollcamera run` in a folder, where it keeps its database and what it prints."""

    def __init__(self, fake, folder, **settings):
        self._fake, self._folder = fake, folder
        self._settings = {"DISCORD_TOKEN": TOKEN, "PYTHONPATH": str(ROOT)} | settings
        self.database = folder / "rollcamera.db"
        self.process = None
        folder.mkdir(exist_ok=True)

    @property
    def output(self):
        return (self._folder / "output.txt").read_text("utf-8")

    async def launch(self):
        own = ("ROLLCAMERA_", "DISCORD_", "PYTHONDONTWRITEBYTECODE")  # a host has compiled files
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(own)}
        with (self._folder / "output.txt").open("ab") as output:
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tests.faults.launch", str(self._fake.port), "run"),
                cwd=self._folder,
                env=inherited | self._settings,
                stdout=output,
                stderr=output,
            )

    async def start(self):
        logins = self._fake.gateway.logins
        await self.launch()
        await until(lambda: self._fake.gateway.logins > logins or self.process.returncode)
        assert self.process.returncode is None, self.output

    async def kill(self):
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()

    async def stop(self):
        self.process.terminate()
        return await self.process.wait()


@asynccontextmanager
async def running_bot(fake, folder, **settings):
    bot = BotProcess(fake, folder, **settings)
    try:
        await bot.start()
        yield bot
    finally:
        await bot.kill()
