from collections.abc import Iterator
from typing import Any

import pytest
from playwright.sync_api import Browser, expect, sync_playwright

from chat import Chat, Visit, launch
from server import Server, serving

# Only a failure waits this long.
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser: Browser) -> Iterator[Visit]:
    """Opens the page in a browser profile of its own. The test fails if the page has had any fault."""
    chats: list[Chat] = []

    def open_page(server: Server, path: str = "/", expects_failed_calls: bool = False, **options: Any) -> Chat:
        options = {"reduced_motion": "reduce"} | options
        chats.append(Chat(browser.new_context(**options).new_page(), server.origin + path, expects_failed_calls))
        return chats[-1]

    yield open_page
    for chat in chats:
        chat.page.context.close()
    assert [fault for chat in chats for fault in chat.faults] == []


def demo(name: str) -> Any:
    @pytest.fixture(scope="session", name=name)
    def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
        with serving(tmp_path_factory.mktemp(name), "--demo", name) as started:
            yield started

    return server


vehicles, geography, agency, handbook = map(demo, ["vehicles", "geography", "agency", "handbook"])
