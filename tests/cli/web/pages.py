"""Campaigns for the pages' tests, and ways to read a page."""

import json
import re

from tests.support import FIXTURES, Cli

PHONE = {"viewport": {"width": 360, "height": 740}}
# Each would run, restyle, end its element or reorder the line, if it were not kept as text.
HOSTILE = [
    '<img src=x onerror="window.ran=1">',
    "</script><script>window.ran=1</script>",
    "<!--<script> {{ 7*7 }} &amp;",
    "=1+1 [bold red]rich[/]",
    "W" * 70,
]


def played(folder, rules, roster, script):
    cli = Cli(folder)
    cli(f"init 'The Winter Ball' --rules {rules}")
    cli("character import", FIXTURES / roster)
    cli("run", FIXTURES / script)
    return cli


def dealt(cli, *characters):
    """A Falkenstein night in progress. Each character is the words after `character add`."""
    cli("init 'The Winter Ball' --rules falkenstein")
    for character in characters:
        cli(f"character add {character}")
    cli("session open")
    cli("cut otter")
    cli("deal")


def embedded(html, name="fairdeal-data"):
    [text] = re.findall(f'<script type="application/json" id="{name}">(.*?)</script>', html)
    return json.loads(text)


def cards_in(locator):
    """The cards drawn inside an element, with None for one that is face down."""
    found = locator.locator("[data-card]").evaluate_all("all => all.map(c => c.dataset.card)")
    return [code or None for code in found]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def verdict(page):
    """What the page's verifier says, once it has finished."""
    done = page.locator('#check:is([data-state="ok"], [data-state="failed"])')
    done.wait_for(state="attached")
    return done.get_attribute("data-state")
