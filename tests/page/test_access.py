"""By keyboard, on a phone, in the dark, and behind a proxy."""

import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import Locator, expect

from chat import Chat, Visit
from server import Server, serving

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def tab_back_to(chat: Chat, target: Locator) -> None:
    for _ in range(20):
        chat.page.keyboard.press("Shift+Tab")
        if target.evaluate("element => element === document.activeElement"):
            expect(target).to_have_css("outline-style", "solid")
            expect(target).to_be_in_viewport()
            return
    pytest.fail(f"the keyboard does not reach {target}")


def test_the_keyboard_is_enough(visit: Visit, agency: Server) -> None:
    chat = visit(agency)
    keyboard = chat.page.keyboard

    def enter(turns: int) -> None:
        keyboard.press("Enter")
        expect(chat.turns).to_have_count(turns)
        expect(chat.input).to_be_focused()

    expect(chat.input).to_be_focused()
    tab_back_to(chat, chat.page.locator(".starter").first)
    enter(1)
    keyboard.type("overdue invoices")
    enter(2)
    tab_back_to(chat, chat.chips.first)
    enter(3)
    tab_back_to(chat, chat.button("Next page"))
    enter(4)
    keyboard.type("email the client of the first one about the budget")
    enter(5)
    tab_back_to(chat, chat.latest.locator("summary").first)
    keyboard.press("Space")
    expect(chat.latest.get_by_text("Parse tree")).to_be_visible()
    tab_back_to(chat, chat.button("Dismiss"))
    enter(6)
    expect(chat.page.locator(".state")).to_have_text("Dismissed")


def test_nothing_is_wider_than_a_phone(visit: Visit, vehicles: Server) -> None:
    chat = visit(vehicles, **PHONE)
    chat.button("cheaper ones").tap()
    expect(chat.turns).to_have_count(2)
    expect(chat.latest).to_be_focused()
    assert chat.latest.locator(".scroller").evaluate("it => it.scrollWidth > it.clientWidth")
    chat.say("BMWs that are diesel or electric or under £15k or have a sunroof", "the second one", "x" * 200)
    chat.say("average price by make").get_by_text("Trace").tap()
    expect(chat.latest.get_by_text("DataScript")).to_be_visible()
    assert chat.overflow() == 0
    assert chat.page.evaluate("innerWidth") == 360


def test_a_long_cell_is_cut_until_it_is_opened(visit: Visit, tmp_path: Path) -> None:
    (tmp_path / "chairs.csv").write_text(f"name,story\nAlder,{'made by hand ' * 60}\nBirch,plain\n")
    with serving(tmp_path, "--data", "chairs.csv") as server:
        chat = visit(server, **PHONE)
        cell = chat.say("all chairs").get_by_role("button", name="made by hand")
        cut = cell.evaluate("it => it.offsetHeight")
        cell.tap()
        expect(cell).to_have_attribute("aria-expanded", "true")
        assert cell.evaluate("it => it.offsetHeight") > 3 * cut
        assert chat.overflow() == 0


# For each element with words, the contrast between its colour and the nearest background, as WCAG defines it.
WORST_CONTRAST = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const linear = (value) => (value <= 10 ? value / 3294 : (value / 269 + 0.0521) ** 2.4);
  const light = ([r, g, b]) => 0.05 + 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
  const behind = (element) => {
    const own = channels(getComputedStyle(element).backgroundColor);
    return own[3] === 0 ? behind(element.parentElement) : own;
  };
  const contrast = (element) => {
    const ratio = light(channels(getComputedStyle(element).color)) / light(behind(element));
    return Math.max(ratio, 1 / ratio);
  };
  const hasWords = (element) => [...element.childNodes].some((node) => node.data?.trim());
  return Math.min(...[...document.querySelectorAll("body *")].filter(hasWords).map(contrast));
}"""


def test_light_and_dark_are_both_legible(visit: Visit, vehicles: Server) -> None:
    chat = visit(vehicles)
    chat.say("its mileage?", "zorbly BMWs under £20k, cheapest first", "the second one")
    body = chat.page.locator("body")
    expect(body).to_have_css("background-color", "rgb(250, 249, 246)")
    assert chat.page.evaluate(WORST_CONTRAST) >= 4.5
    chat.page.emulate_media(color_scheme="dark")
    expect(body).to_have_css("background-color", "rgb(19, 19, 24)")
    assert chat.page.evaluate(WORST_CONTRAST) >= 4.5


def test_motion_is_only_for_those_who_want_it(visit: Visit, vehicles: Server) -> None:
    chat = visit(vehicles, reduced_motion="no-preference")
    bar = chat.say("average price by make").locator(".bar").first
    expect(bar).to_have_css("animation-name", "grow")
    chat.page.emulate_media(reduced_motion="reduce")
    expect(bar).to_have_css("animation-name", "none")
    expect(chat.page.locator("html")).to_have_css("scroll-behavior", "auto")


def test_it_works_under_a_path_prefix(visit: Visit, vehicles: Server) -> None:
    class Proxy(BaseHTTPRequestHandler):
        def forward(self) -> None:
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            upstream = HTTPConnection(vehicles.origin.removeprefix("http://"))
            upstream.request(self.command, self.path.removeprefix("/tools/segue"), body, dict(self.headers))
            answer = upstream.getresponse()
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                self.send_header(name, value)
            self.send_header("connection", "close")
            self.end_headers()
            self.wfile.write(answer.read())
            upstream.close()

        do_GET = do_POST = forward

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        # A request outside the prefix counts as a fault.
        chat = visit(Server(f"http://127.0.0.1:{proxy.server_port}", vehicles.folder), "/tools/segue/")
        expect(chat.say("BMWs").locator("tbody tr")).to_have_count(10)
        proxy.shutdown()
