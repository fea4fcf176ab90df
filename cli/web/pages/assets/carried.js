/**
 * What one of the page's data scripts holds. A long value is compressed, and comes out as text.
 * @param {string} id
 * @returns {Promise<any>}
 */
async function carried(id) {
  "use strict";
  const PACKED = "data:application/gzip;base64,";
  const value = JSON.parse(document.getElementById(id)?.textContent ?? "");
  if (typeof value !== "string" || !value.startsWith(PACKED)) return value;
  const letters = atob(value.slice(PACKED.length));
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}
