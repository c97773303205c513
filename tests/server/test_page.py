"""The three flows, in a real browser."""

import json
import re

import openpyxl
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def link(scope, name):
    return scope.get_by_role("link", name=name, exact=True)


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def file(name, text):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": text.encode()}


def download(page, name, folder):
    with page.expect_download() as started:
        button(page, name).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def open_samples(page, client):
    page.goto(client.url)
    button(page, "Try it on four sample leases").click()
    expect(page.locator(".review tbody tr")).to_have_count(4)


def await_results(page):
    """Their arrival redraws the page, which would swallow a click that is half made."""
    expect(page.locator(".results")).to_have_attribute("aria-busy", "false")


def fits(page):
    return page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")


def test_read(page, start, folder, tmp_path):
    client, requested = start(), []
    page.on("request", lambda request: requested.append(request.url))
    open_samples(page, client)
    expect(page.get_by_role("row", name="Birch Court")).to_contain_text("Not covered")
    sheet = openpyxl.load_workbook(download(page, "Download Excel", tmp_path)).worksheets[0]
    assert "$1,450" in sheet["B2"].value
    assert "$1,450" in download(page, "Download CSV", tmp_path).read_text("utf-8-sig")

    page.get_by_role("button", name="The Tenant shall not sublet").click()
    highlight = page.locator("mark", has_text="shall not sublet")
    expect(highlight).to_be_in_viewport()
    expect(highlight).to_be_focused()
    expect(highlight).to_contain_text("subletting")

    page.get_by_label("New topic").fill("smoking: whether it is permitted")
    page.keyboard.press("Enter")
    expect(region(page, "smoking")).to_contain_text("Smoking is not permitted")
    page.get_by_label("Use a built-in set").select_option("court-opinion")
    button(page, "Use it").click()
    expect(region(page, "ruling")).to_be_visible()

    page.get_by_label("An answer").check()
    page.get_by_label("Question", exact=True).fill("Who buys the heating oil?")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="buys the heating oil").click()
    expect(page.locator("mark", has_text="buys the heating oil")).to_be_focused()
    assert all(url.startswith((client.url, "blob:")) for url in requested)
    assert not folder.exists()


def test_correct(page, start, cli, write, folder, tmp_path):
    open_samples(page, start())
    link(page, "Alder Street Lease (fictional)").first.click()
    link(page, "Correct this").click()
    expect(page.locator("#view")).to_contain_text(str(folder))
    button(page, "Save my work there").click()

    rent, pets = region(page, "rent"), region(page, "pets")
    button(rent, "Reject").click()
    expect(rent).to_contain_text("Not covered")
    button(page, "Undo").click()
    expect(rent).not_to_contain_text("Not covered")
    button(rent, "Accept").click()
    expect(rent).to_contain_text("Checked")
    region(page, "Document").get_by_text("Smoking is not permitted").click()
    button(page.get_by_role("group", name="Use this sentence for"), "pets").click()
    expect(pets).to_contain_text("Smoking is not permitted")
    page.keyboard.press("Control+z")
    expect(pets).not_to_contain_text("Smoking")

    button(region(page, "deposit"), "Choose another sentence").press("Enter")
    expect(page.locator("mark", has_text="On signing")).to_be_focused()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(region(page, "deposit")).to_contain_text("Checked")
    button(region(page, "subletting"), "Not in this document").click()
    expect(region(page, "subletting")).to_contain_text("Checked")
    button(page, "Accept the rest").click()
    expect(button(page, "Accept the rest")).to_be_disabled()
    link(page, "Check next").click()
    button(page, "Accept all").click()
    expect(page.locator(".training")).to_contain_text("Checked: 2 of 4")

    button(page, "Train").click()
    expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"rent2\d+%\D*\d+%"))
    labels, topics = (download(page, name, tmp_path) for name in ("labels.jsonl", "topics.toml"))
    first = json.loads(labels.read_text().splitlines()[0])["labels"]
    assert first["deposit"][0].startswith("It will be returned") and first["subletting"] == []
    assert cli("learn", labels, "--topics", topics, "-o", tmp_path / "again").status == 0
    lease = write("new.txt", "The garden is shared. The monthly rent is $800. Keys are supplied.")
    assert "$800" in cli("summarize", lease, "--model", folder / "model", "-t", "rent").out
    page.reload()
    expect(page.get_by_label("Use my model")).to_be_checked()


def test_rate(page, start, tmp_path):
    client = start(saving=True)
    client.upload("a.txt", "The sky is blue. The rent is $900. Parking is free.")
    client.upload("b.txt", "The door is red. Keys are supplied. The rent is $700.")
    client.put("/page/brief", json={"topics": ["rent"], "sentences": 1})
    page.goto(f"{client.url}#rate")
    button(page, "New study").click()
    page.get_by_role("checkbox", name=re.compile("^default")).uncheck()
    button(page, "Create").click()
    link(region(page, "Study 1"), "Rate").click()
    for rater, worst in (("Ada", "1 Poor"), ("Ben", "2 Fair")):
        page.get_by_label("Your name").fill(rater)
        page.keyboard.press("Enter")
        for number, onward in enumerate(("Next document", "Finish"), start=1):
            expect(page.get_by_role("heading", level=1)).to_contain_text(f"Document {number} of 2")
            expect(button(page, onward)).to_be_disabled()
            expect(page.locator("main")).not_to_contain_text(re.compile("lead|keyword"))
            for card in page.locator(".card").all():
                good = "rent" in card.locator(".words").inner_text()
                for choice in card.get_by_label("3 Good" if good else worst).all():
                    choice.check()
            button(page, onward).click()
        expect(page.get_by_text("Thank you")).to_be_visible()
        if rater == "Ada":
            button(page, "Next rater").click()
    link(page, "See the report").click()
    expect(page.get_by_role("row", name="keyword").locator("td").last).to_contain_text("3.00")
    expect(page.get_by_role("row", name="lead").locator("td").last).to_contain_text("1.50")
    assert "Raters: 2" in download(page, "Download the table", tmp_path).read_text()
    assert len(json.loads(download(page, "Download all ratings", tmp_path).read_text())["ratings"])


def test_text_stays_text_and_fits_a_narrow_screen(page, start):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(start(method="lead", saving=True).url)
    expect(button(page, "Choose files")).to_be_visible()
    text = f"First {MARKUP} here. {'Long' * 60} word. " + "And more follows here. " * 80
    page.locator("#files").set_input_files([file(f"{MARKUP}{'x' * 80}.txt", text)])
    await_results(page)
    button(page, "Documents, topics and length").click()
    page.get_by_label("New topic").fill(MARKUP * 3)
    page.keyboard.press("Enter")
    expect(region(page, MARKUP * 3)).to_contain_text(f"First {MARKUP} here.")
    assert fits(page)
    region(page, MARKUP * 3).get_by_role("button").first.click()
    expect(page.locator("mark").first).to_be_in_viewport()
    link(page, "Correct").click()
    expect(button(page, "Accept all")).to_be_visible()
    assert fits(page) and page.locator("main img, aside img").count() == 0


def test_files_are_dropped_pasted_refused_and_deleted(page, start):
    page.goto(start(method="lead").url)
    button(page, "Paste text").click()
    page.get_by_label("Text", exact=True).fill("A pasted sentence.")
    button(page.get_by_role("dialog"), "Add").click()
    expect(region(page, "Summary")).to_contain_text("A pasted sentence.")
    files = page.evaluate_handle(
        """() => {
          const files = new DataTransfer();
          files.items.add(new File(["A dropped sentence."], "good.txt"));
          files.items.add(new File(["{\\\\rtf1 text}"], "old.rtf"));
          return files;
        }"""
    )
    page.dispatch_event("body", "drop", {"dataTransfer": files})
    expect(page.get_by_role("dialog")).to_contain_text("old.rtf: is RTF")
    page.keyboard.press("Escape")
    expect(region(page, "Summary")).to_contain_text("A dropped sentence.")
    page.locator("#files").set_input_files([file("r.jsonl", '{"size": 1, "kind": ["x"]}')])
    page.get_by_label("Column", exact=True).fill("kind")
    page.keyboard.press("Enter")
    expect(page.locator("#documents li")).to_have_count(3)
    await_results(page)
    button(page, "Delete good.txt").click()
    button(page, "Delete").click()
    expect(page.locator("#documents li")).to_have_count(2)
    button(page, "Delete all").click()
    button(page, "Delete").click()
    expect(button(page, "Choose files")).to_be_visible()


def test_a_list_stands_after_the_sentence_that_introduces_it(page, start):
    page.goto(start(method="lead").url)
    text = "Each walker must bring this kit:\n\n- A map\n- A whistle"
    page.locator("#files").set_input_files([file("walk.txt", text)])
    quoted = region(page, "Summary").locator(".words, .needed")
    expect(quoted).to_contain_text(["this kit:", "A map", "A whistle"])


def test_the_page_follows_documents_that_change_behind_its_back(page, start):
    client = start(method="lead")
    open_samples(page, client)
    client.delete("/page/documents")
    button(page, "Remove the topic rent").click()
    expect(button(page, "Choose files")).to_be_visible()

    page.locator("#files").set_input_files([file("old.txt", "An old sentence.")])
    expect(region(page, "Document")).to_contain_text("An old sentence.")
    client.delete("/page/documents")
    page.locator("#files").set_input_files([file("new.txt", "A new sentence.")])
    expect(region(page, "Document")).to_contain_text("A new sentence.")
    expect(page.locator("#documents .name")).to_have_text(["new.txt"])


def test_a_file_that_was_not_read_is_not_called_known(page, start):
    page.goto(start(method="lead").url)
    expect(button(page, "Choose files")).to_be_visible()
    page.locator("#files").set_input_files([file("r.jsonl", '{"size": 1, "kind": ["x"]}')])
    button(page, "Cancel").click()
    page.locator("#files").set_input_files([file("a.txt", "A sentence.")])
    expect(region(page, "Summary")).to_contain_text("A sentence.")
    assert not page.locator(".notice").count()


def test_a_download_can_be_stopped(page, start):
    open_samples(page, start(method="lead"))
    page.route("**/table/xlsx", lambda _: None)  # it is never answered
    with page.expect_request("**/table/xlsx"):
        button(page, "Download Excel").click()
    button(page, "Stop").click()
    expect(page.locator("#progress")).to_be_empty()


def test_a_topic_without_room_is_not_offered_for_accepting(page, start):
    client = start(method="keyword", saving=True)
    client.upload("a.txt", "The rent is due today. The keys are kept inside.")
    client.put("/page/brief", json={"topics": ["rent", "keys"], "words": 5})
    page.goto(f"{client.url}#correct/1")
    expect(region(page, "keys")).to_contain_text("No room")
    button(page, "Accept the rest").click()
    expect(region(page, "rent")).to_contain_text("Checked")
    expect(button(page, "Accept the rest")).to_be_disabled()


def test_a_token_is_asked_for_and_a_lost_server_is_reported(page, spawn):
    token = "a-token-for-100%-of-the-tests"
    client = spawn("--method", "lead", "--workspace", "work", "--token", token)
    page.goto(client.url)
    page.get_by_label("Token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_text("not the right one")).to_be_visible()
    page.goto(f"{client.url}#correct&token={token}")
    button(page, "Try it on four sample leases").click()
    expect(button(page, "Accept all")).to_be_enabled()
    assert token not in page.url
    client.process.kill()
    client.process.wait()
    button(page, "Accept all").click()
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    expect(page.locator(".training")).to_contain_text("Checked: 0 of 4")
