"""People at their browsers, who do what the pages offer and nothing else."""

import re

from playwright.sync_api import expect

PASSWORD = "a long enough phrase"
_MOST_TABS = 60
_FOCUSED_NAME = "(document.activeElement.ariaLabel ?? document.activeElement.innerText)?.trim()"
_AT_REST = "document.readyState === 'complete' && !document.querySelector('.htmx-request, .htmx-settling')"


def _starting(words):
    return re.compile(rf"^\s*{re.escape(words)}")


class Member:
    def __init__(self, page):
        self.page = page
        self.main = page.locator("main")
        page.on("dialog", lambda question: question.accept())

    def settle(self):
        """Wait until htmx has wired up whatever it last swapped in."""
        self.page.wait_for_function(f"() => {_AT_REST}")

    def press(self, name):
        self.main.get_by_role("button", name=_starting(name)).first.click()
        self.settle()

    def follow(self, name):
        self.main.get_by_role("link", name=_starting(name)).first.click()
        self.settle()

    def tab(self, name):
        self.page.locator(".tabs").get_by_role("link", name=name, exact=True).first.click()
        self.settle()

    def unfold(self, summary):
        """Open a fold, and return it."""
        heading = self.main.locator("summary:visible", has_text=summary).first
        heading.click()
        return heading.locator("..")

    def fill(self, answers, within=None):
        """Answer fields by their labels: True or False for a tick box, and part of its text for an option."""
        for label, answer in answers.items():
            labelled = (within or self.main).get_by_label(_starting(label))
            field = labelled.and_(self.page.locator("input, select, textarea")).first
            if isinstance(answer, bool):
                field.set_checked(answer)
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(field.locator("option", has_text=answer).first.get_attribute("value"))
            else:
                field.fill(str(answer))

    def tab_to(self, name):
        """Press Tab until the control with this name has the focus, and return the keyboard."""
        for _ in range(_MOST_TABS):
            self.page.keyboard.press("Tab")
            if self.page.evaluate(_FOCUSED_NAME) == name:
                return self.page.keyboard
        raise AssertionError(f"Tab never reached {name}")

    def reads(self, text):
        expect(self.main).to_contain_text(text)

    def sign_up(self, name):
        self.fill({"Username": name, "Password": PASSWORD, "Password again": PASSWORD})
        self.press("Create")


class Player(Member):
    def join(self, link, name):
        self.page.goto(link)
        self.sign_up(name)
        self.follow("Go to the map")
        return self

    def saved(self, words):
        expect(self.main.get_by_role("status").filter(has_text="Saved:")).to_contain_text(words)
        self.settle()

    def choose(self, fleet):
        self.tab("Map")
        self.page.locator(f'#star-map .fleet[aria-label^="{fleet},"]').dispatch_event("click")
        expect(self.main.get_by_role("heading", name=fleet)).to_be_visible()
        self.settle()

    def pick(self, system):
        self.settle()
        self.page.locator(f'#star-map .system[aria-label^="{system}"]').dispatch_event("click")
        self.settle()

    def move(self, fleet, system):
        self.choose(fleet)
        self.pick(system)
        self.saved(f"Move {fleet} to {system}")


class Referee(Member):
    def tool(self, name):
        if not self.page.get_by_role("navigation", name="Referee's tools").count():
            self.tab("Referee")
            if name == "Desk":
                return
        self.tab(name)

    def invitation(self, faction):
        return self.main.get_by_label(f"Invitation for {faction}").input_value()

    def edit(self, title, subject, answers):
        self.tool("Edit")
        self.follow(title)
        chooser = self.main.get_by_role("combobox")
        chooser.select_option(chooser.locator("option", has_text=subject).first.get_attribute("value"))
        self.press("Next")
        self.fill({**answers, "Reason": "Agreed at the club"})
        self.press("Make the edit")
        expect(self.main.locator(".notice.success")).to_be_visible()

    def resolve(self, turn, then=None):
        self.tool("Desk")
        self.press(f"Resolve turn {turn}")
        self.reads(then or f"Turn {turn + 1} is taking orders")
