// The way in: by an invitation, a seat that this browser holds, or a seat file.

import checker from "../checker.js";
import { download } from "./files.js";
import { digestOf, join, makeKey, readInvitation } from "./joining.js";
import { Key, newSeed } from "./key.js";
import { Screens } from "./screens.js";
import { LiveSeat } from "./seat.js";
import { readSeatFile } from "./seatfile.js";
import { Store } from "./store.js";
import { isError, TableError } from "./table.js";
import { Vault } from "./vault.js";

const { demandWebCrypto, Fault } = checker;

/** @typedef {import("./journal.js").SeatRecord} SeatRecord */
/** @typedef {import("./joining.js").Link} Link */
/** @typedef {import("./types.js").Role} Role */

const PAGES = { player: "./", gm: "gm.html" };
const ASK = "Ask the GM for a new invitation.";

/** @returns {Link} */
function readLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [campaign, secret, table] = ["campaign", "secret", "table"].map((f) => fields.get(f) ?? "");
  return { campaign, secret, table: /^https?:/.test(table) && URL.canParse(table) ? table : "" };
}

/** Takes the secret out of the address bar. @param {Pick<Link, "campaign" | "table">} link */
function showAddress({ campaign, table }) {
  history.replaceState(null, "", `#${new URLSearchParams({ campaign, ...(table && { table }) })}`);
}

/** @returns {Promise<never>} */
const forever = () => new Promise(() => {});

/** The store, or why this browser cannot play. */
async function equip() {
  if (!isSecureContext) {
    return (
      "It came over plain HTTP, where browsers switch off signatures. Ask the GM for an address " +
      "that starts with https://."
    );
  }
  try {
    await demandWebCrypto();
    await Key.from(newSeed());
    AbortSignal.any([]); // Some browsers got the signatures a little before the rest.
  } catch {
    return (
      "This browser is too old, or lacks the signatures that the game needs (Ed25519). Update it, or " +
      "open your invitation in a current Chrome, Firefox or Safari."
    );
  }
  return Store.open().catch(
    () => "This browser keeps nothing for this site. Allow it to store data, and reload.",
  );
}

/** @type {(seat: LiveSeat, holds: () => boolean) => Promise<void>} */
const until = (seat, holds) =>
  new Promise((resolve) => {
    const look = () => holds() && resolve(seat.removeEventListener("change", look));
    seat.addEventListener("change", look);
    look();
  });

class Door {
  /**
   * @param {Store} store
   * @param {Screens} screens
   * @param {Role} role
   * @param {Link} link
   */
  constructor(store, screens, role, link) {
    this.store = store;
    this.screens = screens;
    this.role = role;
    this.link = link;
  }

  async enter() {
    const { link, role } = this;
    const here = (await this.store.seats()).filter(
      (record) => record.role === role && (!link.campaign || record.campaign === link.campaign),
    );
    const digest = await digestOf(link.secret);
    const begun = link.secret ? here.find(({ invitation }) => invitation === digest) : here[0];
    const held = here.find(({ joining }) => !joining);
    try {
      // An old link must not bring back a key that a newer one has replaced.
      if (begun) return await this.open(begun.joining || !held ? begun : held);
      if (link.secret) return await this.invited(held);
    } catch (error) {
      if (error instanceof Fault) return this.restore("What this browser kept is damaged", ASK);
      if (!(error instanceof TableError)) throw error;
      if (held) return this.open(held);
      showAddress(link);
      if (error.code !== "invitation-used")
        return this.restore("This invitation does not work", error.message);
      return this.restore(
        "This invitation has been used",
        `If not by you, tell the GM at once. ${ASK}`,
      );
    }
    const text =
      "Scan your invitation, or ask the GM for a new one. Browsers forget after a while.";
    return this.restore("You have no place at this table yet", text);
  }

  /** @type {<T>(call: () => Promise<T>) => Promise<T>} */
  async patiently(call) {
    for (;;) {
      try {
        return await call();
      } catch (error) {
        if (!isError(error, "offline")) throw error;
        await this.screens.unreachable(/** @type {Error} */ (error).message);
        this.screens.tell("Connecting…");
      }
    }
  }

  /** @param {SeatRecord} [held] */
  async invited(held) {
    const read = () => readInvitation(this.link);
    const invitation = await (held ? read() : this.patiently(read));
    if (invitation.role !== this.role) {
      location.replace(PAGES[invitation.role] + location.hash);
      return forever();
    }
    const vault = held && (await Vault.open(this.store, held).catch(() => undefined));
    const seat = vault && new LiveSeat(vault);
    if (seat) await until(seat, () => seat.status !== "connecting");
    const hers = invitation.who.every((who) => seat?.slice.mine.includes(who));
    if (held && seat?.status === "current" && hers && held.table === this.link.table) return seat;
    const other = seat &&
      !hers && { name: seat.name, save: async () => download(await seat.saveSeat()) };
    if (!(await this.screens.invite(invitation, other || undefined)) && seat) return seat;
    const record = await makeKey(this.store, invitation, vault);
    showAddress(record);
    if (!seat) return this.open(record);
    // The old seat follows for as long as the page lives.
    location.reload();
    return forever();
  }

  /** @type {(title: string, text: string) => Promise<LiveSeat>} */
  async restore(title, text) {
    const record = await this.screens.noSeat(title, text, async (file) => {
      const saved = await readSeatFile(await file.text());
      saved.record.table = this.link.table || saved.record.table;
      await this.store.write(saved.record.key, saved);
      return saved.record;
    });
    showAddress(record);
    if (record.role === this.role) return this.open(record);
    location.replace(PAGES[record.role] + location.hash);
    return forever();
  }

  /** @param {SeatRecord} stored */
  async open(stored) {
    this.screens.tell("Connecting…");
    const record = {
      ...(await this.patiently(() => join(this.store, stored))),
      opened: Date.now(),
    };
    await this.store.write(record.key, { record }, false);
    const seat = new LiveSeat(await Vault.open(this.store, record));
    if (seat.slice.head.size) return seat;
    // A new seat has nothing to show until its entries have come.
    await until(seat, () => {
      const banner = seat.banners.find(({ id }) => !id.startsWith("earlier"));
      if (banner) this.screens.tell(banner.text, banner.advice);
      else if (seat.status === "offline") this.screens.tell("Waiting for the table…");
      return seat.slice.head.size > 0 && seat.status !== "connecting";
    });
    return seat;
  }
}

/**
 * Draws into `root` until there is a seat, and leaves it empty.
 * @type {(root: Element, role: Role) => Promise<import("./types.js").Seat>}
 */
export async function enter(root, role) {
  const link = readLink();
  // An invitation that is opened in this same tab changes only the fragment.
  addEventListener("hashchange", () => readLink().secret && location.reload());
  const screens = new Screens(root, link.table);
  const store = await equip();
  if (typeof store === "string") {
    screens.tell("This page cannot play here", store);
    return forever();
  }
  screens.tell("Connecting…");
  const seat = await new Door(store, screens, role, link).enter().catch((error) => {
    screens.tell("This page could not start", `Reload it. If that fails, tell the GM: ${error}`);
    throw error;
  });
  showAddress({ campaign: seat.slice.campaign.id, table: link.table });
  root.replaceChildren();
  seat.act();
  return seat;
}
