{
  /** @typedef {{kind: "land" | "skip" | "round", round: number, queue: number, plane: string, queues: number[]}} Step */
  /** @typedef {{gone: number[], landed: [number, number][], round: number}} State */
  const data = pageData();
  /** @type {{direction: string, planes: string[]}[]} */
  const queues = data.queues;

  /** @type {Step[]} */
  const steps = unpacked(data.steps, data.keys);
  const room = roomFor(queues.flatMap((queue) => queue.planes));
  const MOST_DRAWN = 1000;

  /** @type {Scene<State, Step>} */
  const scene = {
    title: () => t("aeroporto: the queues take turns", "aeroporto: as filas se revezam"),
    notice: () => summaryNotice(data, t("round", "rodada")),
    steps: () => steps,
    marks: () => [],
    code: () => [
      t("while a plane is waiting:", "enquanto houver avião:"),
      t("  for each queue in ", "  para cada fila em ") + queues.map((queue) => queue.direction).join(" ") + ":",
      t("    if it is empty: skip it", "    se está vazia: pule-a"),
      t("    else: land its first plane", "    senão: pouse o primeiro"),
    ],
    start: () => ({ gone: [0, 0, 0, 0], landed: [], round: 0 }),
    apply(state, step) {
      state.round = step.round;
      for (const queue of { land: [step.queue], skip: [], round: step.queues }[step.kind]) state.landed.push([queue, state.gone[queue]++]);
    },
    count: (state) => [[t("round", "rodada"), state.round], [t("landed", "pousaram"), state.landed.length], [t("waiting", "esperando"), data.landings - state.landed.length]],
    narrate(state, step) {
      if (!step) return [t("The planes wait in four queues, in the order they arrived.", "Os aviões esperam em quatro filas, na ordem em que chegaram."), [0]];
      const end = state.landed.length === data.landings ? t(" No plane is left.", " Não resta nenhum avião.") : "";
      if (step.kind === "round") return [t(`Round ${step.round}: ${step.queues.length} of the queues land a plane.`, `Rodada ${step.round}: pousa um avião de ${step.queues.length} das filas.`) + end, [1]];
      const name = queues[step.queue].direction;
      if (step.kind === "skip") return [t(`It is ${name}’s turn, but its queue is empty: skip it.`, `É a vez de ${name}, mas a fila está vazia: pule-a.`) + end, [2]];
      return [t(`It is ${name}’s turn: its first plane, ${step.plane}, lands.`, `É a vez de ${name}: pousa seu primeiro avião, ${step.plane}.`) + end, [3]];
    },
    draw(state, step) {
      const { width, cell: usual, font } = measureStage();
      const cell = Math.min(width / 3, Math.max(usual, (room.ems + 1) * font));
      const [columns, height] = [Math.floor(width / cell), (3.2 + 1.2 * Math.max(room.lines, Math.ceil(((room.ems + 1) * font) / cell))) * font];
      /** @type {Sprite[]} */
      const sprites = [];
      /** @type {(queue: number, place: number, kind: string, x: number, y: number) => void} */
      const plane = (queue, place, kind, x, y) => {
        sprites.push({ key: `${queue} ${place}`, kind: `plane ${kind}`, box: [x, y, cell, height], text: queues[queue].planes[place], symbols: ["plane"] });
      };
      queues.forEach(({ direction, planes }, queue) => {
        const [y, isTurn, left] = [queue * (height + 4), step?.queue === queue, planes.length - state.gone[queue]];
        const text = direction + (isTurn ? " ▶" : "") + (isTurn && step?.kind === "skip" ? t(" skipped", " pulada") : "");
        sprites.push({ key: direction, kind: isTurn ? "lane turn" : "lane", box: [0, y, width, height], text });
        const shown = left < columns ? left : columns - 2;
        for (let nth = 0; nth < shown; nth++) plane(queue, state.gone[queue] + nth, "", (nth + 1) * cell, y);
        if (shown < left) sprites.push({ key: `${direction}+`, kind: "more", box: [(shown + 1) * cell, y, cell, height], text: `+${grouped(left - shown)}` });
      });
      const [top, rows] = [4 * (height + 4) + usual * 0.4, Math.max(1, Math.ceil(Math.min(state.landed.length, MOST_DRAWN) / columns))];
      const first = Math.max(0, Math.ceil(state.landed.length / columns) - rows) * columns;
      const caption = t("Landing order", "Ordem de pouso") + (first ? t(`, from no. ${grouped(first + 1)}`, `, a partir do nº ${grouped(first + 1)}`) : "");
      sprites.push({ key: "caption", kind: "caption", box: [0, top - usual * 0.4, width, usual * 0.4], text: caption }, { key: "runway", kind: "runway", box: [0, top, width, rows * height + 8] });
      state.landed.slice(first).forEach(([queue, place], nth, shown) => {
        plane(queue, place, step?.kind === "land" && nth === shown.length - 1 ? "landed active" : "landed", (nth % columns) * cell, top + 4 + Math.floor(nth / columns) * height);
      });
      stage(sprites);
    },
  };
  play(scene, data);
}
