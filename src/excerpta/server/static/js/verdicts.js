// Corrections: saved one after another, and undone in reverse.

import { call } from "./api.js";
import { changed, state } from "./state.js";

/** For each action, the document and what its topics had before. */
const history = [];
let queue = Promise.resolve();

const without = (indices, index) => indices.filter((other) => other !== index);

// Each of these gives the change to make to a topic.
export const accept =
  (index) =>
  ({ correction: { accepted, rejected } }) => ({
    accepted: [...without(accepted, index), index],
    rejected: without(rejected, index),
    absent: false,
  });
export const reject =
  (index) =>
  ({ correction: { accepted, rejected } }) => ({
    accepted: without(accepted, index),
    rejected: [...without(rejected, index), index],
  });
export const withdraw =
  (index) =>
  ({ correction: { accepted, rejected } }) => ({
    accepted: without(accepted, index),
    rejected: without(rejected, index),
  });
export const setAbsent = (absent) => () => ({ accepted: [], absent });
export const acceptAsShown = ({ passages, covered }) => ({
  accepted: passages.map(({ sentence }) => sentence),
  absent: !covered,
});

export const canUndo = () => history.length > 0;

export function amend(id, names, change) {
  return inTurn(async () => {
    const before = [];
    for (const name of names) {
      const topic = resultOf(id).topics.find((each) => each.name === name);
      await save(id, name, { ...topic.correction, ...change(topic) });
      if (before.push([name, topic.correction]) === 1) history.push({ id, before });
    }
  });
}

/** Resolves to the id of the document that changed. */
export function undo() {
  return inTurn(async () => {
    const { id, before } = history.at(-1) ?? { before: [] };
    const stillThere = (name) => resultOf(id)?.topics.some((topic) => topic.name === name);
    for (const [name, correction] of before) if (stillThere(name)) await save(id, name, correction);
    history.pop();
    return id;
  });
}

async function inTurn(action) {
  const turn = queue.then(action).finally(changed);
  queue = turn.catch(() => {});
  return await turn;
}

const resultOf = (id) => state.results?.documents?.find((result) => result.id === id);

/** The page shows a correction only once the server has it on the disk. */
async function save(id, topic, { accepted, rejected, absent }) {
  const { brief, results } = state;
  const verdict = { brief, topic, accepted, rejected, absent };
  const { document, training } = await call("PUT", `documents/${id}/correction`, verdict);
  results.documents = results.documents.map((result) => (result.id === id ? document : result));
  results.training = training;
}
