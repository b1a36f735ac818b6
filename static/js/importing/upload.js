// @ts-check
// On iOS, a form with a file can reach a service worker with no body (Enketo pull request 1584).
// So the file goes as text, packed as `ImportForm.kept` is.
import { element } from "../kit.js";

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
async function packed(file) {
  const deflated = new Response(file.stream().pipeThrough(new CompressionStream("deflate")));
  const reader = new FileReader();
  reader.readAsDataURL(await deflated.blob());
  await new Promise((resolve) => (reader.onloadend = resolve));
  return `${reader.result}`.replace(/^.*,/, "");
}

/** @param {SubmitEvent} event */
async function sendAsText(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const file = form.file?.files[0];
  if (!file || !navigator.serviceWorker?.controller || !self.CompressionStream) return;
  event.preventDefault();
  const fields = new FormData(form);
  for (const name of ["file", "pasted"]) fields.delete(name);
  try {
    fields.set("kept", await packed(file));
    fields.set("file_name", file.name.slice(0, 100));
  } catch {
    return form.submit(); // the browser then says why it cannot read the file
  }
  const inputs = [...fields].map(([name, value]) =>
    element("input", { type: "hidden", name, value })
  );
  const { action, method, enctype } = form;
  const copy = element("form", { action, method, enctype, hidden: "" }, ...inputs);
  document.body.append(copy);
  copy.submit();
}

addEventListener("submit", sendAsText);
