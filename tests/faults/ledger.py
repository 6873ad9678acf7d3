from contextlib import closing

import allsixes
from allsixes.service.integrity import check
from allsixes.service.library import Library


def assert_stored_once(answers):
    with allsixes.open_campaign("Heist") as campaign:
        rolls = [entry for entry in campaign.log() if entry["command"] == "shoes.roll"]
        assert rolls == sorted(answers, key=lambda answer: answer["entry"])
        assert campaign.sheet("Grub")["xp"] == sum(roll["xp_gained"] for roll in rolls)
    with closing(Library()) as library:
        assert [each.fault for each in check(library)] == [None]
