// Runs the verifier on the export or proof that the page carries.
(() => {
  "use strict";
  const text = JSON.parse(document.getElementById("fairdeal-data").textContent);
  // The page's own receipt would prove nothing, so only the reader supplies one.
  Fairdeal.mount(document.getElementById("check"), { text, receipts: [] });

  const save = document.getElementById("save");
  save.hidden = false;
  save.addEventListener("click", () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    link.download = save.dataset.name;
    link.click();
  });
})();
