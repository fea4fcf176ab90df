"""Each browser engine gives the verdicts of fixtures/signatures.json."""

import json

import pytest

from cli.web.pages import checker
from ledger import limits
from tests.support import signatures

pytest.importorskip("selenium")

from tests.cli.table.engines import firefox, webkit

CASES = signatures.stored()
_PLAIN = CASES["checkpoints"][0]["note"]
_ROOM = limits.CHECKPOINT_BYTES - len(f"{_PLAIN}—  AAAA\n".encode())
CASES["checkpoints"] += [
    {"what": f"{more} bytes too long", "holds": not more, "note": f"{_PLAIN}— {name} AAAA\n"}
    for more, name in enumerate(("w" * _ROOM, "w" * (_ROOM - 1) + "é"))
]
MISJUDGED = """async ({ signatures, campaign: id, host, checkpoints }) => {
  const wrong = [];
  for (const { what, holds, key, message, signature } of signatures) {
    const signer = await signerOf(key);
    if ((await signer.signed(message, unbase64(signature))) !== holds) wrong.push(what);
  }
  const campaign = { id, host: await signerOf(host) };
  for (const { what, holds, note } of checkpoints) {
    const said = await openCheckpoint(note, campaign).catch((fault) => fault);
    if (holds ? said.size !== 12 : said.code !== "bad-checkpoint") wrong.push(what);
  }
  return wrong;
}"""


def test_in_chromium(inside):
    assert inside(MISJUDGED, CASES) == []


@pytest.mark.soak
@pytest.mark.parametrize("engine", [firefox, webkit])
def test_in_another_engine(engine, tmp_path):
    opened = f"globalThis.misjudged = {MISJUDGED}; globalThis.Fairdeal ="
    script = checker.script().replace("globalThis.Fairdeal =", opened)
    page = tmp_path / "page.html"
    page.write_text(f'<meta charset="utf-8"><script>{script}</script>', encoding="utf-8")
    with engine() as driver:
        driver.get(page.as_uri())
        call = "return window.misjudged(JSON.parse(arguments[0]))"
        assert driver.execute_script(call, json.dumps(CASES)) == []
