"""The page as a user meets it."""

import os
import shutil
from collections.abc import Callable
from typing import Any

from playwright.sync_api import Browser, ConsoleMessage, Locator, Page, Playwright, expect

QUERY = "**/api/v2/conversation/query"
ACTION = "**/api/v2/conversation/action"


def launch(playwright: Playwright) -> Browser:
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        raise RuntimeError("install chromium, or give its path in CHROMIUM")
    return playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


class Chat:
    def __init__(self, page: Page, address: str, expects_failed_calls: bool = False) -> None:
        self.page = page
        self.input = page.get_by_label("Your question")
        self.turns = page.locator(".turn")
        self.latest = self.turns.last
        self.chips = page.get_by_role("list", name="Active filters").get_by_role("button")
        self.problem = page.locator("#problem")
        self.faults: list[str] = []
        """Errors, breaches of the content security policy, and requests that leave `address`."""
        self.expects_failed_calls = expects_failed_calls
        page.on("console", self._note)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("request", lambda request: self.faults.extend([] if request.url.startswith(address) else [request.url]))
        page.goto(address)

    def say(self, *queries: str) -> Locator:
        for query in queries:
            self._take_turn(self.send, query)
        return self.latest

    def send(self, query: str) -> None:
        """Does not wait for a reply."""
        self.input.fill(query)
        self.input.press("Enter")

    def press(self, name: str) -> Locator:
        """Presses a button that takes a turn."""
        self._take_turn(lambda name: self.button(name).click(), name)
        return self.latest

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name)

    def overflow(self) -> int:
        """By how many pixels the page is wider than its window."""
        return int(self.page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth"))

    def _take_turn(self, act: Callable[[str], None], words: str) -> None:
        expect(self.input).to_be_visible()
        before = self.turns.count()
        act(words)
        expect(self.turns).to_have_count(before + 1)

    def _note(self, message: ConsoleMessage) -> None:
        is_expected = self.expects_failed_calls and message.text.startswith("Failed to load resource")
        if message.type in ("error", "warning") and not is_expected:
            self.faults.append(message.text)


Visit = Callable[..., Chat]


def box(locator: Locator) -> Any:
    found = locator.bounding_box()
    assert found
    return found
