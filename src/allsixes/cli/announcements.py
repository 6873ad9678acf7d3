"""What a running server, its tunnel and the bot tell the terminal."""

import json
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from allsixes.cli.screen import BAD, Screen
from allsixes.messages import msg

if TYPE_CHECKING:
    from allsixes.web.server import Server
    from allsixes.web.tunnel_status import Status


def announce_server(server: "Server", *, sharing: bool, as_json: bool) -> None:
    reach, screen = server.site.reach, Screen(sys.stdout)
    if as_json:
        _print_json({"host_link": server.host_url, "url": reach.url, "port": reach.port})
    else:
        ready = msg("All Sixes is ready. Open this link to host, and keep it to yourself:")
        screen.line(ready, bold=str(msg("All Sixes")))
        screen.line()
        # Written whole: a link that is wrapped to the window can't be clicked.
        sys.stdout.write(f"    {server.host_url}\n\n")
        if reach.shared_urls:
            screen.line(
                msg(
                    "Players reach it at {url}, by the QR code that the table shows.", url=reach.url
                )
            )
        elif not sharing:
            screen.line(msg('Only this computer can reach it until you press "Let phones in".'))
        screen.line((msg("Everything is saved as it happens. Ctrl-C stops the server."), "dim"))
    screen.flush()

    def changed(status: "Status") -> None:
        # Whoever was reading may have gone, which is no reason to close the tunnel.
        with suppress(OSError):
            _tell_of_tunnel(screen, status, as_json=as_json)
            screen.flush()

    if server.site.tunnel:
        server.site.tunnel.watchers.append(changed)


def announce_bot(invitation: str, *, as_json: bool) -> None:
    if as_json:
        _print_json({"invitation": invitation})
    else:
        words = msg("Connected to Discord. To add the bot to a server, open:")
        print(f"{words}\n\n    {invitation}\n", flush=True)


def _tell_of_tunnel(screen: Screen, status: "Status", *, as_json: bool) -> None:
    if as_json:
        told = {"sharing": status.stage, "public_url": status.url, "message": str(status.words)}
        _print_json({**told, "notes": [str(note) for note in status.notes]})
    elif status.in_trouble:
        screen.line((msg("Friends far away can't reach the table."), BAD), " ", status.words)
        if status.stage == "failed":
            screen.line(msg('The table carries on here. "Try again" is under Invite.'))
    else:
        screen.line(status.words)
        if status.url:
            sys.stdout.write(f"\n    {status.url}\n\n")
            screen.line(msg("Send them the table's invitation link, which is under Invite."))
            for note in status.notes:
                screen.line("- ", note)


def _print_json(told: dict[str, object]) -> None:
    """In one write, since the bot and the tunnel speak from different threads."""
    print(json.dumps(told) + "\n", end="", flush=True)
