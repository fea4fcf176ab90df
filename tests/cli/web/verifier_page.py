"""The standalone verifier in Chromium, and the same questions put to `fairdeal verify`."""

import base64
import json

BYTES = "Uint8Array.from(atob(data), (char) => char.charCodeAt(0))"


class Verifier:
    def __init__(self, page):
        self.page = page
        self.panel = page.locator("#verifier")

    def verify(self, data, **kept):
        """`Fairdeal.verify` of a file's bytes."""
        code = f"([data, kept]) => Fairdeal.verify({BYTES}, kept)"
        return self.page.evaluate(code, [base64.b64encode(data).decode(), kept])

    def caught(self, data, **kept):
        return faults(self.verify(data, **kept))

    def verify_all(self, hosts):
        """The verdict on each forger's log, in one visit to the page."""
        texts = [b"\n".join(host.lines()).decode() for host in hosts]
        code = "(texts) => Promise.all(texts.map((text) => Fairdeal.verify(text)))"
        return self.page.evaluate(code, texts)

    def drop(self, path):
        """Drags the file in as the system would, and gives the state that the panel ends in."""
        self._forget_state()
        session = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            session.send("Input.dispatchDragEvent", {"type": step, "x": 9, "y": 9, "data": data})
        return self.state()

    def choose(self, path):
        self._forget_state()
        self.page.set_input_files("input[type=file]", path)
        return self.state()

    def enter(self, **fields):
        enter(self.page, **fields)

    def _forget_state(self):
        self.panel.evaluate("(panel) => delete panel.dataset.state")

    def state(self):
        self.page.wait_for_selector("#verifier[data-state]:not([data-state=checking])")
        return self.panel.get_attribute("data-state")

    @property
    def text(self):
        return self.panel.inner_text()


def enter(page, **fields):
    """Fills in the panel's form from its first field on, with the keyboard alone."""
    inputs = page.locator(".fd-fields input")
    inputs.first.focus()
    for name in inputs.evaluate_all("all => all.map((input) => input.name)"):
        page.keyboard.press("ControlOrMeta+A")
        page.keyboard.press("Backspace")
        page.keyboard.type(fields.pop(name, ""))
        page.keyboard.press("Tab")
    assert not fields
    page.keyboard.press("Enter")


def faults(verdict):
    """The code and entry of each problem, also where the command could not check at all."""
    problems = verdict["problems"] if "problems" in verdict else [verdict["error"]]
    return [(problem["code"], problem.get("entry")) for problem in problems]


def by_command(cli, data, receipts=(), cuts=()):
    (cli.folder / "checked").write_bytes(data)
    words = [f"--receipt={receipt}" for receipt in receipts]
    words += ["--cut={name}={word}@{receipt}".format(**cut) for cut in cuts]
    return json.loads(cli.run("verify checked --json", *words).out)


def receipt_before(path, word):
    """The receipt that the table got just before this word."""
    entries = map(json.loads, path.read_bytes().splitlines()[1:-1])
    cut = next(entry for entry in entries if entry["body"]["command"].get("word") == word)
    return f"{cut['seq']}-{base64.b64decode(cut['prev'])[:16].hex()}"
