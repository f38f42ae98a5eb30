"""Starting, resuming and starting again."""

from pathlib import Path

from playwright.sync_api import expect

from chat import QUERY, Visit
from server import Server, serving


def test_a_starter_plays_the_conversation_up_to_it(visit: Visit, vehicles: Server) -> None:
    chat = visit(vehicles)
    examples = chat.page.request.get(f"{vehicles.origin}/api/v2/data").json()["examples"]
    expect(chat.page.locator("#sources")).to_have_text("300 vehicles")
    expect(chat.page.locator(".starter")).to_have_text(examples)
    chat.button(examples[1]).click()
    expect(chat.page.locator(".said")).to_have_text(examples[:2])
    expect(chat.press(f"Try {examples[2]}")).to_have_attribute("data-status", "answered")


def test_the_starters_end_with_the_offer_of_a_chart(visit: Visit, vehicles: Server) -> None:
    chat = visit(vehicles)
    chat.page.locator(".starter").last.click()
    chat.button("Try average price by").click()
    expect(chat.latest.locator(".bar").first).to_be_visible()


def test_a_reload_resumes_and_a_new_conversation_forgets(visit: Visit, vehicles: Server) -> None:
    chat = visit(vehicles)
    chat.say("red BMWs")
    chat.press("Remove colour Red")
    chat.page.reload()
    expect(chat.turns).to_have_count(2)
    expect(chat.chips).to_have_text(["make BMW"])
    expect(chat.say("the second one").locator(".referent")).to_contain_text("BMW")

    chat.button("New conversation").click()
    expect(chat.turns).to_have_count(0)
    expect(chat.chips).to_have_count(0)
    expect(chat.say("the second one")).to_have_attribute("data-status", "clarify")


def test_a_session_that_is_gone_is_warned_of_and_a_reload_starts_afresh(visit: Visit, vehicles: Server) -> None:
    chat = visit(vehicles)
    with chat.page.expect_response(QUERY) as first:
        chat.say("BMWs")
    assert chat.page.request.delete(f"{vehicles.origin}/api/v1/sessions/{first.value.json()['session_id']}").ok
    expect(chat.say("Fords").locator(".note")).to_contain_text("session")
    chat.page.reload()
    expect(chat.page.locator("#welcome")).to_be_visible()
    expect(chat.turns).to_have_count(0)


def test_with_no_data_a_follow_up_is_rewritten(visit: Visit, tmp_path: Path) -> None:
    with serving(tmp_path) as server:
        chat = visit(server)
        expect(chat.page.locator("#invitation")).to_contain_text("No data is loaded")
        chat.button("and in Norway?").click()
        expect(chat.latest.locator(".standalone")).to_have_text("What is the minimum wage in Norway?")
        chat.page.reload()
        expect(chat.turns).to_have_count(2)
        expect(chat.say("Who sets it?").locator(".referent")).to_contain_text("minimum wage")
