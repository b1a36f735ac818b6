// @ts-check
// Reads the sheet again as soon as a choice is changed, so that the preview is never out of date.
import { byId } from "./kit.js";

const form = /** @type {HTMLFormElement} */ (byId("reading"));
form.addEventListener("change", ({ target }) => {
  // A typed field changes when it is left, often by the very tap that sends the form.
  if (/** @type {HTMLInputElement} */ (target).type !== "text") form.submit();
});
