// The workbench: the student's choices, and keeping the page in step with the folder and the check.
{
  const seen = { lists: "", text: "", result: "", trace: "", edited: "", received: /** @type {string | null | undefined} */ (undefined) };
  let [isWanted, isRunning, latestLook] = [false, false, 0];
  const isReady = () => Boolean(field("problem").value && field("source").value);

  /**
   * @param {string} id
   * @param {string[][]} options Each a value and its words.
   * @param {string} [wanted]
   */
  function fill(id, options, wanted = field(id).value) {
    byId(id).replaceChildren(...options.map(([value, words]) => new Option(words, value)));
    field(id).value = options.some(([value]) => value === wanted) ? wanted : "";
  }

  /** @param {{problem?: string, source?: string}} chosen What to choose once the lists have it. */
  async function look(chosen = {}) {
    const [source, number] = [chosen.source ?? field("source").value, ++latestLook];
    /** @type {{exercises: string[][], problems: string[], sources: string[], text: string | null, job: Job | null, received: string | null}} */
    const { exercises, problems, sources, text, job, received } = await ask("look", { source: source || null });
    if (number !== latestLook && !chosen.problem && !chosen.source) return;
    const arrived = seen.received !== undefined && received !== seen.received ? received : null;
    const lists = JSON.stringify([exercises, problems, [...sources].sort()]);
    if (lists !== seen.lists || chosen.problem || chosen.source) {
      const [own, files] = [problems.map((name) => [name, name.slice(0, -1)]), sources.map((name) => [name, name])];
      fill("problem", [["", t("Paste a statement…", "Colar um enunciado…")], ...own, ...exercises.map(([name, about]) => [name, `${name}: ${about}`])], arrived ?? chosen.problem);
      fill("source", [["", t("Add a program…", "Acrescentar um programa…")], ...files], source);
      fill("reference", files);
    }
    const isSaved = isWanted && !chosen.source && Boolean(text) && text !== seen.text;
    Object.assign(seen, { lists, received, text: text ?? "" });
    draw(isWanted ? job : null);
    if (arrived) await choose(showProblem);
    else if (isSaved) await check();
  }

  /** @param {Job | null} job */
  function draw(job) {
    const [problem, source] = [field("problem").value, field("source").value];
    const advice = !problem
      ? t("Start with the problem: paste its statement, or pick one from the list.", "Comece pelo problema: cole o enunciado, ou escolha um da lista.")
      : t("Now your program: pick its file, or paste the code.", "Agora o seu programa: escolha o arquivo, ou cole o código.");
    const result = JSON.stringify([job?.report ?? job?.progress, job?.isDiagnosing && job.progress, advice, source, seen.text]);
    const trace = JSON.stringify([result, job?.trace, job?.isDone]);
    if (result !== seen.result) {
      showResult(job, advice);
      showSource(source, seen.text, job?.report);
    }
    if (trace !== seen.trace) showTrace(job);
    Object.assign(seen, { result, trace });
    isRunning = job !== null && !job.isDone;
    byId("stop").hidden = !isRunning;
    byId("adding").hidden = Boolean(source);
    byId("watching").hidden = byId("own").hidden = field("check").disabled = !isReady();
    byId("edit").textContent = byId("editor").hidden ? t("Edit", "Editar") : t("Save and check", "Salvar e testar");
    history.replaceState(null, "", `?${document.documentElement.lang}#${new URLSearchParams({ problem, source })}`);
  }

  /** @param {string | null} input */
  async function check(input = null) {
    isWanted = false;
    if (isReady()) await ask("check", { problem: field("problem").value, source: field("source").value, input });
    await look();
    isWanted = isReady();
    await look();
  }

  /** @param {() => Promise<unknown>} change */
  async function choose(change) {
    isWanted = false;
    await change();
    await check();
  }

  /** @type {(name: string, bytes: Uint8Array) => Promise<void>} */
  const addSource = (name, bytes) => choose(async () => look(await ask("add_source", { name, bytes: [...bytes] })));

  /** @param {boolean} isEditing */
  function setEditing(isEditing) {
    [byId("editor").hidden, byId("lines").hidden] = [!isEditing, isEditing];
  }

  async function translate() {
    for (const element of document.querySelectorAll("[data-en]")) element.textContent = element.getAttribute(t("data-en", "data-pt"));
    byId("folder").textContent = t("Folder: ", "Pasta: ") + pageData().folder;
    seen.lists = seen.result = seen.trace = "";
  }

  /** @type {Record<string, () => Promise<unknown>>} */
  const handlers = {
    "change problem": () => choose(() => (byId("understood").replaceChildren(), showProblem())),
    "change source": () => choose(async () => setEditing(false)),
    "click check": () => check(),
    "click try": () => check(field("input").value),
    "click stop": () => ask("stop"),
    "input format": showSamples,
    "click keep": () => addSource(field("name").value, new TextEncoder().encode(field("code").value)),
    async "change upload"() {
      for (const file of field("upload").files ?? []) await addSource(file.name, new Uint8Array(await file.slice(0, 4 << 20).arrayBuffer()));
    },
    async "click read"() {
      const text = field("page").value;
      /** @type {{problem: string, said: string[], input: string[]}} */
      const { problem, said, input } = await ask("add_problem", { text, html: pastedHtml(text) });
      const shape = make("li", "", t("The input seems to be:", "A entrada parece ser:"), make("div", "shape", input.join("\n")));
      byId("understood").replaceChildren(...said.map((words) => sentence("li", words)), input.length ? shape : "");
      field("page").value = "";
      await choose(() => look({ problem }).then(showProblem));
    },
    async "click confirm"() {
      const text = field("format").value.replace(/^draft\b.*\n/m, "");
      await ask("save_format", { problem: field("problem").value, shown: savedFormat, text });
      byId("understood").replaceChildren();
      await choose(showProblem);
    },
    async "click trust"() {
      await ask("add_brute_force", { problem: field("problem").value, source: field("reference").value });
      await choose(showProblem);
    },
    async "click edit"() {
      if (byId("editor").hidden) {
        field("editor").value = seen.edited = seen.text;
        setEditing(true);
        return look().then(() => byId("editor").focus());
      }
      await ask("save_source", { source: field("source").value, shown: seen.edited, text: field("editor").value });
      return choose(async () => setEditing(false));
    },
    async "click language"() {
      document.documentElement.lang = t("pt", "en");
      await translate().then(() => look());
      if (field("format").value === savedFormat) await showProblem();
    },
  };
  for (const [key, handle] of Object.entries(handlers)) {
    const [event, id] = key.split(" ");
    byId(id).addEventListener(event, () => (showError(null), handle().catch(showError)));
  }
  byId("page").addEventListener("paste", rememberClipboard);

  async function watch() {
    await look().catch(showError);
    setTimeout(watch, isRunning ? 200 : 700);
  }

  const remembered = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  translate().then(() => choose(() => look(remembered).then(showProblem))).catch(showError).finally(watch);
}
