"""Discord sometimes submits a suggestion's label in place of its value."""

from hypothesis import given
from hypothesis import strategies as st

import allsixes
from allsixes.bot.suggestions import matching, meant
from allsixes.names import fold


def rolled(guild, heist, member, **options):
    before = len(heist.log())
    answer = member.says("shoes roll", **options)
    assert len(heist.log()) == before + 1, answer
    return heist.log(1)[0]


def test_each_label_of_shoes_stands_for_its_value(guild, heist):
    gm, ada = guild.gm, guild.ada
    assert rolled(guild, heist, ada, trait="baker 3")["trait"] == "baker"
    assert "no trait" in ada.says("shoes roll", trait="baker 5")
    gm.slash("shoes dices", character="Grub", name="Flour", level=2)
    assert "Flour" in ada.says("shoes roll", trait="clumsy 3", with_dices="Flour 2")
    assert heist.log(1)[0]["trait"] == "clumsy"
    duel = {"character": "Grub", "trait": "baker 3", "against": "Nettle"}
    assert "Nettle, thief 3" in gm.says("shoes roll", **duel, against_trait="thief 3")

    heist.send("shoes.create", name="Crumb", adjective="shy", profession="baker 3")
    for label, value in gm.suggestions("shoes roll", "trait", character="Crumb").items():
        assert rolled(guild, heist, gm, character="Crumb", trait=label)["trait"] == value
    assert rolled(guild, heist, gm, character="Grub", trait="baker 3")["trait"] == "baker"
    assert rolled(guild, heist, gm, character="Crumb", trait="baker 3")["trait"] == "baker 3"

    gm.slash("shoes dices", character="Grub", name="Flour 2", level=1)
    assert [each["level"] for each in heist.sheet("Grub")["dices"]] == [2, 1]
    offered = ada.suggestions("shoes roll", "trait", trait="flour")
    assert offered == {"Flour": "Flour", "Flour 2 1": "Flour 2"}
    assert rolled(guild, heist, ada, trait="Flour 2")["trait"] == "Flour 2"

    label, rule = next(iter(gm.suggestions("campaign rule", "rule").items()))
    assert f"rule {rule} can be" in gm.says("campaign rule", rule=label, value="?")


def test_each_label_of_cogs_does_too_however_long(guild):
    guild.start()
    gm, ada = guild.gm, guild.ada
    gm.slash("campaign start", name="Cliffs", game="COGS")
    name, attribute = "\N{GAME DIE}" * 60, "w" * 80
    ada.slash("cogs create", name=name, attributes=f"{attribute} -1", proficiencies="rope")
    (character,) = ada.suggestions("cogs roll", "character")
    labels = {"character": character}
    for option in ("attribute", "using"):
        (labels[option],) = ada.suggestions("cogs roll", option, character=character)
    assert not ada.slash("cogs roll", **labels).private
    assert name in ada.says("sheet", character=character)
    gm.slash("cogs modifier", character=character, name="Ring", value=1)
    (ring,) = gm.suggestions("cogs modifier", "name")
    gm.slash("cogs modifier", character=character, name=ring)
    with allsixes.open_campaign("Cliffs") as cliffs:
        roll = cliffs.log(3)[0]
        assert (roll["bonus"], roll["training"]) == (-1, "proficient")
        assert cliffs.sheet(name)["modifiers"] == []


def test_a_label_tells_a_player_nothing_of_a_hidden_npc(guild, heist):
    def answers():
        ada = guild.ada
        return [
            ada.says("shoes roll", trait="spy 3"),
            ada.says("shoes roll", trait="baker 3", against="Shade"),
            ada.says("shoes roll", trait="spy 3", character="Shade"),
            ada.says("sheet", character="Sha"),
            ada.says("claim", character="Shade"),
            ada.suggestions("shoes roll", "trait", character="Shade"),
            ada.suggestions("shoes roll", "against_trait", against="Shade"),
            ada.suggestions("shoes roll", "trait"),
            ada.suggestions("reveal", "character"),
        ]

    without = answers()
    heist.send("shoes.create", name="Shade", adjective="baker 3", profession="spy", hidden=True)
    assert answers() == without
    assert "no character called" in without[3]


@given(
    st.lists(
        st.tuples(st.from_regex(r"[aA]( [12]){0,3}", fullmatch=True), st.integers(1, 2)),
        unique_by=lambda line: fold(line[0]),
    )
)
def test_no_label_can_be_taken_for_another_line(lines):
    choices = [(name, f"{name} {level}") for name, level in lines]
    offered = matching("", choices)
    assert len(offered) == len(lines)
    for value, label in offered:
        assert meant(choices)(label) == meant(choices)(value) == value
