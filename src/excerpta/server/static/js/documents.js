// The list of documents, and the ways to add and delete them.

import { call } from "./api.js";
import { button, byId, counted, h, redraw } from "./dom.js";
import { confirmDeletion, dialog, notify, withProgress } from "./notices.js";
import { asking, catchUp, go, revise, route, setDocuments, state } from "./state.js";

export const chooseFiles = () => byId("files").click();

export function setUpDocuments() {
  byId("files").accept = state.suffixes.join(",");
  byId("files").onchange = ({ target }) => {
    const files = [...target.files];
    target.value = "";
    addFiles(files);
  };
  byId("add-files").onclick = chooseFiles;
  byId("paste").onclick = pasteText;
  byId("delete-all").onclick = () => remove(state.documents, "documents");
  acceptDrops();
}

export function drawDocuments({ tab, id: open }) {
  const rows = state.documents.map((entry) => {
    const href = `#${tab === "correct" ? tab : "read"}/${entry.id}`;
    const current = tab !== "rate" && entry.id === open ? "true" : null;
    const attributes = { dir: "auto", title: entry.name, "data-key": `open ${entry.id}` };
    return h(
      "li",
      asking()
        ? h("span.name", attributes, entry.name)
        : h("a.name", { ...attributes, href, "aria-current": current }, entry.name),
      button("×", () => remove([entry], `documents/${entry.id}`), {
        style: "icon",
        "aria-label": `Delete ${entry.name}`,
        "data-key": `delete ${entry.id}`,
      }),
    );
  });
  redraw(byId("documents"), rows);
  byId("document-count").textContent = rows.length > 1 ? `(${rows.length})` : "";
  byId("delete-all").hidden = rows.length < 2;
}

export async function pasteText() {
  const fields = [
    h(
      "label.field",
      "Text",
      h("textarea", { name: "text", rows: 12, required: true, dir: "auto" }),
    ),
    h(
      "label.field",
      "Name",
      h("input", { name: "name", placeholder: "Pasted text", maxlength: 200 }),
    ),
  ];
  const form = await dialog("Paste text", fields, { submit: "Add" });
  if (form)
    await addFiles([new File([form.get("text")], form.get("name").trim() || "Pasted text")]);
}

export async function addSamples() {
  const { documents, topics } = await call("POST", "samples");
  await revise({ mode: "topics", topics, sentences: 1, words: null, ratio: null });
  setDocuments(documents);
}

async function addFiles(files) {
  await catchUp();
  const failures = [];
  const before = new Set(state.documents.map(({ id }) => id));
  let finished = 0;
  const addEach = async ({ signal, show }) => {
    for (const [done, file] of files.entries()) {
      if (files.length > 1) show({ label: "Reading files", done, total: files.length });
      try {
        const outcome = await upload(file, signal);
        if (outcome) finished += 1;
        failures.push(...(outcome?.failures ?? []));
      } catch (error) {
        if (signal.aborted) return;
        failures.push(`${file.name}: ${error.message}`);
      }
    }
  };
  await withProgress("Reading", addEach);
  await catchUp();
  const added = state.documents.filter(({ id }) => !before.has(id));
  if (added.length) {
    if (route().tab === "read") go(added.length === 1 ? `read/${added[0].id}` : "read");
  } else if (finished && !failures.length) notify("Nothing new: that is already here.");
  if (failures.length) {
    const list = h(
      "ul.failures",
      failures.slice(0, 100).map((text) => h("li", { dir: "auto" }, text)),
    );
    const rest =
      added.length > 0 && h("p", `${counted(added.length, "other document")} could be read.`);
    dialog("Not everything could be read", [list, rest]);
  }
}

/** Resolves to null if the user declines to name a column. */
async function upload(file, signal, column) {
  if (file.size > state.largest) throw new Error(`is over ${state.largest / 1e6} MB. Split it.`);
  const query = new URLSearchParams({ name: file.name, ...(column && { column }) });
  const outcome = await call("POST", `documents?${query}`, file, signal);
  if (!outcome.wants_column) return outcome;
  const input = h("input", { name: "column", required: true });
  const content = [
    h("p", { dir: "auto" }, outcome.failures[0].replace(/;[^;]*--column\.$/, ".")),
    h("label.field", "Column", input),
  ];
  const form = await dialog("Which column holds the text?", content, { submit: "Read it" });
  return form && upload(file, signal, form.get("column"));
}

async function remove(entries, path) {
  const what = entries.length === 1 ? `“${entries[0].name}”` : `all ${entries.length} documents`;
  const { documents } = await call("GET", "workspace");
  const taught = documents.some((now) => now.taught && entries.some(({ id }) => id === now.id));
  const model = taught ? " So is your model, which learned from it: retrain afterwards." : "";
  const consequence = `Excerpta’s copy is removed, with its corrections and ratings.${model} Your own files are not touched.`;
  if (await confirmDeletion(`Delete ${what}?`, consequence))
    setDocuments(await call("DELETE", path));
}

function acceptDrops() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    byId("dropping").hidden = false;
  });
  byId("dropping").ondragleave = () => (byId("dropping").hidden = true);
  addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    byId("dropping").hidden = true;
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
    const found = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : item.getAsFile();
    });
    const files = (await Promise.all(found)).flat();
    if (files.length) await addFiles(files);
    else notify("That folder holds no file of a kind that Excerpta reads.");
  });
}

/** The files of a dropped folder that are of a kind that Excerpta reads. */
async function filesIn(folder) {
  const [reader, files] = [folder.createReader(), []];
  const nextEntries = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries; (entries = await nextEntries()).length;) {
    for (const entry of entries.filter(({ name }) => !/^(\.|~\$)/.test(name))) {
      if (entry.isDirectory) files.push(...(await filesIn(entry)));
      else if (state.suffixes.some((suffix) => entry.name.toLowerCase().endsWith(suffix))) {
        files.push(await new Promise((resolve, reject) => entry.file(resolve, reject)));
      }
    }
  }
  return files.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
}
