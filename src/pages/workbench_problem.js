// Talking to gabarito, and the problem's panel.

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
  byId("error").textContent = error instanceof Error ? error.message : "";
  byId("error").hidden = !byId("error").textContent;
}

/** What was last pasted as a statement. Its HTML is only ever sent on as text, and never drawn. */
let clipboard = { text: "", html: "" };

/** @param {ClipboardEvent} event */
function rememberClipboard({ clipboardData }) {
  clipboard = { text: clipboardData?.getData("text/plain") ?? "", html: clipboardData?.getData("text/html") ?? "" };
}

/**
 * The HTML of the statement, unless its text was edited after it was pasted, or the HTML is too large to send.
 * @param {string} text
 */
function pastedHtml(text) {
  const isUnedited = text.trim() === clipboard.text.replaceAll("\r\n", "\n").trim();
  return isUnedited && clipboard.html && clipboard.html.length < 3_000_000 ? clipboard.html : null;
}

/** The text of input.format as it is on the disk. */
let savedFormat = "";

async function showProblem() {
  const problem = field("problem").value;
  byId("pasting").hidden = Boolean(problem);
  byId("about").hidden = byId("shape").hidden = byId("brute").hidden = true;
  if (!problem) return;
  /** @type {{title: string, statement: string | null, examples: string[][], format: string | null, references: string[]}} */
  const { title, statement, examples, format, references } = await ask("describe", { problem });
  if (problem !== field("problem").value) return;
  const pairs = examples.map(([input, answer]) => make("div", "texts", figure(t("Input", "Entrada"), input), figure(t("Output", "Saída"), answer)));
  byId("statement").replaceChildren(make("p", "", make("b", "", title)), sentence("p", statement ?? ""), ...pairs);
  byId("about").hidden = false;
  byId("shape").hidden = byId("brute").hidden = format === null;
  field("format").value = savedFormat = format ?? "";
  byId("references").textContent = references.length
    ? t(`The answers come from ${references.join(", ")}.`, `As respostas vêm de ${references.join(", ")}.`)
    : t("A slow but sure solution gives the right answer to new inputs. Add it as a program below, and choose it here.", "Uma solução lenta, mas segura, dá a resposta certa de entradas novas. Acrescente-a como um programa, abaixo, e escolha-a aqui.");
  await showSamples();
}

async function showSamples() {
  const [problem, format] = [field("problem").value, field("format").value];
  /** @type {{samples: string[], misfit: string | null, isBroken?: boolean}} */
  const { samples, misfit, isBroken } = format ? await ask("preview", { problem, format }).catch((error) => ({ samples: [], misfit: error.message, isBroken: true })) : { samples: [], misfit: null };
  if (format !== field("format").value) return;
  const figures = samples.map((sample, nth) => figure(t(`Sample ${nth + 1}`, `Amostra ${nth + 1}`), sample));
  byId("samples").replaceChildren(misfit ? make(isBroken ? "pre" : "p", "misfit", misfit) : "", make("div", "texts", ...figures));
  field("confirm").disabled = !format || Boolean(misfit);
}
