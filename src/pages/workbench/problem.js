// The problem: pasting it, its statement, its input's description, and the other solutions.

/** @typedef {{title: string, statement: string | null, tests: ListedTest[], format: string | null, bruteForces: string[], opinions: string[], request: string | null, risk: string | null, broken?: string}} Description Of a `broken` problem there is only the format. */

/** @type {Description | null} */
let description = null;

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

async function readStatement() {
  const text = field("page").value;
  // A second click finds it read already.
  if (chosen.problem) return;
  /** @type {{problem: string, said: string[], input: string[]}} */
  const { problem, said, input } = await ask("add_problem", { text, html: pastedHtml(text) });
  drafts.set("?page", null);
  // Code that was typed before the problem came goes with it.
  const early = drafts.all.get("?new");
  if (early && !drafts.all.has(`${problem}?new`)) {
    drafts.set(`${problem}?new`, early);
    drafts.set("?new", null);
  }
  await openProblem(problem, chosen.source || undefined);
  const shape = input.length ? [make("li", "", t("The input seems to be:", "A entrada parece ser:"), make("pre", "", input.join("\n")))] : [];
  byId("understood").replaceChildren(make("ul", "", ...said.map((words) => make("li", "", ...withCode(words))), ...shape));
}

async function describeProblem() {
  const { problem } = chosen;
  description = null;
  try {
    if (problem) description = await ask("describe", { problem });
  } finally {
    showDescription();
  }
  if (description?.broken) showError(new Error(description.broken));
  await showSamples();
}

function showDescription() {
  const { problem } = chosen;
  const isOwn = problem.endsWith("/");
  listedTests = description?.tests ?? [];
  byId("pasting").hidden = Boolean(problem);
  byId("testing").hidden = byId("about").hidden = !problem;
  byId("shape").hidden = byId("others").hidden = byId("own-problem").hidden = !isOwn;
  byId("statement").replaceChildren(...withCode(description?.statement ?? description?.title ?? ""));
  byId("copy-request").hidden = !description?.request;
  byId("request").hidden = true;
  field("request").value = description?.request ?? "";
  byId("consent").hidden = !description?.risk;
  byId("risk").textContent = `${description?.risk} ${t("Run them anyway.", "Executá-las mesmo assim.")}`;
  drafts.attach(field("page"), "?page");
  drafts.attach(field("reply"), `${problem}?reply`);
  drafts.attach(field("format"), `${problem}input.format`, description?.format ?? "");
}

async function showSamples() {
  const format = field("format").value;
  /** @type {{samples: string[], misfit: string | null, isBroken?: boolean}} */
  let preview = { samples: [], misfit: null };
  if (format && description && !description.broken) {
    preview = await ask("preview", { problem: chosen.problem, format }).catch((error) => ({ samples: [], misfit: error.message, isBroken: true }));
  }
  const { samples, misfit, isBroken } = preview;
  const figures = samples.map((sample, nth) => figure(t(`Sample ${nth + 1}`, `Amostra ${nth + 1}`), sample));
  const objection = isBroken ? make("pre", "misfit", misfit ?? "") : make("p", "misfit", ...withCode(misfit ?? ""));
  byId("samples").replaceChildren(misfit ? objection : "", make("div", "texts", ...figures));
  field("confirm").disabled = !format || Boolean(misfit);
}

function openFormat() {
  /** @type {HTMLDetailsElement} */ (byId("shape")).open = true;
  byId("format").focus();
}

async function confirmFormat() {
  const text = field("format").value.replace(/^draft\b.*\n/m, "");
  drafts.type(`${chosen.problem}input.format`, text, description?.format ?? "");
  await test();
}

async function copyRequest() {
  // Shown too, for where the browser refuses the clipboard.
  byId("request").hidden = false;
  field("request").select();
  await navigator.clipboard.writeText(field("request").value).catch(() => {});
}

async function addReply() {
  if (!field("reply").value.trim()) return byId("reply").focus();
  await ask("add_reply", { problem: chosen.problem, text: field("reply").value });
  drafts.set(`${chosen.problem}?reply`, null);
  await test();
}

/** @param {string} action */
async function addOtherProgram(action) {
  await ask(action, { problem: chosen.problem, source: field("other").value });
  await test();
}

/**
 * @param {CheckReport | null | undefined} report
 * @param {Record<string, string>} originals The program that each is a copy of.
 */
function showSolutions(report, originals) {
  if (!needsDrawing("solutions", [description?.bruteForces, description?.opinions, report?.opinions, originals])) return;
  /** @type {Record<string, string[]>} */
  const stances = {
    agrees: [t("agrees with you", "concorda com você"), "good"],
    differs: [t("differs from you", "diverge de você"), "doubt"],
    dropped: [t("left out: it fails a test", "de fora: falha em um teste"), "bad"],
  };
  const row = (/** @type {string} */ name, /** @type {string[]} */ [words, tone]) => {
    const label = make("span", "grows", originals[name] ?? name.split("/").at(-1), ": ", make("span", tone, words));
    return make("li", "row", label, actionButton(t("Remove", "Remover"), () => remove([name]).then(test)));
  };
  const stanceOf = (/** @type {string} */ name) => stances[report?.opinions.find(([own]) => name.endsWith(own))?.[1] ?? ""];
  byId("solutions").replaceChildren(
    ...(description?.bruteForces ?? []).map((name) => row(name, [t("the brute force", "a força bruta"), ""])),
    ...(description?.opinions ?? []).map((name) => row(name, stanceOf(name) ?? [t("an opinion, not needed this time", "uma opinião, não usada desta vez"), "soft"])),
  );
}
