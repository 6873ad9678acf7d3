def test_the_rules_page_shows_a_house_rule_in_place_of_what_it_changes(gm, grub):
    default, example = "Matching them is a failure", "they both fail, and each earns 1 XP"
    page = grub.http.get(f"{grub.base}/rules").text
    assert default in page
    assert example in page
    changed = gm.do("rules", **{"rules.ties": "twist"})
    page = grub.http.get(f"{grub.base}/rules").text
    assert default not in page
    assert example not in page
    assert "is a twist, and pays nothing" in page
    assert f'data-follows="{grub.base}" data-number="{changed}"' in page
