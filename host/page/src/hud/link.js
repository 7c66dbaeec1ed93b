// @ts-check
// A link to give to somebody: as a QR code, as text, and through the phone's own way of sharing.
import { encode } from "uqr";
import { el, svg } from "../dom.js";
import { toast } from "./toasts.js";

const OWN_MACHINE = /^(localhost|127\.[\d.]+|\[::1\])$/;
const LOCAL_ONLY =
  "This link works only on this computer. For a phone, use the computer's network address.";

/** @param {string} link */
function qrCode(link) {
  const { data, size } = encode(link, { ecc: "M", border: 3 });
  const dots = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return svg(
    "svg",
    {
      class: "qr",
      viewBox: `0 0 ${size} ${size}`,
      role: "img",
      "aria-label": "QR code of the link",
    },
    svg("path", { d: dots.join("") }),
  );
}

/**
 * @param {string} link
 * @param {string} label What the link is, for a screen reader.
 * @param {Node[]} buttons
 */
export function linkBox(link, label, ...buttons) {
  /** @type {HTMLInputElement} */
  const text = el("input", { readonly: true, value: link, "aria-label": label });
  text.onfocus = () => text.select();
  async function copy() {
    text.select();
    // Without TLS a page has no `clipboard`, but the older way still works.
    const copied = await (navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    ) ?? document.execCommand("copy"));
    toast(copied ? "The link is copied." : "The link is selected: copy it from there.");
  }
  const send = () => navigator.share({ url: link }).catch(() => null); // it fails if called off
  return el(
    "div",
    { class: "link" },
    qrCode(link),
    el(
      "div",
      { class: "stack" },
      text,
      el(
        "div",
        { class: "row" },
        el("button", { onclick: copy }, "Copy"),
        "share" in navigator && el("button", { onclick: send }, "Send"),
        buttons,
      ),
    ),
    OWN_MACHINE.test(new URL(link).hostname) && el("small", null, LOCAL_ONLY),
  );
}
