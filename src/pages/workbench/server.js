// Talking to gabarito.

/** What this tab has open. A problem's folder ends with "/". With no source, the program has no file yet. */
const chosen = { problem: "", source: "" };

/** @param {string} id */
function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Asks gabarito to do something. It fails with gabarito's own words, or with none if it cannot be reached.
 * @param {string} action
 * @param {object} details
 * @returns {Promise<any>}
 */
async function ask(action, details = {}) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ action, ...details }) };
  const response = await fetch(`api?${document.documentElement.lang}`, request).catch(() => null);
  byId("lost").hidden = response !== null && response.status !== 403;
  if (response?.status === 413) throw new Error(t("That is too large.", "Isso é grande demais."));
  const answer = response?.ok ? await response.json() : { error: "" };
  if ("error" in answer) throw new Error(answer.error);
  return answer;
}

/** @param {unknown} error */
function showError(error) {
  const words = error instanceof Error ? error.message : "";
  byId("error").replaceChildren(...withCode(words));
  byId("error").hidden = !words;
}

/** The end of the line of things to do. */
let latestTurn = Promise.resolve();

/**
 * Does something once all that was asked for earlier is done, so that no answer meets a page that has moved on.
 * @param {() => unknown} work
 */
function inTurn(work) {
  latestTurn = latestTurn.then(work).then(() => {}, showError);
  return latestTurn;
}

/**
 * The same, for what the student asked for. That also clears the last error.
 * @param {() => unknown} work
 */
function onRequest(work) {
  return inTurn(() => {
    showError(null);
    return work();
  });
}

/**
 * A button whose work waits for its turn.
 * @param {string} words
 * @param {() => unknown} work
 */
function actionButton(words, work, className = "") {
  return button(words, () => onRequest(work), className);
}

/**
 * Whether `content` differs from what it was the last time that this part of the page was drawn.
 * @param {string} part
 * @param {unknown} content
 */
function needsDrawing(part, content) {
  const text = JSON.stringify([document.documentElement.lang, content]);
  return lastDrawn.get(part) !== text && Boolean(lastDrawn.set(part, text));
}

/** @type {Map<string, string>} */
const lastDrawn = new Map();
