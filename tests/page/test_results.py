"""Tables, chips, charts and passages."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from chat import Visit, box
from server import Server, serving


def test_a_list_has_units_and_pages_and_folds_once_it_is_past(visit: Visit, vehicles: Server) -> None:
    chat = visit(vehicles)
    turn = chat.say("BMWs under £20k")
    expect(turn.get_by_role("columnheader")).to_contain_text(["#", "Vehicle", "Price", "Year"])
    expect(turn.locator("td[data-role=asked]").first).to_contain_text("£")
    expect(chat.button("Previous page")).to_have_count(0)
    expect(chat.press("Next page").locator(".reply")).to_contain_text("11 to 20")
    expect(chat.press("Previous page").locator(".reply")).to_contain_text("the first 10")

    rows = chat.turns.first.locator("tbody tr:visible")
    expect(rows).to_have_count(3)
    chat.button("Show all 10 rows").first.click()
    expect(rows).to_have_count(10)


def test_one_record_is_a_card_with_labels_for_its_keys(visit: Visit, geography: Server) -> None:
    card = visit(geography).say("tell me about Lyon").locator(".record")
    expect(card.get_by_role("heading")).to_have_text("Lyon")
    expect(card.locator("dd").get_by_text("France", exact=True)).to_be_visible()


def test_every_chip_can_be_removed(visit: Visit, vehicles: Server) -> None:
    chat = visit(vehicles)
    chat.say("the 3 cheapest BMWs that are diesel or under £15k")
    left = ["make BMW", "(fuel Diesel or price at most £15,000)", "by price ascending", "first 3"]
    while left:
        expect(chat.chips).to_have_text(left)
        chat.press(f"Remove {left.pop()}")
    expect(chat.chips).to_have_count(0)
    expect(chat.latest.locator(".reply")).to_contain_text("300 vehicles")
    chat.say("undo")
    expect(chat.chips).to_have_text(["make BMW"])


def test_chips_for_a_relation_and_for_named_records_can_be_removed(visit: Visit, geography: Server) -> None:
    chat = visit(geography)
    chat.say("countries that border Spain", "not the second one")
    expect(chat.chips).to_have_text(["that border Spain", "other than Portugal"])
    chat.press("Remove other than Portugal")
    expect(chat.press("Remove that border Spain").locator(".reply")).to_contain_text("40 countries")


def test_an_empty_result_offers_to_drop_a_filter(visit: Visit, vehicles: Server) -> None:
    chat = visit(vehicles)
    chat.say("BMWs under £100")
    expect(chat.press("Drop “price at most £100”").locator("tbody tr")).to_have_count(10)
    expect(chat.chips).to_have_text(["make BMW"])


def test_bars_are_to_scale_around_zero(visit: Visit, tmp_path: Path) -> None:
    regions = [("North", "200"), ("South", "-100"), ("East", "50"), ("West", "")] * 3
    rows = [f"Shop {at},{region},{profit}" for at, (region, profit) in enumerate(regions)]
    (tmp_path / "shops.csv").write_text("\n".join(["name,region,profit", *rows]))
    with serving(tmp_path, "--data", "shops.csv") as server:
        chart = visit(server).say("average profit by region").locator(".chart")
        expect(chart.get_by_role("rowheader")).to_have_text(["North", "East", "South", "West"])
        expect(chart.locator("td.figures")).to_have_text(["200", "50", "-100", "no figure"])
        north, east, south = (box(bar) for bar in chart.locator(".bar").all())
        assert [north["width"], south["width"]] == pytest.approx([4 * east["width"], 2 * east["width"]], abs=1)
        assert south["x"] + south["width"] == pytest.approx(north["x"], abs=1)


def test_a_comparison_is_a_table_and_no_chart(visit: Visit, vehicles: Server) -> None:
    turn = visit(vehicles).say("Fords", "compare the first two")
    expect(turn.get_by_role("columnheader")).to_have_count(3)
    expect(turn.locator(".chart")).to_have_count(0)


def test_a_citation_leads_to_its_passage(visit: Visit, handbook: Server) -> None:
    chat = visit(handbook)
    turn = chat.say("Tell me about PTO", "Does it carry over?")
    expect(turn.locator(".referent")).to_have_text("PTO")
    expect(chat.page.locator("[data-meant]")).to_have_text("Tell me about PTO")
    turn.get_by_role("button", name="Passage").first.click()
    passage = turn.locator(".passage:focus")
    expect(passage.locator("cite")).to_have_text("time-off.md")
    expect(passage).to_contain_text("carry over")

    expect(turn.locator(".others .passage").first).to_be_hidden()
    turn.get_by_text("more passages").click()
    expect(turn.locator(".others .passage").first).to_be_visible()


def test_a_table_in_a_document_is_drawn(visit: Visit, tmp_path: Path) -> None:
    (tmp_path / "lamps.md").write_text("# Lamp colours\n\n| Lamp | Meaning |\n|---|---|\n| Amber | Hot |\n| Red | |\n")
    with serving(tmp_path, "--docs", "lamps.md") as server:
        turn = visit(server).say("What does an amber lamp mean?")
        expect(turn.locator(".passage tbody tr")).to_have_text(["AmberHot", "Red–"])
        expect(turn).not_to_contain_text("|")
