// A recorded run of the student's own program. Step n shows the values before its line runs, and what that line prints.
{
  /** @typedef {{file: string, line: number, variables: [string, string][], changes: [string, string][], stack: string[], depth: number, read: number, output: string, follows_gap: boolean}} Step */
  /** @typedef {{at: number}} State */
  const data = pageData();
  /** @type {Step[]} */
  const all = data.steps;
  /** @type {Map<string, string>} */
  const files = new Map(data.files);
  /** @type {number | null} */
  const wrong = data.first_wrong_step;
  const [input, later, source] = [Array.from(data.input), all.slice(1), make("ol", "")];
  source.id = "source";
  source.tabIndex = 0;
  byId("stage").after(source);
  document.body.classList.toggle("is-embedded", window.parent !== window);
  /** @param {Record<string, string>} message */
  const own = (message) => message[document.documentElement.lang];

  /**
   * The last step before `at` that gave this variable this value.
   * @param {number} at
   * @param {[string, string]} variable
   */
  const setter = (at, [name, value]) => all.slice(0, at).map((step) => step.changes.some((change) => change[0] === name && change[1] === value)).lastIndexOf(true);

  /** @type {(at: number, variable: [string, string]) => HTMLElement} */
  const variableRow = (at, variable) => {
    const [step, text] = [setter(at, variable), variable[1] === "?" ? t("no value yet", "ainda sem valor") : variable[1]];
    const value = make(step < 0 ? "span" : "button", "", text);
    if (step >= 0) {
      value.title = t(`Set in line ${all[step].line}`, `Recebeu este valor na linha ${all[step].line}`);
      value.onclick = () => goTo(step);
    }
    return make("tr", step >= 0 && step === at - 1 ? "changed" : "", make("th", "", variable[0]), make("td", "", value));
  };

  /** @param {string} text */
  const ending = (text) => (text.length > 600 ? `…${text.slice(-600)}` : text);

  /** @type {Scene<State, Step>} */
  const scene = {
    title: () => t(`${all[0].file}, line by line`, `${all[0].file}, linha a linha`),
    notice: () => [...data.notes.map(own), t("Click a value to see where it was set.", "Clique em um valor para ver de onde ele veio.")].join(" "),
    steps: () => later,
    marks: () => (wrong === null ? [] : [[t("The failure", "A falha"), wrong]]),
    code: () => [],
    count: () => [],
    start: () => ({ at: 0 }),
    apply(state) {
      state.at++;
    },
    narrate({ at }) {
      const step = all[at];
      const changes = step.changes.slice(0, 3).map(([name, value]) => (value.length > 24 ? name : `${name} = ${value}`)).join(", ");
      const deed = step.output ? t("It prints.", "Ela imprime.") : changes ? t(`After it: ${changes}.`, `Depois dela: ${changes}.`) : "";
      const gap = step.follows_gap ? t(" Steps before this one were left out.", " Passos antes deste ficaram de fora.") : "";
      return [`${files.size > 1 ? `${step.file}: ` : ""}${t("Line", "Linha")} ${step.line}. ${at === wrong ? own(data.fault) : deed}${gap}`, []];
    },
    draw({ at }) {
      const step = all[at];
      if (source.dataset.file !== step.file) {
        source.dataset.file = step.file;
        source.replaceChildren(...(files.get(step.file) ?? "").trimEnd().split("\n").map((line, index) => Object.assign(make("li", "", line), { value: index + 1 })));
      }
      source.querySelector("[aria-current]")?.removeAttribute("aria-current");
      const line = /** @type {HTMLElement | undefined} */ (source.children[step.line - 1]);
      line?.setAttribute("aria-current", "step");
      if (line && Math.abs(line.offsetTop - source.scrollTop - source.clientHeight / 2) > source.clientHeight / 3) source.scrollTop = line.offsetTop - source.clientHeight / 2;
      document.body.classList.toggle("is-wrong", at === wrong);
    },
    closing({ at }) {
      const step = all[at];
      const [from, to] = [step.read, Math.max(step.read, all[at + 1]?.read ?? 0)];
      const printed = data.earlier_output + all.slice(0, at).map((earlier) => earlier.output).join("");
      const [read, output] = [make("mark", "", ending(input.slice(from, to).join(""))), make("mark", "", ending(step.output.replaceAll("\n", "↵\n")))];
      /** @type {[string, Node][]} */
      const parts = [
        [t("Variables, before this line", "Variáveis, antes desta linha"), make("table", "", ...step.variables.map((variable) => variableRow(at, variable)))],
        [t("Calls", "Chamadas"), make("pre", "", (step.depth > step.stack.length ? "… › " : "") + step.stack.join(" › "))],
        [t("Input; the faint part is not read yet", "Entrada; a parte clara ainda não foi lida"), make("pre", "", ending(input.slice(Math.max(0, from - 601), from).join("")), read, make("span", "unread", input.slice(to, to + 300).join("")))],
        [t("Output", "Saída"), make("pre", "", ending(printed), output)],
      ];
      if (data.expected) parts.push([t("Expected", "Esperado"), make("pre", "", data.expected.slice(0, 2000))]);
      requestAnimationFrame(() => [read, output].forEach((mark) => mark.parentElement?.scrollTo(0, mark.offsetTop - 50)));
      return make("div", "", ...parts.flatMap(([heading, content]) => [make("h2", "", heading), content]));
    },
  };

  const goTo = play(scene, data);
  goTo(wrong ?? 0);
}
