"""A stand-in for Discord's REST API and gateway, on loopback, that can be made to misbehave."""

from contextlib import asynccontextmanager

from aiohttp import web

from tests.faults.fake.gateway import Gateway
from tests.faults.fake.rest import Rest
from tests.faults.fake.world import World


class FakeDiscord(World):
    def __init__(self):
        super().__init__()
        self.gateway, self.rest = Gateway(self), Rest(self)
        self.port = 0

    async def interact(self, *arguments, **options):
        interaction = self.new_interaction(*arguments, **options)
        await self.gateway.dispatch(
            interaction.channel.guild, "INTERACTION_CREATE", interaction.payload
        )
        return interaction


@asynccontextmanager
async def fake_discord():
    fake, app = FakeDiscord(), web.Application(client_max_size=2**24)
    app.add_routes([web.get("/gateway", fake.gateway.serve), *fake.rest.routes()])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        fake.port = runner.addresses[0][1]
        yield fake
    finally:
        await runner.cleanup()
