"""Takes docs/page.png again."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from chat import Chat, launch
from server import REPOSITORY, serving

SAID = ["diesel BMWs under £20k", "cheaper ones", "what's the mileage of the second one?"]

with TemporaryDirectory() as folder, serving(Path(folder), "--demo", "vehicles") as server, sync_playwright() as driver:
    page = launch(driver).new_page(viewport={"width": 1000, "height": 600}, reduced_motion="reduce")
    chat = Chat(page, f"{server.origin}/")
    # The first turns after a start are slower.
    chat.say(*SAID)
    chat.button("New conversation").click()
    chat.say(*SAID)
    page.mouse.move(0, 0)
    page.set_viewport_size({"width": 1000, "height": page.evaluate("document.body.scrollHeight")})
    page.screenshot(path=REPOSITORY / "docs/page.png")
