"""Dice tumble, and rattle and buzz on a device that has asked for it."""

from playwright.sync_api import expect

from tests.browser.moves import newest, panel

LISTEN = """
window.felt = { tones: 0, buzzes: 0 };
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...given) { felt.tones++; start.apply(this, given); };
navigator.vibrate = () => ++felt.buzzes;
"""


def test_the_result_is_there_as_the_dice_tumble_unless_motion_is_reduced(evening):
    evening.host("Roll for Shoes")
    lively = evening.shoes_player("Grub")
    still = evening.shoes_player("Moss", reduced_motion="reduce")
    lively.evaluate("""addEventListener("animationstart", ({ animationName, target }) => {
      const headline = target.closest(".card").querySelector(".headline");
      const shown = headline.checkVisibility({ opacityProperty: true, visibilityProperty: true });
      if (animationName === "tumble") window.atFirst ??= shown && headline.textContent;
    })""")
    evening.send("shoes.roll", character="Grub", trait="baker", dice="1 1 1")
    assert "double botches" in lively.wait_for_function("() => window.atFirst").json_value()
    expect(newest(lively).locator(".fanfare")).to_have_css("animation-name", "stamp")
    for moving in (".face", ".fanfare", ".tray"):
        expect(newest(still).locator(moving).first).to_have_css("animation-name", "none")


def test_sound_and_vibration_are_off_until_a_device_turns_them_on(evening):
    evening.host("Roll for Shoes")
    page = evening.shoes_player("Grub")
    evening.shoes_player("Moss")
    page.add_init_script(LISTEN)

    def felt(by_whom):
        """After a reload, so the choice is remembered too."""
        page.reload()
        page.get_by_placeholder("Say what you do").click()
        before = page.locator("#feed .result").count()
        evening.send("shoes.roll", character=by_whom, trait="baker", dice="2 3 4")
        expect(page.locator("#feed .result")).to_have_count(before + 1)
        return [count > 0 for count in page.evaluate("[felt.tones, felt.buzzes]")]

    assert felt("Grub") == [False, False]
    panel(page, "Menu").get_by_label("Sound").check()
    assert felt("Grub") == [True, False]
    panel(page, "Menu").get_by_label("Vibration").check()
    assert felt("Grub") == [True, True]
    assert felt("Moss") == [True, False]
