"""Keys, and calls that fail."""

from pathlib import Path

from playwright.sync_api import Route, expect

from chat import QUERY, Visit
from server import Server, serving


def test_a_key_is_asked_for_and_kept_in_the_tab_only(visit: Visit, tmp_path: Path) -> None:
    key = "k" * 32
    with serving(tmp_path, "--demo", "vehicles", api_keys=f"ann:{key}") as server:
        chat = visit(server, expects_failed_calls=True)
        field = chat.page.get_by_label("API key")
        expect(field).to_be_focused()
        expect(chat.input).to_be_hidden()
        field.fill("wrong")
        field.press("Enter")
        expect(chat.page.get_by_text("did not accept that key")).to_be_visible()
        field.fill(key)
        field.press("Enter")
        chat.say("BMWs")

        chat.page.reload()
        expect(chat.turns).to_have_count(1)
        assert key in chat.page.evaluate("JSON.stringify(sessionStorage)")
        assert chat.page.context.storage_state() == {"cookies": [], "origins": []}
        assert key not in chat.page.url + chat.page.content()


def test_a_turn_whose_reply_was_lost_is_not_taken_twice(visit: Visit, vehicles: Server) -> None:
    def lose_reply(route: Route) -> None:
        route.fetch()
        route.abort()

    chat = visit(vehicles, expects_failed_calls=True)
    chat.say("BMWs under £20k")
    chat.page.route(QUERY, lose_reply, times=1)
    chat.send("cheaper ones")
    expect(chat.problem).to_contain_text("could not be reached")
    expect(chat.input).to_have_value("cheaper ones")
    expect(chat.press("Try again").locator(".referent")).to_have_text("price below £18,000")
    expect(chat.problem).to_be_empty()
    expect(chat.input).to_have_value("")


def test_refusals_are_put_in_words(visit: Visit, vehicles: Server) -> None:
    def refuse_once(status: int, code: str) -> None:
        problem = {"code": code, "detail": "the store is down"}
        body = {"json": problem} if code else {"body": "<h1>Bad gateway</h1>"}
        chat.page.route(QUERY, lambda it: it.fulfill(status=status, headers={"retry-after": "7"}, **body), times=1)

    chat = visit(vehicles, expects_failed_calls=True)
    for status, code, words in [
        (409, "conflict", "changed from somewhere else"),
        (429, "rate_limited", "Wait 7 seconds"),
        (503, "overloaded", "The server is busy"),
        (503, "store_unavailable", "the store is down"),
        (502, "", "status 502"),
    ]:
        refuse_once(status, code)
        chat.send("BMWs")
        expect(chat.problem).to_contain_text(words)
        expect(chat.button("Try again")).to_be_visible()

    chat.send("BMWs " * 500)
    expect(chat.problem).to_contain_text("limit")
    expect(chat.button("Try again")).to_have_count(0)
    expect(chat.turns).to_have_count(0)


def test_nothing_is_said_while_a_reply_is_awaited(visit: Visit, vehicles: Server) -> None:
    chat = visit(vehicles)
    held: list[Route] = []
    chat.page.route(QUERY, lambda route: held.append(route))
    with chat.page.expect_request(QUERY):
        chat.send("BMWs")
    chat.send("yes")
    expect(chat.page.locator("#turns")).to_have_attribute("aria-busy", "true")
    held[0].continue_()
    expect(chat.page.locator(".said")).to_have_text(["BMWs"])
    expect(chat.input).to_have_value("yes")
    assert len(held) == 1
