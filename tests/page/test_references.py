"""How a follow-up is explained."""

import re

from playwright.sync_api import expect

from chat import Visit, box
from server import Server


def test_a_follow_up_shows_its_reference_standalone_question_confidence_and_time(
    visit: Visit, vehicles: Server
) -> None:
    chat = visit(vehicles)
    expect(chat.say("BMWs under £20k").locator(".standalone")).to_have_count(0)
    turn = chat.say("cheaper ones")
    expect(turn.locator("mark")).to_have_text("cheaper")
    expect(turn.locator(".referent")).to_have_text("price below £18,000")
    expect(turn.locator(".standalone")).to_have_text("BMW vehicles with price < 18000")
    expect(turn.locator(".measures span")).to_have_text(
        ["Resolved locally", re.compile(r"^\d+% confidence$"), re.compile(r"^[\d.]+ ms$")]
    )
    expect(chat.page.get_by_role("status")).to_contain_text("Understood as: BMW vehicles with price < 18000")


def test_a_reference_is_tied_to_its_row(visit: Visit, vehicles: Server) -> None:
    chat = visit(vehicles)
    row = chat.turns.first.locator("tbody tr").nth(6)
    turn = chat.say("Fords", "🚗🚗 the seventh one")
    expect(turn.locator("mark")).to_have_text("the seventh one")
    expect(turn.locator(".referent")).to_have_text(row.locator("th").inner_text())
    expect(row).to_have_attribute("data-meant", "0")
    thread, source = box(chat.page.locator(".thread")), box(row)
    assert source["y"] < thread["y"] < source["y"] + source["height"]

    chat.say("Audis", "Kias")
    expect(chat.page.locator("[data-meant][data-id]")).to_have_count(0)
    chat.turns.nth(1).get_by_role("button", name="the seventh one means").click()
    expect(row).to_be_in_viewport()


def test_an_unresolved_reference_gets_options_that_lapse(visit: Visit, vehicles: Server) -> None:
    chat = visit(vehicles)
    turn = chat.say("what is its mileage?")
    expect(turn.locator("mark")).to_have_attribute("data-hue", "none")
    expect(turn.locator(".referent")).to_have_text("nothing yet")
    chat.press(turn.locator(".offers button").first.inner_text())
    expect(chat.latest).to_have_attribute("data-status", "answered")
    expect(chat.turns.first.locator(".offers")).to_have_count(0)


def test_an_option_completes_the_question(visit: Visit, geography: Server) -> None:
    chat = visit(geography)
    turn = chat.say("countries that border Spain", "what is the population of the fifth one?")
    expect(turn).to_have_attribute("data-status", "clarify")
    turn.get_by_role("button", name="Portugal").click()
    expect(chat.latest.locator(".reply")).to_contain_text("Portugal: the population is")


def test_the_trace_folds_out(visit: Visit, geography: Server) -> None:
    turn = visit(geography).say("European countries that do not border Spain")
    expect(turn.get_by_text("Parse tree")).to_have_count(0)
    turn.get_by_text("Trace").click()
    stages = ["Tagging", "Parse tree", "Mappings", "Logical form", "DataScript", "Execution", "Graph context"]
    expect(turn.locator(".trace dt")).to_contain_text(stages)
    expect(turn.locator(".trace")).to_contain_text("Spain → countries.name")
    expect(turn.locator(".trace")).not_to_contain_text(re.compile("undefined|null|object Object"))
    turn.get_by_text("The whole reply as JSON").click()
    expect(turn.locator("pre")).to_contain_text('"resolved_query"')


def test_words_that_were_not_used_are_named(visit: Visit, vehicles: Server) -> None:
    expect(visit(vehicles).say("zorbly Fords").locator(".note")).to_have_text("Not used: “zorbly”")
