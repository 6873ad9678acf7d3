"""The slash commands of any game that aren't simply derived. Dice need no campaign."""

from dataclasses import replace
from typing import Any

from allsixes import notation
from allsixes.bot import posts
from allsixes.bot.blocks import cards_block, chances_block, fitted, noted_blocks, sheet_block
from allsixes.bot.caller import Caller, said
from allsixes.bot.replies import Block, Reply
from allsixes.bot.slash import Slash, derived, option
from allsixes.campaign import free_rolls
from allsixes.campaign.descriptions import secrecy_card
from allsixes.campaign.settings import SetSecrecy
from allsixes.dice import SystemDice
from allsixes.games.inputs import Role, anyone
from allsixes.games.secret import Secrecy
from allsixes.messages import joined, msg, percent
from allsixes.names import MAX_NAME
from allsixes.notation import summary
from allsixes.notation.mistakes import MAX_LENGTH
from allsixes.probability.budget import Budget

_ROWS = 20
_MOST_COMPARED = 2


def _roll(caller: Caller, **fields: Any) -> Reply:
    if caller.channel:
        return caller.send(free_rolls.FreeRoll.kind, **fields)
    roll = free_rolls.FreeRoll.read(fields)
    card = free_rolls.card(roll.thrown("", SystemDice()))
    reply = Reply([cards_block([card])])
    # With no campaign the channel has no language, so it gets the roller's.
    return reply if roll.secret else replace(reply, public=reply)


def _odds(caller: Caller, expression: str) -> Reply:
    blocks = []
    for each in notation.compare(expression, Budget(seconds=0.3, megabytes=40), _MOST_COMPARED):
        success = None
        if each.success is not None:
            success = msg("{chance} to succeed", chance=percent(each.success))
        rows = [(row.label, row.chances[0]) for row in summary.histogram([each], _ROWS)]
        block = chances_block(each.reading, rows, joined([success, summary.figures(each)], "; "))
        blocks.append(Block(fitted(block.text.split("\n"), 2_900)))
    return Reply(blocks)


def _sheet(caller: Caller, character: int | str) -> Reply:
    view = caller.view
    member = view.find(character)
    theirs = [each for each in view.pending if each.character == member.id]
    rest = posts.waiting(caller.table.id, theirs)
    portrait = posts.picture(caller.table, view, member.portrait)
    story = view.campaign.story
    blocks = [
        replace(sheet_block(member, view.sheet(member)), picture=portrait),
        *noted_blocks(msg("Secret"), story.secrets.get(member.id, "")),
        *noted_blocks(msg("The GM's notes"), story.gm_notes.get(member.id, "")),
    ]
    return Reply([*blocks, *rest.blocks], rest.buttons)


def _waiting(caller: Caller) -> Reply:
    view = caller.view
    if waiting := sorted(view.pending, key=lambda each: not view.answers(each)):
        return posts.waiting(caller.table.id, waiting)
    return said(msg("Nothing is waiting."))


def _secrecy(caller: Caller, **switches: bool) -> Reply:
    if caller.view.seat.gm and not switches:
        return Reply([cards_block([secrecy_card(caller.view.campaign.secrecy or Secrecy())])])
    return caller.send(SetSecrecy.kind, **switches)


_DICE = option(
    "expression", msg("Dice, or two rolls with ; between them"), required=True, longest=MAX_LENGTH
)
_WHOSE = option(
    "character", msg("Which character"), choices=anyone, role=Role.ACTOR, longest=MAX_NAME
)
_SECRECY = msg(
    "Hide what you set, or roll in secret, from now on. With no option, see which is on."
)

COMMANDS = (
    derived(free_rolls.FreeRoll, run=_roll),
    derived(SetSecrecy, about=_SECRECY, run=_secrecy),
    Slash("odds", msg("See the exact odds of any dice."), _odds, [_DICE]),
    Slash("sheet", msg("See a character's sheet."), _sheet, [_WHOSE]),
    Slash("waiting", msg("See what waits on someone, your own first."), _waiting),
)
