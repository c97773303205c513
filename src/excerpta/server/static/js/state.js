// What the page knows, and the results that follow from it.

import { call, follow } from "./api.js";
import { withProgress } from "./notices.js";

/** The server's `/page/workspace`, and: */
export const state = {
  /** The summaries or the answer. They stay on show, dimmed, while `fresh` ones are made. */
  results: null,
  fresh: false,
  failure: null,
};
const sources = new Map();
let reading = null;
let revisions = Promise.resolve();

export const changed = () => dispatchEvent(new Event("statechange"));
export const asking = () => state.brief.mode === "question";

export async function load() {
  Object.assign(state, await call("GET", "workspace"));
}

/** Change the form. `changes` may be a function of the brief, since revisions wait their turn. */
export async function revise(changes) {
  const revision = revisions.then(async () => {
    const brief = { ...state.brief, ...(changes.call ? changes(state.brief) : changes) };
    const kept = await call("PUT", "brief", brief);
    if (kept.mode !== state.brief.mode) state.results = null;
    state.brief = kept;
    outdate();
  });
  revisions = revision.catch(() => {
    state.brief = { ...state.brief }; // so that the form goes back to what holds
    changed();
  });
  await revision;
}

export function setDocuments(documents) {
  sources.clear();
  Object.assign(state, { documents, results: null });
  outdate();
}

const isListed = (documents) =>
  documents.length === state.documents.length &&
  documents.every(({ id, name }, at) => {
    const known = state.documents[at];
    return known.id === id && known.name === name;
  });

/** Another tab may have changed the documents, and a restart may have emptied the server. */
export async function catchUp() {
  const { documents, saving } = await call("GET", "workspace");
  state.saving = saving;
  if (!isListed(documents)) setDocuments(documents);
}

export function outdate() {
  reading?.abort();
  reading = null;
  Object.assign(state, { fresh: false, failure: null });
  changed();
}

/** Start on the results, unless they are there or under way. */
export async function wantResults() {
  if (state.fresh || state.failure || reading) return;
  const controller = (reading = new AbortController());
  const [label, path] = asking()
    ? ["Looking for the answer", "answer"]
    : ["Summarizing", "summaries"];
  const outcome = await withProgress(
    label,
    async (watch) => {
      const results = await follow(path, state.brief, watch);
      if (results.documents && !isListed(results.documents)) await catchUp();
      return results;
    },
    controller,
  ).then(
    (results) => ({ results, fresh: true }),
    (failure) => ({ results: null, failure }),
  );
  if (reading !== controller) return;
  reading = null;
  Object.assign(state, outcome);
  changed();
}

export async function sourceOf(id) {
  if (!sources.has(id)) sources.set(id, await call("GET", `documents/${id}`));
  return sources.get(id);
}

/** The address, such as `#rate/3/report`, as `{tab, id, part}`. */
export function route() {
  const [tab, id, part] = location.hash.slice(1).split("/");
  return { tab: ["correct", "rate"].includes(tab) ? tab : "read", id: Number(id) || null, part };
}

export function go(address) {
  if (location.hash === `#${address}`) changed();
  else location.hash = address;
}
