def test_a_rule_ends_with_its_examples(shoes):
    passages = shoes.data("rules --find S8")["rulebook"][0]["passages"]
    assert [each["source"] for each in passages] == ["text", "text", "example", "example"]
    assert "[example] Your 5, 4 and 2 beat" in shoes.text("rules --find S8")


def test_a_house_rule_takes_the_place_of_what_it_changes(shoes):
    text = shoes.text("rules ties=twist", "rules --find S8")
    assert "[house rule] ties=twist: a tie is a twist, and pays nothing." in text
    assert "fail" not in text.partition("House rules")[0]
    assert len(shoes.data("rules --find S8")["rulebook"][0]["passages"]) == 2
