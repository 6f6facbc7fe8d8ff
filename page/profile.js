// The flame graph, drawn by Vega, and the tables beside it. lib/railgauge/profiles/page.rb describes the data.
(() => {
  const byId = (id) => document.getElementById(id);
  const data = JSON.parse(byId("profile").firstChild.textContent);
  const css = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  const SCALES = {s: [["s", 1], ["ms", 1e-3], ["µs", 1e-6]], B: [["MB", 2 ** 20], ["kB", 1024], ["B", 1]], count: [["", 1]]};
  const ROW = 19;
  const state = {cost: 0, focus: 0, method: null, view: null};

  function amount(value, signed) {
    const scales = SCALES[data.costs[state.cost][1]];
    const [unit, size] = scales.find(([, each]) => Math.abs(value) >= each) ?? scales.at(-1);
    return value ? `${signed && value > 0 ? "+" : ""}${(value / size).toLocaleString("en", {maximumSignificantDigits: 3})} ${unit}`.trim() : "0";
  }

  function element(tag, content, className = "") {
    const made = Object.assign(document.createElement(tag), {className});
    made.append(...[content].flat());
    return made;
  }

  const link = (name) => Object.assign(element("a", data.names[name]), {href: "#detail", onclick: (event) => { event.preventDefault(); choose(name); }});
  const cells = (tag, row) => element("tr", row.map((cell, index) => element(tag, cell, index ? "" : "words")));
  const table = (head, rows) => element("table", [element("thead", cells("th", head)), element("tbody", rows.map((row) => cells("td", row)))]);

  // Without other code, a box hangs from the nearest of the program's own, and those of one name join up.
  function boxes() {
    const found = new Map();
    const placed = [];
    data.boxes.forEach(([parent, name, own, costs, before], index) => {
      const above = placed[parent];
      if (above && byId("own").checked && !own) return placed.push(above);
      const key = `${above?.id}/${name}`;
      if (!found.has(key)) found.set(key, {id: index, parent: above?.id, name, own, label: data.names[name], cost: 0, before: 0});
      const box = found.get(key);
      box.cost += costs[state.cost];
      box.before += before[state.cost];
      placed.push(box);
    });
    return [...found.values()];
  }

  // The focus and all below it. What its children leave of a box's width is its own.
  function visible() {
    const all = boxes();
    const kept = new Map();
    const focus = all.find((box) => box.id === state.focus) ?? all[0];
    const width = (box) => Math.max(box.cost, box.before);
    for (const box of all) {
      const above = kept.get(box.parent);
      if (box !== focus && !(above && width(box) > width(focus) / 1500)) continue;
      if (above) above.size -= width(box);
      kept.set(box.id, {...box, parent: above?.id, size: width(box), level: above ? above.level + 1 : 0, inMatch: above && (above.match || above.inMatch), match: matches(box.label)});
    }
    return [...kept.values()].map((box) => ({...box, size: Math.max(box.size, 0), fill: fill(box), tip: tip(box, all[0])}));
  }

  const matches = (label) => byId("search").value !== "" && label.toLowerCase().includes(byId("search").value.toLowerCase());

  function fill(box) {
    if (box.match) return "#cc79a7";
    if (!data.changes) return box.own ? "#e69f00" : "#b9c7d6";
    const change = (box.cost - box.before) / Math.max(box.cost, box.before, Number.MIN_VALUE);
    return vega.interpolateColors(["#56b4e9", "#e4e6e9", "#f28c3c"])(0.5 + Math.sign(change) * Math.sqrt(Math.abs(change)) / 2);
  }

  function tip(box, root) {
    const figures = data.changes ? {baseline: amount(box.before), variant: amount(box.cost), change: amount(box.cost - box.before, true)} : {[data.costs[state.cost][0]]: amount(box.cost)};
    return {method: box.label, ...figures, share: `${(100 * box.cost / (root.cost || 1)).toFixed(1)}%`};
  }

  async function drawFlames() {
    const values = visible();
    const width = byId("flames").clientWidth;
    const height = ROW * (1 + Math.max(...values.map((box) => box.level)));
    const place = {x: {field: "x0"}, x2: {field: "x1"}, y: {field: "y0"}, y2: {field: "y1"}};
    const words = {x: {field: "x0", offset: 3}, y: {field: "y0", offset: 13}, text: {field: "label"}, limit: {signal: "datum.x1 - datum.x0 - 5"}, fontSize: {value: 11}, fill: {value: "#1b1f24"}};
    const spec = {
      width, height, padding: 0, autosize: "none",
      data: [
        {name: "boxes", values, transform: [{type: "stratify", key: "id", parentKey: "parent"}, {type: "partition", field: "size", size: [width, height]}]},
        {name: "wide", source: "boxes", transform: [{type: "filter", expr: "datum.x1 - datum.x0 > 28"}]}
      ],
      marks: [
        {type: "rect", from: {data: "boxes"}, encode: {enter: {...place, fill: {field: "fill"}, stroke: {value: css("ground")}, strokeWidth: {value: 0.6}, tooltip: {field: "tip"}, cursor: {value: "pointer"}}}},
        {type: "text", from: {data: "wide"}, interactive: false, encode: {enter: words}}
      ]
    };
    const matched = values.filter((box) => box.match && !box.inMatch).reduce((sum, box) => sum + box.cost, 0);
    byId("matched").textContent = byId("search").value ? `${amount(matched)} in matches` : "";
    state.view?.finalize();
    state.view = await vegaEmbed(byId("flames"), spec, {mode: "vega", renderer: "svg", actions: false});
    state.view.view.addEventListener("click", (_, item) => {
      if (!item?.datum) return;
      state.focus = item.datum.id === state.focus ? data.boxes[state.focus][0] ?? 0 : item.datum.id;
      choose(item.datum.name);
      drawFlames();
    });
    document.body.dataset.drawn = "true";
  }

  function drawMethods() {
    const size = (method) => Math.max(Math.abs(method.self[state.cost]), Math.abs(method.app[state.cost]));
    const rows = (data.changes ?? data.methods).filter((method) => (method.own || !byId("own").checked) && (!byId("search").value || matches(data.names[method.name])));
    const top = rows.sort((one, other) => size(other) - size(one)).slice(0, 25);
    const figures = (method) => ["self", "app", "total"].map((part) => part === "app" && !method.own ? "" : amount(method[part][state.cost], data.changes));
    byId("methods").replaceChildren(table([data.changes ? "change in" : "method", "self", "with libraries", "total"], top.map((method) => [link(method.name), ...figures(method)])));
    choose(state.method ?? (top.find((method) => method.own) ?? top[0])?.name);
  }

  function choose(name) {
    const method = data.methods.find((each) => each.name === name);
    state.method = name;
    const links = (side) => method[side].filter(([, costs]) => costs[state.cost]).sort((one, other) => other[1][state.cost] - one[1][state.cost]).slice(0, 10);
    const sheet = (side) => table([side, data.costs[state.cost][0]], links(side).map(([other, costs]) => [link(other), amount(costs[state.cost])]));
    const place = method?.file ? [method.file, method.line].filter(Boolean).join(":") : "built into Ruby";
    byId("detail").replaceChildren(...(method ? [element("figcaption", data.names[name]), element("p", place, "note"), sheet("callers"), sheet("callees")] : []));
    drawSource(method?.file);
  }

  // The lines that have a cost, with those around them.
  function drawSource(file) {
    byId("source-section").hidden = !Object.hasOwn(data.sources, file);
    if (byId("source-section").hidden) return;
    const cost = (number) => data.lines[file][number]?.[state.cost] ?? 0;
    const near = (number) => Array.from({length: 13}, (_, step) => cost(number + step - 6)).some(Boolean);
    const rows = data.sources[file].flatMap((text, index) => near(index + 1) ? [[String(index + 1), cost(index + 1) ? amount(cost(index + 1)) : "", text]] : []);
    byId("source-title").textContent = file;
    byId("source").replaceChildren(table(["line", data.costs[state.cost][0], "source"], rows));
  }

  function draw() {
    state.cost = byId("cost").selectedIndex;
    drawMethods();
    drawFlames();
  }

  byId("legend").textContent = `Callers are above. Figures are for each ${data.unit}. Click a box to zoom in, and again to go up. ` +
    (data.changes ? "Orange has grown, and blue has shrunk." : "Orange is the program's own code.");
  byId("cost").append(...data.costs.map(([label]) => new Option(label)));
  const levels = [];
  data.boxes.forEach(([parent]) => levels.push((levels[parent] ?? 0) + 1));
  byId("own").checked = Math.max(...levels) > 50 && data.boxes.some((box) => box[2]);
  ["cost", "search", "own"].forEach((id) => byId(id).addEventListener("input", draw));
  byId("reset").addEventListener("click", () => { state.focus = 0; drawFlames(); });
  addEventListener("resize", drawFlames);
  draw();
})();
