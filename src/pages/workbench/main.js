// Keeping the page in step with the folder and with this tab's check.

/**
 * @typedef {object} Sight
 * @property {string[][]} exercises
 * @property {string[]} problems
 * @property {string[]} sources
 * @property {string | null} text
 * @property {string | null} stamp It changes whenever a file of the problem does.
 * @property {Record<string, string>} originals
 * @property {[number, string][]} trash
 * @property {(Job | null)[]} jobs
 * @property {[number, string | null]} received How many problems Competitive Companion has sent, and the last.
 */

/** @type {Sight | null} */
let lastSight = null;
/** This tab's check. @type {number | null} */
let checkJob = null;

/** @returns {Promise<Sight>} */
function look(source = chosen.source) {
  return ask("look", { problem: chosen.problem || null, source: source || null, jobs: [checkJob ?? 0, stepper.job ?? 0] });
}

async function rememberPlace() {
  history.replaceState(null, "", `?${document.documentElement.lang}#${new URLSearchParams(chosen)}`);
  await ask("choose", chosen);
}

async function stopCheck() {
  if (checkJob !== null) await ask("stop", { job: checkJob });
}

/**
 * @param {string} problem
 * @param {string} [wanted] The program, if not the one that this problem last had.
 */
async function openProblem(problem, wanted) {
  await stopCheck();
  checkJob = null;
  const source = wanted ?? (await ask("resume")).programs[problem] ?? "";
  const { text, problems, exercises } = await look(source);
  const exists = problems.includes(problem) || exercises.some(([name]) => name === problem);
  chosen.problem = exists ? problem : "";
  showProgram(text !== null || drafts.all.has(source) ? source : "", text);
  byId("understood").replaceChildren();
  field("runs-opinions").checked = false;
  await rememberPlace();
  await startCheck();
}

/** Saves what is on the screen, and checks that. */
async function test() {
  if (!(await saveAll())) editor.area.focus();
  await startCheck();
}

/** A program that is not saved waits for the student to ask. */
async function startCheck() {
  await stopCheck();
  checkJob = null;
  const sight = await look();
  followFile(sight.text);
  lastSight = { ...sight, received: lastSight?.received ?? sight.received };
  await describeProblem().catch(showError);
  if (chosen.problem && sight.text !== null && !drafts.all.has(chosen.source)) {
    const task = { kind: "check", runs_opinions: field("runs-opinions").checked };
    checkJob = (await ask("start", { ...chosen, task })).job;
    byId("understood").replaceChildren();
  }
  showSight({ ...sight, jobs: checkJob === null ? [] : (await look()).jobs });
}

/** Notices what was done outside this tab. */
async function poll() {
  void drafts.send();
  const [sight, earlier] = [await look(), lastSight];
  lastSight = sight;
  const [count, arrived] = sight.received;
  if (earlier && arrived && count !== earlier.received[0] && !document.hidden) return openProblem(arrived);
  const newcomers = sight.sources.filter((name) => !earlier?.sources.includes(name));
  if (chosen.source && sight.text === null && newcomers.length === 1 && (await look(newcomers[0])).text === savedText) {
    await drafts.reloadAfter(() => ask("follow", { old: chosen.source, new: newcomers[0] }));
    return openProblem(chosen.problem, newcomers[0]);
  }
  if (followFile(sight.text) || sight.stamp !== earlier?.stamp) return startCheck();
  showSight(sight);
  await stepper.hear(sight.jobs[1]);
}

/**
 * @param {string} id
 * @param {string[][]} options Each a value and its words.
 * @param {string} wanted
 */
function fill(id, options, wanted) {
  if (needsDrawing(id, options)) byId(id).replaceChildren(...options.map(([value, words]) => new Option(words, value)));
  if (options.some(([value]) => value === wanted) && needsDrawing(`${id} chosen`, [options, wanted])) field(id).value = wanted;
}

/** @param {Sight} sight */
function showLists({ problems, exercises, sources, trash }) {
  const folders = [...new Set([...problems, chosen.problem].filter((name) => name.endsWith("/")))];
  const builtIn = exercises.map(([name, about]) => [name, `${name}: ${about}`]);
  fill("problem", [["", t("Paste a statement…", "Colar um enunciado…")], ...folders.map((name) => [name, name.slice(0, -1)]), ...builtIn], chosen.problem);
  // A program whose file is gone is still there to choose, as long as it has text.
  const typedOnly = [...drafts.all.keys()].filter((name) => /^[^?]+\.(c|cc|cpp|py|java|js|mjs|rs|go|cs|kt|pas)$/.test(name));
  const programs = [...new Set([...sources, ...typedOnly, chosen.source])].filter(Boolean).sort();
  fill("source", [["", t("New program…", "Novo programa…")], ...programs.map((name) => [name, drafts.all.has(name) ? `${name} ●` : name])], chosen.source);
  const others = sources.filter((name) => name !== chosen.source).sort();
  fill("other", others.map((name) => [name, name]), field("other").value);
  field("trust").disabled = field("add-opinion").disabled = !others.length;
  byId("bin").hidden = !trash.length;
  if (!needsDrawing("trash", trash)) return;
  const restore = (/** @type {number} */ number) => actionButton(t("Bring back", "Restaurar"), () => ask("restore", { number }));
  byId("trash").replaceChildren(...trash.map(([number, name]) => make("li", "row", make("span", "grows", name), restore(number))));
}

function advice() {
  if (!chosen.problem) return t("Start with the problem: paste its statement, or pick one from the list.", "Comece pelo problema: cole o enunciado, ou escolha um da lista.");
  if (chosen.source) return t("Press Test to save your changes and check them.", "Aperte Testar para salvar as mudanças e testá-las.");
  return t("Now your program: type or paste it, or pick its file, and press Test.", "Agora o seu programa: digite-o, cole-o ou escolha o arquivo, e aperte Testar.");
}

/** @param {Sight} sight */
function showSight(sight) {
  const job = sight.jobs[0] ?? null;
  showLists(sight);
  showResult(job, advice());
  showTests(job?.runs ?? {});
  showSolutions(job?.report, sight.originals);
  // The places are those of the saved text.
  const marks = drafts.all.has(chosen.source) ? [] : marksOf(job?.report);
  if (JSON.stringify(marks) !== JSON.stringify(editor.marks)) {
    editor.mark(marks);
    if (marks.length && !stepper.recording) editor.reveal(marks[0].line);
  }
  byId("stop").hidden = job === null || job.isDone;
}

function translatePage() {
  for (const element of document.querySelectorAll("[data-en]")) element.textContent = element.getAttribute(t("data-en", "data-pt"));
  for (const element of document.querySelectorAll("[data-label-en]")) element.ariaLabel = element.getAttribute(t("data-label-en", "data-label-pt"));
  byId("reply").setAttribute("placeholder", byId("reply").ariaLabel ?? "");
  byId("folder").textContent = t("Your files are in ", "Os seus arquivos ficam em ") + pageData().folder;
}

async function switchLanguage() {
  document.documentElement.lang = t("pt", "en");
  translatePage();
  showProgramState();
  stepper.goTo(stepper.at);
  await rememberPlace();
  await describeProblem();
  await poll();
}

async function upload() {
  for (const file of field("upload").files ?? []) {
    const bytes = new Uint8Array(await file.slice(0, 4 << 20).arrayBuffer());
    await openProblem(chosen.problem, await addSource(file.name, bytes));
  }
}

{
  /** Each is done in its turn. @type {Record<string, () => unknown>} */
  const handlers = {
    "click check": test,
    "click stop": stopCheck,
    "click language": switchLanguage,
    "click read": readStatement,
    "change upload": upload,
    "click rename-source": () => rename("source"),
    "click rename-problem": () => rename("problem"),
    "click delete-source": deleteProgram,
    "click delete-problem": deleteProblem,
    "click add-test": addTest,
    "input format": showSamples,
    "click confirm": confirmFormat,
    "click copy-request": copyRequest,
    "click add-reply": addReply,
    "click add-opinion": () => addOtherProgram("add_opinion"),
    "click trust": () => addOtherProgram("add_brute_force"),
    "change runs-opinions": test,
  };
  for (const [key, handle] of Object.entries(handlers)) {
    const [event, id] = key.split(" ");
    byId(id).addEventListener(event, () => onRequest(handle));
  }
  byId("problem").onchange = () => {
    const { value } = field("problem");
    onRequest(() => openProblem(value));
  };
  byId("source").onchange = () => {
    const { value } = field("source");
    onRequest(() => openProblem(chosen.problem, value));
  };
  byId("pick").onclick = () => byId("upload").click();
  byId("name").oninput = () => {
    field("name").dataset.isTyped = "yes";
    showLanguage();
  };
  byId("page").addEventListener("paste", rememberClipboard);
  editor.area.addEventListener("input", onCodeTyped);
  document.onkeydown = (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["s", "Enter"].includes(event.key)) return;
    event.preventDefault();
    onRequest(test);
  };

  const resume = async () => {
    const remembered = await ask("resume");
    drafts.load(remembered.drafts);
    const place = new URLSearchParams(location.hash.slice(1));
    await openProblem(place.get("problem") ?? remembered.problem, place.get("source") ?? undefined);
    editor.area.readOnly = false;
  };
  const keepPolling = async () => {
    await inTurn(poll);
    setTimeout(keepPolling, byId("stop").hidden && stepper.job === null ? 700 : 200);
  };
  // Until the drafts are known, there is nowhere to keep what is typed.
  editor.area.readOnly = true;
  translatePage();
  void inTurn(resume).then(keepPolling);
}
