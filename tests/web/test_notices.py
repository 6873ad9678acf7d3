"""Who is sent a notice and when, through real servers and a stand-in push service."""

import json
import time
from types import SimpleNamespace

import pytest

from allsixes.service import notices, push
from allsixes.service.notices import GAP, GRACE, RETRIES, Notices
from allsixes.service.translations import language_of
from allsixes.web import notifier
from tests.push_service import SILENCE, PushService, Reply, allows
from tests.web.test_coming_back import answer, ask
from tests.web.test_seats import BAKER


@pytest.fixture(autouse=True)
def db(either_db):
    return either_db


class Clock:
    """The notices' own, which moves only when the servers have done all that is due."""

    def __init__(self, monkeypatch):
        self.now, self.sweeps, self.claimed, self.settled = time.time(), {}, [], []
        claim, settle = Notices.claim, Notices.settle

        def claiming(self_):
            self.claimed += (owed := claim(self_))
            self.sweeps[self_] = self.sweeps.get(self_, 0) + 1
            return owed

        monkeypatch.setattr(Notices, "claim", claiming)
        monkeypatch.setattr(Notices, "settle", lambda *a: self.settled.append(settle(*a)))
        monkeypatch.setattr(notices, "time", SimpleNamespace(time=lambda: self.now))
        monkeypatch.setattr(notifier, "SWEEP", 0.01)

    def rest(self, settled=True):
        deadline, self.sweeps = time.monotonic() + 30, {}
        while min(self.sweeps.values(), default=0) < 2 or (
            settled and len(self.claimed) > len(self.settled)
        ):
            assert time.monotonic() < deadline
            time.sleep(0.005)

    def on(self, seconds=GRACE, settled=True):
        self.rest(settled)
        self.now += seconds
        self.rest(settled)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def subscribe(monkeypatch):
    monkeypatch.setattr(push, "is_push_service", allows)

    def subscribing(visitor, device=None):
        key = visitor.post(f"{visitor.base}/notices/key").json()["key"]
        device = device or service.subscribe(key)
        keys = {name: getattr(device, name) for name in ("endpoint", "p256dh", "auth")}
        device.answer = visitor.post(f"{visitor.base}/notices/on", **keys)
        return device

    with PushService() as service:
        yield subscribing
    assert service.refusals == []


def told(device):
    return [json.loads(each)["body"] for each in device.notices]


def call(gm, say="", **more):
    return gm.do("shoes.call", **{"characters[]": "Grub"}, vs="2", say=say, **more)


def nudge(gm, say="", who="Grub"):
    return gm.do("nudge", **{"characters[]": who}, say=say)


def test_what_comes_close_together_is_one_notice_to_that_seat_alone(
    hall, gm, grub, nettle, subscribe, clock
):
    phone, laptop, others = subscribe(grub), subscribe(gm), subscribe(nettle)
    call(gm, "Duck")
    clock.on(GRACE / 2)
    nudge(gm, "The door creaks")
    clock.on(GRACE / 2)
    (notice,) = map(json.loads, phone.notices)
    assert (notice["title"], notice["url"]) == ("Heist", f"{hall.url}{gm.base}#waiting")
    view = hall.table(gm).view(3)
    called, nudged = (str(each.text) for each in view.pending)
    assert notice["body"].splitlines() == [f'{called} "Duck"', nudged]
    assert "The door creaks" in nudged

    nudge(gm, "And slams")
    clock.on(GAP - 1)
    assert len(phone.notices) == 1
    clock.on(1)
    assert "And slams" in told(phone)[1].splitlines()[0]
    gm.do("chat", text="Anyone?")
    for _ in range(2):
        clock.on(GAP)
    assert (len(phone.requests), laptop.requests, others.requests) == (2, [], [])


def test_a_seat_that_looks_or_answers_in_time_is_not_told(open_hall, gm, grub, subscribe, clock):
    phone = subscribe(grub)
    call(gm)
    clock.on(GRACE / 2)
    elsewhere = open_hall().stranger()
    elsewhere.http.cookies = grub.http.cookies
    assert elsewhere.post(f"{gm.base}/seen").is_success
    clock.on(GAP)
    nudge(gm)
    clock.on(GRACE / 2)
    grub.do("post", text="I am here.")
    clock.on(GAP)
    assert phone.requests == []
    # An open socket isn't looking: its tab may be at the back.
    with grub.socket():
        nudge(gm)
        clock.on()
    assert len(phone.notices) == 1


def test_several_servers_send_each_notice_once(open_hall, gm, grub, subscribe, clock):
    for _ in range(2):
        open_hall()
    phone = subscribe(grub)
    for n in range(5):
        nudge(gm, f"Nudge {n}")
        clock.on(GAP)
    assert all(f"Nudge {n}" in body for n, body in enumerate(told(phone)))
    assert len(phone.requests) == 5


def test_a_notice_and_a_badge_hold_no_secret(hall, subscribe, clock):
    gm = hall.host("cogs")
    wren = hall.player(gm, name="Wren")
    phone = subscribe(wren)
    gm.do("cogs.call", **{"characters[]": "Wren"}, dr="17", hidden="true")
    clock.on()
    assert "17" in str(hall.table(gm).view().pending[0].text)
    assert told(phone) == [str(hall.table(gm).view(3).pending[0].text)]
    assert "17" not in told(phone)[0]
    badges = wren.http.get("/badges").json()
    gm.do("note", text="Canary", private="true")
    assert ask(hall, gm).answer.is_success
    clock.on(GAP * 2)
    assert (len(phone.requests), wren.http.get("/badges").json()) == (1, badges)


def test_the_gm_hears_of_answers_and_once_of_all_who_ask_for_a_seat(
    hall, gm, grub, subscribe, clock
):
    laptop = subscribe(gm)
    for _ in range(3):
        ask(hall, gm)
        clock.on(GAP * 2)
    assert told(laptop) == ["Grub asks to come back."]
    nudge(gm)
    grub.do("post", text="I run.")
    clock.on()
    assert told(laptop)[1] == "Back to you from Grub.\nGrub asks to come back."


def test_a_seat_that_is_asked_for_anew_is_told_anew(hall, gm, grub, subscribe, clock):
    laptop = subscribe(gm)
    for how in ("approve", "refuse", "approve"):
        phone = ask(hall, gm)
        clock.on(GAP)
        answer(gm, how, phone)
    assert told(laptop) == ["Grub asks to come back."] * 3


@pytest.mark.parametrize("game", ["shoes", "cogs"])
def test_a_post_or_a_called_roll_hands_the_story_back_to_the_gm(hall, subscribe, clock, game):
    gm = hall.host(game)
    sheet, pick, against = {"name": "Grub"}, {}, {"dr": "6"}
    if game == "shoes":
        sheet, pick, against = {**sheet, **BAKER}, {"trait": "baker"}, {"vs": "2"}
    grub = hall.player(gm, **sheet)
    laptop, phone = subscribe(gm), subscribe(grub)
    gm.do(f"{game}.call", say="The bridge gives way", **against)
    grub.do("chat", text="One moment")
    clock.on()
    assert told(phone)[0].endswith('"The bridge gives way"')
    assert told(laptop) == []
    grub.do(f"{game}.answer", character="Grub", **pick)
    clock.on()
    grub.do("post", text="I cling on.")
    clock.on(GAP)
    assert told(laptop) == ["Back to you from Grub."] * 2
    gm.do("note", text="Rats next", private="true")
    assert gm.http.get("/badges").json()["badges"]
    gm.do("narrate", text="The rope frays.")
    assert gm.http.get("/badges").json()["badges"] == {}


def test_at_a_new_address_the_gms_notice_opens_the_gms_seat(hall, gm, grub, subscribe, clock):
    hall.site.reach.lasting_url = gm.http.headers["origin"] = "https://old.test"
    laptop = subscribe(gm)
    hall.site.reach.lasting_url = "https://new.test"
    grub.do("post", text="Anyone there?")
    clock.on()
    arrived = hall.stranger()
    link = json.loads(laptop.notices[0])["url"].removeprefix("https://new.test")
    arrived.base = arrived.post(link).json()["go"]
    arrived.do("narrate", text="Here I am.")


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(hall, gm, grub, subscribe, clock, status):
    phone = subscribe(grub)
    phone.answers.append(status)
    assert hall.site.notices.reached(hall.table(gm).id) == {3}
    for _ in range(2):
        nudge(gm)
        clock.on(GAP * 2)
    assert (len(phone.requests), hall.site.notices.reached(hall.table(gm).id)) == (1, set())


def test_a_notice_that_is_too_large_goes_again_without_its_words(gm, grub, subscribe, clock):
    phone = subscribe(grub)
    for _ in range(5):
        call(gm, "🎲" * 300)
    phone.answers.append(413)
    clock.on()
    assert json.loads(phone.requests[0].payload)["body"].endswith("\n2 more wait on you")
    assert told(phone) == ["Something waits on you."]


def test_a_busy_service_is_given_the_time_that_it_asks_for(gm, grub, subscribe, clock):
    phone = subscribe(grub)
    phone.answers.append(Reply(429, retry_after="600"))
    nudge(gm)
    clock.on()
    clock.on(599)
    assert len(phone.requests) == 1
    clock.on(1)
    assert len(phone.notices) == 1


def test_a_service_that_stays_down_is_given_up_on_until_there_is_news(gm, grub, subscribe, clock):
    phone = subscribe(grub)
    phone.answers.extend([503] * len(RETRIES))
    nudge(gm)
    for wait in (GRACE, *RETRIES, RETRIES[-1]):
        clock.on(wait)
    assert (len(phone.requests), phone.notices) == (len(RETRIES), [])
    nudge(gm)
    clock.on()
    assert len(phone.notices) == 1


def test_a_silent_service_holds_up_no_roll_and_no_other_notice(
    gm, grub, nettle, subscribe, clock, monkeypatch
):
    monkeypatch.setattr(push, "PATIENCE", 3600)
    silent, other = subscribe(grub), subscribe(nettle)
    silent.answers.append(SILENCE)
    nudge(gm)
    clock.on(settled=False)
    silent.wait_for_requests(1)
    nettle.do("roll", expression="2d6")
    nudge(gm, who="Nettle")
    clock.on(settled=False)
    other.wait_for(1)
    assert silent.notices == []
    # As after a server that died as it sent.
    clock.on(RETRIES[0], settled=False)
    silent.wait_for(1)


@pytest.mark.parametrize("end", ["off", "sign-out", "seat.remove"])
def test_notices_end_with_the_wish_or_the_right_to_have_them(hall, gm, grub, subscribe, clock, end):
    phone = subscribe(grub)
    nudge(gm)
    if end == "seat.remove":
        gm.do(end, seat="#3")
    else:
        (grub if end == "off" else gm).post(
            f"{gm.base}/{'notices/off' if end == 'off' else end}", seat="#3"
        )
    clock.on(GAP)
    assert (phone.requests, hall.site.notices.reached(hall.table(gm).id)) == ([], set())


def test_a_page_that_loads_again_keeps_its_subscription_as_it_is(gm, grub, subscribe, clock):
    phone = subscribe(grub)
    nudge(gm)
    subscribe(grub, phone)
    clock.on()
    replacement = subscribe(grub)
    nudge(gm)
    clock.on()
    assert (len(phone.notices), len(replacement.notices)) == (1, 1)


def test_a_bad_subscription_is_refused_with_its_cause(gm, grub, subscribe, monkeypatch):
    phone = subscribe(grub)
    phone.auth = "short"
    assert "16 bytes" in subscribe(grub, phone).answer.text
    monkeypatch.setattr(notices, "MOST_FOR_A_SEAT", 0)
    assert "Sign out the others" in subscribe(gm).answer.text


def test_badges_count_what_waits_at_each_of_a_browsers_tables(hall, gm, grub, nettle):
    call(gm)
    nudge(gm)
    ask(hall, gm)
    campaign = hall.table(gm).id
    seen = [each.http.get("/badges").json()["badges"] for each in (grub, gm, nettle)]
    assert seen == [{campaign: [2, "Your move (2)"]}, {campaign: [1, "Your move"]}, {}]
    stranger = hall.stranger()
    stranger.http.cookies.set(f"allsixes_seat_{campaign}", "x" * 22)
    assert stranger.http.get("/badges").json() == {"badges": {}}


def test_each_browser_is_told_in_the_language_that_it_last_had(gm, grub, subscribe, clock):
    phone = subscribe(grub.reading("fr"))
    subscribe(grub.reading("de"), phone)
    nudge(gm)
    clock.on()
    assert told(phone) == [language_of("de").gettext("Over to you, {name}.").format(name="Grub")]
    assert "Over" not in told(phone)[0]
