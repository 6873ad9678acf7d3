from allsixes.games.card import Card, Hand
from allsixes.web import environment


def test_a_hands_stamp_is_by_its_own_label():
    def drawn(fanfare):
        stamped = Hand("Pirate", (), fanfare=fanfare)
        card = Card("Grub fails", hands=(Hand("Grub", ()), stamped))
        return environment.template("cards.html").module.card(card)

    assert 'Pirate <strong class="fanfare">All sixes</strong>' in drawn("All sixes")
    assert drawn("All sixes").count("fanfare") == drawn("All sixes").count("dramatic") == 1
    assert "fanfare" not in drawn("")
    assert "dramatic" not in drawn("")
