"""The commands that take over the terminal: the prompt, the web table and the Discord bot."""

import os
import sys
import threading
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

from allsixes.cli.announcements import announce_bot, announce_server
from allsixes.cli.session import Reply, Session
from allsixes.cli.syntax import SEED
from allsixes.cli.terminal_command import TerminalCommand
from allsixes.cli.words import Usage
from allsixes.dice import source
from allsixes.errors import Error, GameMissing
from allsixes.games.fields import between
from allsixes.games.inputs import Input
from allsixes.messages import msg

if TYPE_CHECKING:
    from allsixes.web.server import Server

Url = Annotated[str | None, Input(placeholder="URL")]


class NotSetUp(Error):
    code = "not_set_up"


class Play(TerminalCommand):
    """It only readies the session. `program.run` then reads the lines."""

    about = msg("Play at a prompt that takes every other command.")
    takes_over = True

    seed: Annotated[int | None, SEED.input] = None

    def run(self, session: Session) -> Reply:
        if session.playing:
            raise Usage(msg("You are already playing."))
        if session.chosen.campaign is not None:
            session.current = session.library.find(session.chosen.campaign).id
        with suppress(GameMissing):
            session.table_if_any()
        session.usual = replace(session.chosen, campaign=None)
        session.playing, session.dice = True, source(self.seed)
        return Reply()


class _Serving(TerminalCommand):
    takes_over = True

    port: Annotated[
        int | None, between(0, 65535), Input(msg("Otherwise 8666, or the next free"))
    ] = None
    lan: Annotated[bool, Input(msg("Let phones on this network in at once"))] = False
    share: Annotated[bool, Input(msg("Let friends far away in, through a tunnel"))] = False

    def announced(
        self, session: Session, public_url: str | None, *, anyone_may_start: bool = False
    ) -> "Server":
        """A server that has its port and has given its host link, and is yet to be run."""
        # The web libraries are slow to import, and no other command needs them.
        from allsixes.web.server import Server

        server = Server(
            session.library,
            self.port,
            lan=self.lan,
            public_url=public_url,
            share=self.share,
            anyone_may_start=anyone_may_start,
        )
        announce_server(server, sharing=self.share, as_json=session.chosen.json)
        return server


class Serve(_Serving):
    about = msg("Open the table in a browser, for everyone's phones.")

    public_url: Annotated[Url, Input(msg("The address of a proxy or tunnel in front of it"))] = None
    open: Annotated[bool, Input(msg("Let any visitor start a campaign"))] = False
    browser: Annotated[bool, Input(msg("Open the host link, where there is a desktop"))] = False

    def run(self, session: Session) -> Reply:
        if session.playing:
            raise Usage(
                msg("Start the server in another terminal. It shares this one's campaigns, live.")
            )
        from allsixes.cli.desktop import open_in_browser

        server = self.announced(session, self.public_url, anyone_may_start=self.open)
        if self.browser:
            open_in_browser(server.host_url)
        server.run()
        return Reply()


class Discord(_Serving):
    about = msg("Play in Discord channels, as the bot whose token is in DISCORD_TOKEN.")

    serve: Annotated[bool, Input(msg("Serve the web table too"))] = False
    public_url: Annotated[Url, Input(msg("Where players reach the web table"))] = None

    def run(self, session: Session) -> Reply:
        if session.playing:
            raise Usage(
                msg("Start the bot in another terminal. It shares this one's campaigns, live.")
            )
        if (self.port is not None or self.lan) and not self.serve:
            raise Usage(msg("--port and --lan are for the web table. Add --serve."))
        if self.share and not self.serve:
            raise Usage(msg("--share is for the web table. Add --serve."))
        token = _token()
        from allsixes.bot.startup import run
        from allsixes.web.addresses import read_public_url

        connected = partial(announce_bot, as_json=session.chosen.json)
        if not self.serve:
            url = self.public_url and read_public_url(self.public_url)
            run(session.library, token, lambda: url, connected)
            return Reply()
        server = self.announced(session, self.public_url)
        serving = threading.Thread(target=server.run)
        serving.start()
        try:
            run(session.library, token, lambda: server.site.reach.url, connected)
        finally:
            server.stop()
            serving.join()
        return Reply()


def _token() -> str:
    if find_spec("discord") is None:
        # A bare `pip` is seldom this program's. This one keeps All Sixes as it was installed.
        # untranslated: a command to type
        install = f'"{sys.executable}" -m pip install "allsixes[discord]"'
        raise NotSetUp(msg("The bot needs the discord extra. Run: {command}", command=install))
    # untranslated: a prefix of Discord's protocol
    token = os.environ.get("DISCORD_TOKEN", "").strip().strip("\"'").removeprefix("Bot ")
    if not (token and token.isascii() and token.isprintable()):
        raise NotSetUp(
            msg(
                "Put the bot's token in DISCORD_TOKEN. To get one, make an application at "
                "https://discord.com/developers/applications, "
                "open its Bot page and press Reset Token."
            )
        )
    return token
