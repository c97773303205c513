// Where the user's text is kept. Nothing goes to the disk until they say so.

import { call } from "./api.js";
import { blank, button, byId, h } from "./dom.js";
import { dialog } from "./notices.js";
import { changed, state } from "./state.js";

const IN_MEMORY = "Your documents are only in the server’s memory, and are gone when it stops.";

const folder = () => h("p", h("code", state.folder));

export function drawStorage() {
  const label = state.saving
    ? `Saved in ${state.folder.split(/[\\/]/).at(-1)}`
    : "Nothing is saved";
  Object.assign(byId("storage"), { hidden: false, textContent: label, onclick: explain });
}

async function explain() {
  if (state.saving) {
    return dialog("Where your work is saved", [
      h(
        "p",
        "Documents, corrections, ratings and your model are in this folder, on the computer that runs Excerpta:",
      ),
      folder(),
      h(
        "p",
        "Deleting a document removes all that is stored of it. Nothing is sent anywhere else.",
      ),
    ]);
  }
  const content = [h("p", `${IN_MEMORY} To keep them, Excerpta can save them in:`), folder()];
  if (await dialog("Nothing is saved", content, { submit: "Save my work there" }))
    await startSaving();
}

async function startSaving() {
  await call("PUT", "saving");
  state.saving = true;
  changed();
}

/** Stands in for a view whose work must not be lost. */
export function askToSave(title, purpose) {
  return blank(
    title,
    purpose,
    "Each click is saved at once, with the text of your documents. So far nothing has been saved. It would all go in this folder:",
    folder(),
    button("Save my work there", startSaving, { style: "primary" }),
    h("p.hint", "For another folder, start the server with ", h("code", "--workspace DIR"), "."),
  );
}
