{
  /**
   * @typedef {object} Step
   * @property {"class" | "gap" | "compare" | "pass" | "sorted"} kind
   * @property {number} class
   * @property {number} gap
   * @property {number} left
   * @property {number} right
   * @property {"colour" | "size" | "name" | "tie"} key
   * @property {boolean} moved
   * @property {number} comparisons
   * @property {number} moves
   * @property {number[]} order
   */
  /** @typedef {{class: number, order: number[], gap: number, comparisons: number, moves: number}} State */
  const data = pageData();
  /** @type {{name: string, colour: string, size: string}[][]} */
  const classes = data.classes;
  /** @type {[string, number, number][][]} For each class: a gap sequence, its comparisons and its moves. */
  const costs = data.costs;
  /** @type {Map<string, Step[]>} */
  const runs = new Map([data, ...data.others].map((run) => [run.gaps, unpacked(run.steps, data.keys)]));
  /** @type {string} */
  let gaps = data.gaps;
  const steps = () => runs.get(gaps) ?? [];
  const starts = () => steps().flatMap((step, at) => (step.kind === "class" ? [at + 1] : []));
  const room = roomFor(classes.flat().map((shirt) => shirt.name));
  const MOST_DRAWN = 120;
  /** @param {number} index */
  const unsorted = (index) => [...(classes[index] ?? []).keys()];

  /** @type {Scene<State, Step>} */
  const scene = {
    title: () => t("camisetas: ShellSort", "camisetas: ShellSort"),
    notice: () => summaryNotice(data, t("pass", "passada")),
    steps,
    marks: () => (classes.length > 1 ? starts().slice(0, 500).map((step, at) => [t(`Class ${at + 1}`, `Turma ${at + 1}`), step]) : []),
    code: () => [
      t("for each gap, largest first:", "para cada salto, do maior a 1:"),
      t("  for i from gap to n-1: j = i", "  para i de salto a n-1: j = i"),
      t("    while j ≥ gap and", "    enquanto j ≥ salto e"),
      t("          v[j-gap] > v[j]:", "          v[j-salto] > v[j]:"),
      t("      swap them; j = j-gap", "      troque-as; j = j-salto"),
    ],
    start: () => ({ class: 0, order: unsorted(0), gap: 0, comparisons: 0, moves: 0 }),
    apply(state, step) {
      state.gap = step.gap ?? state.gap;
      if (step.kind === "class") Object.assign(state, { class: step.class, order: unsorted(step.class), gap: 0, comparisons: 0, moves: 0 });
      if (step.kind === "pass") state.order = [...step.order];
      if (step.moved) [state.order[step.left], state.order[step.right]] = [state.order[step.right], state.order[step.left]];
      state.comparisons += step.comparisons ?? Number(step.kind === "compare");
      state.moves += step.moves ?? Number(step.moved ?? false);
    },
    count: (state) => [[t("class", "turma"), state.class + 1], [t("gap", "salto"), state.gap], [t("comparisons", "comparações"), state.comparisons], [t("moves", "trocas"), state.moves]],
    narrate(state, step) {
      const number = state.class + 1;
      switch (step?.kind) {
        case undefined:
          return [t("The goal: branco before vermelho (striped), then P, M, G, then by name.", "A meta: branco antes de vermelho (listrada), depois P, M, G, depois o nome."), []];
        case "class":
          return [t(`Class ${number} of ${classes.length}, as it was typed.`, `Turma ${number} de ${classes.length}, como foi digitada.`), []];
        case "sorted":
          return [t(`Class ${number} is in order.`, `A turma ${number} está em ordem.`), []];
        case "gap":
          return [t(`Gap ${step.gap}: an insertion sort among shirts that are ${step.gap} apart.`, `Salto ${step.gap}: uma ordenação por inserção entre camisetas à distância ${step.gap}.`), [0, 1]];
        case "pass":
          return [t(`Gap ${step.gap} took ${grouped(step.comparisons)} comparisons and ${grouped(step.moves)} moves.`, `O salto ${step.gap} custou ${grouped(step.comparisons)} comparações e ${grouped(step.moves)} trocas.`), [0]];
        case "compare": {
          const [a, b] = [step.left, step.right].map((at) => classes[state.class][state.order[at]]);
          const reason = {
            colour: t("the colour decides, branco before vermelho", "a cor decide, branco antes de vermelho"),
            size: t(`the size decides, ${a.size} before ${b.size}`, `o tamanho decide, ${a.size} antes de ${b.size}`),
            name: t("same colour and size, so the name decides", "cor e tamanho iguais, então o nome decide"),
            tie: t("they are equal", "são iguais"),
          }[step.key];
          const action = step.moved ? t("They swap.", "Elas trocam de lugar.") : t("They stay.", "Elas ficam onde estão.");
          return [`${quoted(a.name)} ${t("and", "e")} ${quoted(b.name)}: ${reason}. ${action}`, step.moved ? [4] : [2, 3]];
        }
      }
    },
    draw(state, step) {
      const { width, font: usualFont } = measureStage();
      const count = Math.min(state.order.length, MOST_DRAWN);
      // As large as lets the whole class fit on the screen, and never too small to read.
      const [wide, tall] = [Math.max(5.2, room.ems + 0.8), 5.8 + 1.2 * room.lines];
      let font = usualFont * 1.3;
      const columnsAt = () => Math.max(1, Math.floor(width / (wide * font)));
      const heightAt = () => Math.ceil(count / columnsAt()) * tall * font;
      while (font > 12 && heightAt() > window.innerHeight * 0.6) font = Math.max(12, font - 0.5);
      byId("stage").style.fontSize = `${font}px`;
      const [columns, cell, height] = [columnsAt(), wide * font, tall * font];
      const first = step?.kind === "compare" ? Math.floor(step.right / MOST_DRAWN) * MOST_DRAWN : 0;
      /** @type {Sprite[]} */
      const sprites = state.order.slice(first, first + MOST_DRAWN).flatMap((index, nth) => {
        const [shirt, at] = [classes[state.class][index], first + nth];
        const [x, y] = [(nth % columns) * cell, Math.floor(nth / columns) * height];
        const role = step?.kind !== "compare" ? "" : at === step.left || at === step.right ? "active" : (at - step.left) % state.gap ? "resting" : "";
        const symbols = shirt.colour === "vermelho" ? ["shirt", "stripes"] : ["shirt"];
        return [
          { key: `index ${nth}`, kind: "index", box: [x, y, cell - 2, font * 1.2], text: `${at}` },
          { key: `${state.class} ${index}`, kind: `shirt ${shirt.colour} ${role}`, box: [x, y + font * 1.2, cell - 2, height - font * 1.4], text: shirt.name, symbols, badge: shirt.size },
        ];
      });
      const hidden = state.order.length - sprites.length / 2;
      stage(hidden ? [...sprites, { key: "more", kind: "more", box: [0, heightAt(), width, cell / 2], text: `+${grouped(hidden)}` }] : sprites);
    },
    closing(state) {
      /** @type {(tag: string, kind: string, cells: (Node | string)[]) => HTMLElement} */
      const row = (tag, kind, cells) => make("tr", kind, ...cells.map((cell, nth) => make(tag, nth ? "number" : "", cell)));
      /** @param {string} name */
      const choice = (name) => {
        if (!runs.has(name) || name === gaps) return name === "insertion" ? t("insertion sort", "inserção") : name;
        const button = make("button", "", name);
        button.onclick = () => {
          gaps = name;
          goTo(starts()[state.class]);
        };
        return button;
      };
      const rows = (costs[state.class] ?? []).map(([name, comparisons, moves]) => row("td", name === gaps ? "chosen" : "", [choice(name), grouped(comparisons), grouped(moves)]));
      const caption = make("caption", "", t(`What class ${state.class + 1} costs`, `O custo da turma ${state.class + 1}`));
      return make("table", "", caption, row("th", "", [t("gaps", "saltos"), t("comparisons", "comparações"), t("moves", "trocas")]), ...rows);
    },
  };
  const goTo = play(scene, data);
}
