"""`allsixes`, with the real discord.py pointed at loopback and kept from any other host."""

import signal
import sys
from functools import partialmethod

import discord
import yarl

from allsixes.cli.main import main


def only_loopback(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host != "127.0.0.1":
        raise RuntimeError(f"The bot reached for {host}")


if __name__ == "__main__":
    port = sys.argv.pop(1)
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    # After logging in it would wait two seconds for guilds, and the local server sends none.
    discord.Client.__init__ = partialmethod(discord.Client.__init__, guild_ready_timeout=0.01)
    sys.addaudithook(only_loopback)
    # A shell starts a background job, and so its children, with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    main()
