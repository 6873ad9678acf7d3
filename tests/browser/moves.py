"""What people do and see at the table, in the words on the screen."""

from playwright.sync_api import expect


def press(where, name):
    where.get_by_role("button", name=name).first.click()


def tab(page, name):
    """A laptop shows every pane at once, and so has no tabs to tap."""
    label = page.locator("#tabs label").filter(has_text=name)
    expect(label).to_be_attached()
    if label.is_visible():
        label.click()
    return page


def sheet(page, name):
    """A player's own, on its tab."""
    return tab(page, "Sheet").locator("#sheets").get_by_role("article", name=name)


def row(page, name):
    heading = page.get_by_role("heading", name=name, include_hidden=True)
    return page.locator(".member").filter(has=heading)


def opened(page, name):
    """Anyone's sheet, as a panel, from their row."""
    row(page, name).get_by_role("heading").get_by_role("link").click()
    expect(page.locator("#panel-title")).to_contain_text(name)
    return page.get_by_role("dialog")


def editing(gm, name):
    opened(gm, name)
    return panel(gm, f"Edit {name}")


def dock(page):
    return page.locator("#dock")


def waiting(page):
    return page.get_by_role("region", name="Waiting on you")


def newest(page):
    return page.locator("#feed .entry").first


def more(where, words="More"):
    summary = where.locator("summary:visible", has_text=words).first
    if summary.evaluate("summary => !summary.parentNode.open"):
        summary.click()
    return where


def panel(page, *links):
    for link in links:
        with page.expect_response("**/panel/**"):
            page.get_by_role("link", name=link).last.click()
        expect(page.locator("#panel-title")).to_be_visible()
    return page.get_by_role("dialog")


def sees(words, *pages):
    for page in pages:
        expect(page.locator("#feed")).to_contain_text(words)
