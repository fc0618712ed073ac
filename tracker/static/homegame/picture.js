// Chat apps want a PNG, so a recap's or a season's SVG is drawn on a canvas, and then shared or saved.

import { make } from "./dom.js";
import { showError } from "./status.js";

document.addEventListener("click", async (event) => {
  const link = event.target.closest("[data-picture]");
  if (!link) return;
  event.preventDefault();
  const image = make("img", { src: link.href });
  try {
    await image.decode();
  } catch {
    return showError("The picture could not be fetched. Check the signal, and try again in a moment.");
  }
  const canvas = make("canvas", { width: image.naturalWidth, height: image.naturalHeight });
  canvas.getContext("2d").drawImage(image, 0, 0);
  const name = `${link.dataset.picture}.png`;
  const files = [new File([await new Promise((done) => canvas.toBlob(done))], name, { type: "image/png" })];
  const save = () => make("a", { href: canvas.toDataURL(), download: name }).click();
  if (!navigator.canShare?.({ files })) return save(); // browsers offer sharing only over HTTPS
  navigator.share({ files }).catch((error) => error.name === "AbortError" || save());
});
