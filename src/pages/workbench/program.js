// The open program: its text, its file, and saving, renaming and deleting.

/** What its file holds, or null if there is no file. @type {string | null} */
let savedText = null;

/** The name of its draft. */
function programDraft() {
  return chosen.source || `${chosen.problem}?new`;
}

function showProgramState() {
  const isUnsaved = drafts.all.has(programDraft());
  const isGone = Boolean(chosen.source) && savedText === null;
  byId("file").textContent = chosen.source;
  byId("name").hidden = byId("pick").hidden = Boolean(chosen.source);
  byId("rename-source").hidden = byId("delete-source").hidden = !chosen.source;
  byId("unsaved").textContent = isUnsaved ? t("● not saved (Ctrl+S)", "● não salvo (Ctrl+S)") : "";
  if (isGone) byId("unsaved").textContent = t("● its file is gone; Ctrl+S writes it again", "● o arquivo sumiu; Ctrl+S o grava de novo");
  editor.area.placeholder = t("Type or paste your code here.", "Digite ou cole o seu código aqui.");
  document.body.classList.toggle("is-stale", isUnsaved);
}

function onCodeTyped() {
  // With no file, even a text that equals the old one has to be kept.
  if (savedText === null && editor.area.value) drafts.set(programDraft(), { text: editor.area.value, base: "" });
  else drafts.type(programDraft(), editor.area.value, savedText ?? "");
  if (!chosen.source && !field("name").dataset.isTyped) suggestName();
  stepper.close();
  showProgramState();
}

/** A name for a new program: its problem's, with the ending of the language that it seems to be in. */
function suggestName() {
  const code = editor.area.value;
  /** @type {[RegExp, string][]} */
  const signs = [[/\bstatic\s+void\s+main|System\.out/, "java"], [/iostream|stdc\+\+|\bstd::|namespace/, "cpp"], [/#include|\bmain\s*\(.*\)\s*\{/, "c"], [/console\.log|require\(/, "js"], [/\bprint\(|\binput\(|^def /m, "py"]];
  const ending = signs.find(([sign]) => sign.test(code))?.[1] ?? "c";
  field("name").value = `${chosen.problem.replace("/", "") || "main"}.${ending}`;
  showLanguage();
}

function showLanguage() {
  editor.isPython = /\.py\d?$/.test(chosen.source || field("name").value);
  editor.mark(editor.marks);
}

/**
 * @param {string} source
 * @param {string | null} text What its file holds.
 */
function showProgram(source, text) {
  chosen.source = source;
  savedText = text;
  stepper.close();
  editor.open(drafts.all.get(programDraft())?.text ?? text ?? "");
  delete field("name").dataset.isTyped;
  suggestName();
  showProgramState();
}

/**
 * Takes note of what the file holds now. Says whether the editor's text changed with it.
 * @param {string | null} text
 */
function followFile(text) {
  const { source } = chosen;
  const shown = editor.area.value;
  if (!source) return false;
  if (text === null && savedText !== null && !drafts.all.has(source)) drafts.set(source, { text: shown, base: savedText });
  if (text === drafts.all.get(source)?.text) drafts.set(source, null);
  savedText = text;
  const hasChanged = text !== null && !drafts.all.has(source) && text !== shown;
  if (hasChanged) {
    editor.refresh(text);
    stepper.close();
  }
  showProgramState();
  return hasChanged;
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {Promise<string>} The name that it got.
 */
async function addSource(name, bytes) {
  return (await ask("add_source", { name, bytes: [...bytes] })).source;
}

/** Saves all that is typed for this problem and this program. Says whether there is a program. */
async function saveAll() {
  const text = editor.area.value;
  if (!chosen.source && text.trim()) {
    const draft = programDraft();
    chosen.source = await addSource(field("name").value.trim(), new TextEncoder().encode(text));
    savedText = text;
    onCodeTyped();
    drafts.set(draft, null);
    await rememberPlace();
  }
  const ofTests = listedTests.flatMap((test) => test.files ?? []);
  const written = drafts.all.get(chosen.source)?.text;
  await drafts.save(chosen.source);
  savedText = written ?? savedText;
  for (const name of [...ofTests, `${chosen.problem}input.format`]) await drafts.save(name);
  showProgramState();
  return Boolean(chosen.source);
}

/**
 * Moves files to the trash, with whatever was typed in them.
 * @param {string[]} names
 */
async function remove(names) {
  for (const name of names) await drafts.save(name, true);
  await ask("delete", { names });
}

async function deleteProgram() {
  await remove([chosen.source]);
  await openProblem(chosen.problem, "");
}

async function deleteProblem() {
  await remove([chosen.problem]);
  await openProblem("", "");
}

/** @param {"problem" | "source"} what */
async function rename(what) {
  const old = chosen[what];
  const typed = prompt(t("The new name:", "O novo nome:"), old.replace(/\/$/, ""))?.trim();
  if (!typed) return;
  const name = what === "problem" ? `${typed}/` : typed;
  if (name === old) return;
  await drafts.reloadAfter(() => ask("rename", { old, new: name }));
  const problem = what === "problem" ? name : chosen.problem;
  const source = what === "source" ? name : chosen.source;
  await openProblem(problem, what === "problem" && source.startsWith(old) ? name + source.slice(old.length) : source);
}
