// @ts-check
// Someone joins, from the pad.
import { byId } from "../kit.js";
import { state } from "../live.js";
import { nameOf, submit } from "../waiting.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("newcomer"));
const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));

byId("pad-join").onclick = () => {
  form.reset();
  const seats = state.seats.map((player) => new Option(nameOf(player), player, false, true));
  byId("newcomer-seat").replaceChildren(...seats);
  dialog.showModal();
};
byId("newcomer-close").onclick = () => dialog.close();

/** @param {() => void} listener Told that the open round should take the new seats. */
export function onJoin(listener) {
  form.onsubmit = () => {
    const fields = [...new FormData(form)].map(([name, value]) => [name, `${value}`]);
    const label = `Adding ${new FormData(form).get("name")}`;
    submit({ kind: "button", round: 0, path: "/players", fields, label, text: "" });
    listener();
  };
}
