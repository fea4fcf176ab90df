"""The phone's `Slice` in Chromium, with the seat's own key and envelopes, and no server."""

import base64
import json
from importlib.resources import files

from cli.web.pages import checker

ORIGIN = "https://slice.test"
DRIVER = """
import checker from "./checker.js";
import { bytesOf, Key } from "./seat/key.js";
import { sliceFor } from "./seat/vault.js";

function holdingsOf(slice) {
  const { game } = slice;
  const of = {
    falkenstein: (who) => ({
      hand: game.hand(who)?.cards ?? null,
      banked: game.banked(who)?.ref ?? null,
      ranks: Object.fromEntries(game.ranks(who)),
      submission: game.submission(who)?.at ?? null,
    }),
    dicepool: (who) => ({
      willpower: game.willpower(who).points,
      ...game.harm(who),
      checks: game.checks.flatMap((it) => ([...it.who, it.subject].includes(who) ? it.last : [])),
    }),
    freeform: (who) => ({
      hand: game.hand(who)
        .map(({ ref, face }) => ({ ref, card: face }))
        .sort((one, other) => (one.ref < other.ref ? -1 : 1)),
      pools: Object.fromEntries([...game.pools(who)].map(([name, { value }]) => [name, value])),
      decks: Object.fromEntries(game.decks.map(({ name, id }) => [name, id])),
    }),
  };
  return Object.fromEntries(slice.mine.map((who) => [who, of[slice.campaign.rules](who)]));
}

const lookAt = (slice) => structuredClone({
  problems: slice.problems.map(({ code, entry }) => [code, entry]),
  doubts: slice.doubts.map(({ code, entry }) => [code, entry]),
  waits: slice.waits.map(({ entry }) => entry),
  holdings: holdingsOf(slice),
  lane: slice.lane ?? null,
  head: slice.head,
  session: slice.session,
});

// How many signatures the latest part took.
let verified = 0;
const verify = crypto.subtle.verify.bind(crypto.subtle);
crypto.subtle.verify = (...given) => (verified++, verify(...given));

globalThis.follow = async ({ seed, first, sent, log, more }) => {
  const slice = await sliceFor(first, await Key.from(bytesOf(seed)));
  const looks = [];
  for (const { part, root, floor, request } of sent) {
    const due = request && slice.stakesFor(request.type, request.command, request.draw.stakes);
    const stakes = await due?.catch(({ code }) => code);
    verified = 0;
    const thrown = await slice.add(part, root, floor).then(() => null, (fault) => {
      if (!(fault instanceof checker.Fault)) throw fault;
      return { code: fault.code, evidence: fault.evidence };
    });
    looks.push({ ...lookAt(slice), thrown, stakes });
  }
  const entries = [...slice.entries.values()].map(({ body, signed, ...told }) => [told.seq, told]);
  return JSON.stringify({
    ...looks.at(-1),
    looks,
    verified,
    entries: Object.fromEntries(entries),
    messages: slice.problems.map(({ message }) => message),
    withheld: log.filter((entry) => slice.concerns(entry)).map(({ seq }) => seq),
    evidence: slice.evidence(),
    more: await (0, eval)(more)(slice),
  });
};
"""


class Phone:
    def __init__(self, browser):
        self.context = browser.new_context(offline=True)
        self.context.route(f"{ORIGIN}/**", self._serve)
        self.page = self.context.new_page()
        self.page.goto(f"{ORIGIN}/")
        self.page.evaluate("import('./driver.js').then(() => {})")

    @staticmethod
    def _serve(route):
        name = route.request.url.removeprefix(f"{ORIGIN}/")
        if not name.endswith(".js"):
            return route.fulfill(body="", content_type="text/html")
        made = {"checker.js": checker.module, "driver.js": lambda: DRIVER}.get(name)
        code = made() if made else (files("cli.web") / "app" / name).read_text(encoding="utf-8")
        return route.fulfill(body=code, content_type="text/javascript; charset=utf-8")

    def follow(self, feed, more="() => null"):
        """What a phone makes of all that a feed has sent. `more` is a function of its slice."""
        log = [json.loads(raw) for raw in feed.host._signed()[0]]
        seed = base64.b64encode(feed.key._private.private_bytes_raw()).decode()
        job = {"seed": seed, "first": log[0], "sent": feed.sent, "log": log, "more": more}
        seen = json.loads(self.page.evaluate("(job) => follow(JSON.parse(job))", json.dumps(job)))
        seen["entries"] = {int(seq): told for seq, told in seen["entries"].items()}
        for name in ("problems", "doubts"):
            seen[name] = [*map(tuple, seen[name])]
        return seen

    def verify(self, document, **kept):
        """What the verifier's page would make of a file."""
        code = "async ([text, kept]) => (await import('./checker.js')).default.verify(text, kept)"
        return self.page.evaluate(code, [json.dumps(document), kept])
