"""Enough of Discord, on loopback, for discord.py to log in and play. It notes broken limits."""

import asyncio
import json
import socket
import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count

from aiohttp import WSMsgType, web

from tests.bot import limits

TOKEN = "right-token"
APPLICATION, GUILD = "900000000000000001", "900000000000000002"
BOT = {
    "id": APPLICATION,
    "username": "All Sixes",
    "discriminator": "0",
    "avatar": None,
    "bot": True,
}
EPHEMERAL = 64
MESSAGE, DEFERRED, SUGGESTIONS, MODAL = 4, 5, 8, 9
VIEW, SEND, EMBED, ATTACH, SEND_IN_THREADS = 1 << 10, 1 << 11, 1 << 14, 1 << 15, 1 << 38
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15


@dataclass
class Asked:
    """One interaction, and what has come of it."""

    payload: dict
    at: float = field(default_factory=time.monotonic)
    kind: int | None = None
    private: bool = False
    answer: dict | None = None
    follow_ups: list = field(default_factory=list)
    """The messages after its answer."""


def reply(body, status=200, **headers):
    # discord.py reads JSON only under exactly this type.
    headers = {"Content-Type": "application/json", **headers}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _stored(message):
    """As the bot is told of it."""
    return {**message, "files": None, "attachments": []}


class Discord:
    def __init__(self):
        self.faults, self.commands, self.asked = [], [], {}
        self.public = []
        """Each message that everyone in a channel can see, as (channel, message)."""
        self.direct = defaultdict(list)
        """Each user's direct messages."""
        self.closed = set()
        """The users who take none."""
        self.attachments, self.downloads = {}, []
        """The files that users have attached, by id; and the ids that the bot has asked for."""
        self.troubles = {}
        """For a channel, the status and body with which posts to it are refused."""
        self.denied = {}
        """For a channel, the bits of the permissions that the bot needs there and lacks."""
        self.mishaps = {}
        """For the end of a path, what befalls its next requests: see `mishaps.py`."""
        self.before_showing = lambda: None
        """Called when a public message has been accepted, and the bot has yet to be told."""
        self.refusals = 0
        self.logins = 0
        self.ids = count(910000000000000000)
        self.changed = threading.Condition()
        self._nonces, self._gateway, self._sequence = set(), None, count(1)
        self._recipients = {}
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.port = self._socket.getsockname()[1]
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        self._run(self._start())

    def stop(self):
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def until(self, condition):
        with self.changed:
            assert self.changed.wait_for(condition, 30), self.faults
            return condition()

    def permissions(self, channel):
        return (VIEW | SEND | EMBED | ATTACH | SEND_IN_THREADS) & ~self.denied.get(channel, 0)

    def interact(self, payload):
        asked = self.asked.setdefault(payload["id"], Asked(payload))
        self._run(self._dispatch("INTERACTION_CREATE", payload))
        return asked

    def drop_connection(self):
        self._run(self._gateway.send_json({"op": 7, "d": None}))

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    async def _start(self):
        @web.middleware
        async def noting(request, handler):
            try:
                for end, mishaps in self.mishaps.items():
                    if mishaps and request.path.endswith(end):
                        mishap = mishaps.pop(0)
                        self._notify()  # It may never end.
                        return await mishap(request, handler)
                return await handler(request)
            except web.HTTPNotFound:
                self.faults.append(f"There is no {request.method} {request.path}")
                raise
            finally:
                self._notify()

        app, api = web.Application(middlewares=[noting], client_max_size=limits.UPLOAD), "/api/v10"
        app.router.add_get("/gateway", self._connect)
        app.router.add_get(f"{api}/users/@me", self._me)
        app.router.add_get(f"{api}/oauth2/applications/@me", self._application)
        app.router.add_put(f"{api}/applications/{APPLICATION}/commands", self._sync)
        app.router.add_post(api + "/interactions/{id}/{token}/callback", self._callback)
        app.router.add_post(f"{api}/webhooks/{APPLICATION}/{{token}}", self._follow_up)
        app.router.add_post(api + "/channels/{id}/messages", self._post)
        app.router.add_post(f"{api}/users/@me/channels", self._open_direct)
        app.router.add_get("/attachments/{id}", self._download)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.SockSite(self._runner, self._socket).start()

    async def _stop(self):
        await self._runner.cleanup()
        hanging = asyncio.all_tasks() - {asyncio.current_task()}
        for task in hanging:
            task.cancel()
        await asyncio.gather(*hanging, return_exceptions=True)

    def _notify(self):
        with self.changed:
            self.changed.notify_all()

    async def _dispatch(self, name, data):
        await self._gateway.send_json({"op": 0, "t": name, "s": next(self._sequence), "d": data})

    async def _connect(self, request):
        gateway = self._gateway = web.WebSocketResponse()
        await gateway.prepare(request)
        await gateway.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in gateway:
            sent = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if sent["op"] == 1:
                await gateway.send_json({"op": 11})
            elif sent["op"] == 2:
                if sent["d"]["intents"] & PRIVILEGED_INTENTS:
                    self.faults.append("It asked for a privileged intent")
                ready = {"v": 10, "user": BOT, "guilds": [], "session_id": "session"}
                ready["resume_gateway_url"] = f"ws://127.0.0.1:{self.port}/gateway"
                await self._dispatch(
                    "READY", {**ready, "application": {"id": APPLICATION, "flags": 0}}
                )
            elif sent["op"] == 6:
                await self._dispatch("RESUMED", {})
            self.logins += sent["op"] in (2, 6)
            self._notify()
        return gateway

    async def _me(self, request):
        known = request.headers.get("Authorization") == f"Bot {TOKEN}"
        return reply(BOT) if known else reply({"message": "401: Unauthorized", "code": 0}, 401)

    async def _application(self, request):
        about = {
            "id": APPLICATION,
            "name": "All Sixes",
            "description": "",
            "icon": None,
            "flags": 0,
        }
        about |= {
            "bot_public": False,
            "bot_require_code_grant": False,
            "owner": BOT,
            "verify_key": "",
        }
        return reply(about)

    async def _body(self, request, path):
        """Its files, if it has any, are under "files" by name."""
        if request.content_type == "multipart/form-data":
            form = dict(await request.post())
            body = json.loads(form.pop("payload_json"))
            files = {"files": {each.filename: each.file.read() for each in form.values()}}
            for each in form.values():
                each.file.close()
        else:
            body, files = await request.json(), {}
        self.faults += await asyncio.to_thread(
            limits.schema_faults, request.method.lower(), path, body
        )
        return {**body, **files} if files else body

    async def _open_direct(self, request):
        user = (await self._body(request, "/users/@me/channels"))["recipient_id"]
        self._recipients[channel := str(next(self.ids))] = user
        recipient = {"id": user, "username": "user", "discriminator": "0", "avatar": None}
        return reply({"id": channel, "type": 1, "flags": 0, "recipients": [recipient]})

    async def _download(self, request):
        self.downloads.append(id_ := request.match_info["id"])
        return web.Response(body=self.attachments[id_])

    async def _sync(self, request):
        self.commands = await self._body(request, "/applications/{application_id}/commands")
        self.faults += [fault for each in self.commands for fault in limits.command_faults(each)]
        stamps = {"application_id": APPLICATION, "version": "1"}
        return reply([{**each, **stamps, "id": str(next(self.ids))} for each in self.commands])

    async def _callback(self, request):
        asked, now = self.asked[request.match_info["id"]], time.monotonic()
        if asked.kind is not None:
            self.refusals += 1
            return reply(
                {"message": "Interaction has already been acknowledged.", "code": 40060}, 400
            )
        body = await request.json()
        asked.kind, data = body["type"], body.get("data") or {}
        await self._body(request, "/interactions/{interaction_id}/{interaction_token}/callback")
        if now - asked.at > 3:
            self.faults.append("An answer took more than 3 seconds")
        if (asked.kind == SUGGESTIONS) != (asked.payload["type"] == 4):
            self.faults.append("Suggestions, and only they, answer autocomplete")
        if asked.kind == MODAL and asked.payload["type"] == 5:
            self.faults.append("A modal answered a modal")
        asked.private = bool(data.get("flags", 0) & EPHEMERAL)
        if asked.kind == MESSAGE:
            asked.answer = self._show(asked.payload["channel_id"], data, asked.private, asked)
        elif asked.kind != DEFERRED:
            self.faults += (
                limits.modal_faults(data)
                if asked.kind == MODAL
                else limits.choice_faults(data["choices"])
            )
            asked.answer = data
        return reply({"interaction": {"id": asked.payload["id"], "type": asked.payload["type"]}})

    async def _follow_up(self, request):
        asked = self.asked[request.match_info["token"].removeprefix("token")]
        body = await self._body(request, "/webhooks/{webhook_id}/{webhook_token}")
        if asked.kind is None:
            return reply({"message": "Unknown Webhook", "code": 10015}, 404)
        channel = asked.payload["channel_id"]
        if asked.answer is not None:
            message = self._show(channel, body, bool(body.get("flags", 0) & EPHEMERAL), asked)
            asked.follow_ups.append(message)
            return reply(_stored(message))
        # This one fills in the deferred response, which has fixed whether it is private.
        asked.answer = self._show(channel, body, asked.private, asked)
        return reply(_stored(asked.answer))

    async def _post(self, request):
        channel = request.match_info["id"]
        body = await self._body(request, "/channels/{channel_id}/messages")
        user, trouble = self._recipients.get(channel), self.troubles.get(channel)
        if self.denied.get(channel, 0) & ~(0 if "files" in body else ATTACH):
            trouble = 403, {"message": "Missing Permissions", "code": 50013}
        if user in self.closed:
            trouble = 403, {"message": "Cannot send messages to this user", "code": 50007}
        if trouble:
            self.refusals += 1
            return reply(trouble[1], trouble[0], Via="1.1 proxy")
        nonce = body.get("enforce_nonce") and body["nonce"]
        repeat = nonce in self._nonces
        self._nonces |= {nonce} if nonce else set()
        message = self._show(channel, body, private=bool(repeat or user))
        if user and not repeat:
            self.direct[user].append(message)
        return reply(_stored(message))

    def _show(self, channel, body, private, asked=None):
        self.faults += limits.message_faults(body)
        blank = {"content": "", "embeds": [], "components": [], "attachments": [], "mentions": []}
        blank |= {"mention_roles": [], "mention_everyone": False, "pinned": False, "tts": False}
        blank |= {"type": 0, "timestamp": "2026-01-01T00:00:00+00:00", "edited_timestamp": None}
        sent = {key: value for key, value in body.items() if value is not None}
        message = {**blank, **sent, "id": str(next(self.ids)), "channel_id": channel, "author": BOT}
        if asked:
            # Everyone who sees the message can see who used which command, with its options.
            message["under"] = {
                "user": asked.payload["member"]["user"]["global_name"],
                "data": asked.payload["data"],
            }
        if not private:
            self.before_showing()
            self.public.append((channel, message))
        return message
