"""Previews, and the buttons that decide them."""

import socket
from pathlib import Path

from playwright.sync_api import expect

from chat import ACTION, QUERY, Visit
from server import Server, serving

EMAIL = "email Juniper Bakehouse about the overdue invoice"


def test_a_double_click_sends_the_previewed_revision_once(visit: Visit, agency: Server) -> None:
    chat, before = visit(agency), agency.sent()
    decisions = []
    chat.page.on("request", lambda it: decisions.extend([it.post_data_json] if it.url.endswith("/action") else []))
    chat.say(EMAIL, "make it urgent")
    expect(chat.page.locator(".state")).to_have_text(["See below", "Waiting for you"])
    expect(chat.latest.locator(".preview")).to_contain_text("Subject: Urgent: The overdue invoice")
    assert agency.sent() == before

    chat.button("Approve").dblclick()
    expect(chat.page.locator(".state")).to_have_text(["See below", "Dispatched"])
    expect(chat.button("Approve")).to_have_count(0)
    assert [(it["decision"], it["revision"]) for it in decisions] == [("approve", 2)]
    [sent] = set(agency.sent()) - set(before)
    assert "Urgent: The overdue invoice" in sent


def test_each_of_several_drafts_is_decided_by_itself(visit: Visit, agency: Server) -> None:
    chat, before = visit(agency), agency.sent()
    chat.say("clients", "email the first two saying we are closed on Monday")
    chat.button("Dismiss").first.click()
    expect(chat.page.locator(".state")).to_have_text(["Dismissed", "Waiting for you"])
    assert agency.sent() == before
    chat.press("Approve")
    expect(chat.page.locator(".state")).to_have_text(["Dismissed", "Dispatched"])
    assert len(agency.sent()) == len(before) + 1


def test_a_draft_that_was_edited_elsewhere_is_not_sent(visit: Visit, agency: Server) -> None:
    chat, before = visit(agency, expects_failed_calls=True), agency.sent()
    with chat.page.expect_response(QUERY) as prepared:
        chat.say(EMAIL)
    edit = {"session_id": prepared.value.json()["session_id"], "query": "make it urgent"}
    assert chat.page.request.post(prepared.value.url, data=edit).ok
    with chat.page.expect_response(ACTION) as refused:
        chat.button("Approve").click()
    assert refused.value.status == 409
    expect(chat.problem).to_contain_text("has changed since this preview")
    assert agency.sent() == before


def test_a_send_that_fails_says_why_and_can_be_tried_again(visit: Visit, tmp_path: Path) -> None:
    # Bound and not listening, so it refuses.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        hook = f"http://127.0.0.1:{closed.getsockname()[1]}/"
        settings = {"email_dispatcher": "webhook", "webhook_url": hook, "webhook_secret": "s" * 32}
        with serving(tmp_path, "--demo", "agency", **settings) as server:
            chat = visit(server)
            chat.say(EMAIL)
            expect(chat.press("Approve").locator(".state")).to_have_text("Failed")
            expect(chat.latest.locator(".problem")).not_to_be_empty()
            expect(chat.button("Try sending again")).to_have_count(1)


def test_times_are_in_the_browser_s_zone(visit: Visit, agency: Server) -> None:
    chat = visit(agency, timezone_id="Asia/Tokyo")
    with chat.page.expect_response(QUERY) as prepared:
        chat.say("schedule a meeting with Juniper Bakehouse tomorrow at 3pm")
    assert prepared.value.json()["action"]["due"].endswith("T15:00:00+09:00")
