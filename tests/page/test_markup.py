"""Data that holds HTML stays text."""

import csv
import json
from pathlib import Path

from playwright.sync_api import expect

from chat import Chat, Visit
from server import serving

IMAGE = "<img src=x onerror=alert(1)>"
SCRIPT = "<script>alert(2)</script>"


def assert_no_markup(chat: Chat) -> None:
    for summary in chat.page.locator(".trace > summary, .others > summary").all():
        summary.click()
    expect(chat.page.locator(".trace dl")).to_have_count(chat.turns.count())
    expect(chat.page.locator("body :is(script, b, u, img:not(h1 img))")).to_have_count(0)


def test_in_cells_headers_table_names_and_utterances(visit: Visit, tmp_path: Path) -> None:
    rows = [[f"{IMAGE} {at}", [SCRIPT, "<b>oak"][at % 2], 10 + at, IMAGE, "a@example.com"] for at in range(12)]
    with (tmp_path / "<u>chairs.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["name", "wood", "price", "<b>note", "email"], *rows])
    with serving(tmp_path, "--data", "<u>chairs.csv") as server:
        chat = visit(server)
        turn = chat.say("price over 11")
        expect(turn.get_by_role("rowheader").first).to_have_text(f"{IMAGE} 2")
        expect(turn.get_by_role("cell", name=SCRIPT).first).to_be_visible()
        expect(chat.say("average price by wood").locator(".chart")).to_contain_text(SCRIPT)
        expect(chat.say("the second one").locator(".referent")).to_have_text(f"{IMAGE} 3")
        expect(chat.say(f'email it saying "{SCRIPT}"').locator(".preview")).to_contain_text(SCRIPT)
        expect(chat.say(IMAGE).locator(".said")).to_have_text(IMAGE)
        assert_no_markup(chat)


def test_in_names_that_reach_the_page_as_they_are(visit: Visit, tmp_path: Path) -> None:
    """The server puts names into plain words. The page does not rely on that."""
    (tmp_path / "chairs.csv").write_text("name,zzz\nAlder,1\nBirch,2\n")
    with serving(tmp_path, "--data", "chairs.csv") as server:
        chat = visit(server)

        def with_markup(text: str) -> str:
            return text.replace("chairs", "<u>chairs").replace("Zzz", IMAGE).replace("zzz", IMAGE)

        chat.page.route("**/api/**", lambda route: route.fulfill(body=with_markup(route.fetch().text())))
        chat.page.reload()
        expect(chat.page.locator("#sources")).to_have_text("2 <u>chairs")
        expect(chat.page.locator(".starter").first).to_contain_text("<u>chairs")
        expect(chat.say("zzz over 0").get_by_role("columnheader", name=IMAGE)).to_be_visible()
        expect(chat.chips).to_contain_text([IMAGE])
        assert_no_markup(chat)


def test_in_documents(visit: Visit, tmp_path: Path) -> None:
    passage = {"_id": "javascript:alert(3)", "title": f"Kettles {IMAGE}", "text": f"Descale a kettle monthly {SCRIPT}."}
    (tmp_path / "docs.jsonl").write_text(json.dumps(passage))
    with serving(tmp_path, "--docs", "docs.jsonl") as server:
        chat = visit(server)
        card = chat.say("When do I descale a kettle?").locator(".passage")
        expect(card.locator("strong")).to_contain_text(IMAGE)
        expect(card.locator("blockquote")).to_contain_text(SCRIPT)
        expect(card.locator("a")).to_have_count(0)
        assert_no_markup(chat)
