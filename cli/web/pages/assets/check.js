// Runs the verifier on the export or proof that the page carries.
(async () => {
  "use strict";
  const byId = (/** @type {string} */ id) =>
    /** @type {HTMLElement} */ (document.getElementById(id));
  const text = await carried("fairdeal-data").catch(() => ""); // The panel then gives no verdict.
  // A page that warns of its own log gets no tick, even where it took a key to find the fault.
  const alarms = [...document.querySelectorAll("body > [role=alert]")].map((p) => p.textContent);
  // The page's own receipt would prove nothing, so only the reader supplies one.
  Fairdeal.mount(byId("check"), { text, alarms, takesExport: document.body.matches(".handout") });

  const save = byId("save");
  save.hidden = !text;
  save.addEventListener("click", () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    link.download = save.dataset.name ?? "";
    link.click();
  });
})();
