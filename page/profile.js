// The flame graph, drawn by Vega, and the tables beside it. lib/railgauge/profiles/page_data.rb describes the data.
(() => {
  const SCALES = {
    s: [["s", 1], ["ms", 1e-3], ["µs", 1e-6]],
    B: [["MB", 2 ** 20], ["kB", 1024], ["B", 1]],
    count: [["", 1]]
  };
  const COLOURS = {match: "#cc79a7", own: "#e69f00", other: "#b9c7d6", label: "#1b1f24"};
  const SHRUNK_TO_GROWN = ["#56b4e9", "#e4e6e9", "#f28c3c"];
  const ROW_PIXELS = 19;
  // A box is drawn if it has one part in this many of the one that is zoomed to.
  const SMALLEST_PART = 1500;
  // A deeper graph starts with only the program's own code.
  const MOST_LEVELS = 50;
  const MOST_METHODS = 25;
  const MOST_LINKS = 10;
  const CONTEXT_LINES = 6;

  const byId = (id) => document.getElementById(id);
  const data = JSON.parse(byId("profile").firstChild.textContent);
  const isExplanation = Boolean(data.changes);
  // The chosen cost's place in each list, the box that is zoomed to, the chosen method's name, and Vega's chart.
  const state = {cost: 0, focus: 0, method: null, chart: null};

  // What the controls say

  const costLabel = () => data.costs[state.cost][0];
  const costUnit = () => data.costs[state.cost][1];
  const onlyOwnCode = () => byId("own").checked;
  const searchText = () => byId("search").value.toLowerCase();
  const matchesSearch = (label) => searchText() !== "" && label.toLowerCase().includes(searchText());

  function amount(value, {signed = false} = {}) {
    if (!value) return "0";

    const scales = SCALES[costUnit()];
    const [unit, size] = scales.find(([, least]) => Math.abs(value) >= least) ?? scales.at(-1);
    const sign = signed && value > 0 ? "+" : "";
    const digits = (value / size).toLocaleString("en", {maximumSignificantDigits: 3});
    return `${sign}${digits} ${unit}`.trim();
  }

  // Elements

  function element(tag, content, className = "") {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...[content].flat());
    return made;
  }

  function methodLink(name) {
    const link = element("a", data.names[name]);
    link.href = "#detail";
    link.addEventListener("click", (event) => {
      event.preventDefault();
      chooseMethod(name);
    });
    return link;
  }

  function tableRow(cellTag, cells) {
    return element("tr", cells.map((cell, column) => element(cellTag, cell, column === 0 ? "words" : "")));
  }

  function table(heading, rows) {
    const head = element("thead", tableRow("th", heading));
    const body = element("tbody", rows.map((row) => tableRow("td", row)));
    return element("table", [head, body]);
  }

  // The flame graph

  // Without other code, a box hangs from the nearest of the program's own, and those of one name join up.
  function joinedBoxes() {
    const boxesByPath = new Map();
    const drawnAs = [];
    data.boxes.forEach(([parent, name, own, costs, baselineCosts], id) => {
      const above = drawnAs[parent];
      if (above && onlyOwnCode() && !own) {
        drawnAs.push(above);
        return;
      }

      const path = `${above?.id}/${name}`;
      if (!boxesByPath.has(path)) {
        boxesByPath.set(path, {id, parent: above?.id, name, own, label: data.names[name], cost: 0, before: 0});
      }
      const box = boxesByPath.get(path);
      box.cost += costs[state.cost];
      box.before += baselineCosts[state.cost];
      drawnAs.push(box);
    });
    return [...boxesByPath.values()];
  }

  const widthOf = (box) => Math.max(box.cost, box.before);

  // The focus and all below it. A box's `size` is what its children leave of its width.
  function boxesUnder(focus, boxes) {
    const kept = new Map();
    for (const box of boxes) {
      const above = kept.get(box.parent);
      const wideEnough = widthOf(box) > widthOf(focus) / SMALLEST_PART;
      if (box !== focus && !(above && wideEnough)) continue;

      if (above) above.size -= widthOf(box);
      kept.set(box.id, {
        ...box,
        parent: above?.id,
        size: widthOf(box),
        level: above ? above.level + 1 : 0,
        match: matchesSearch(box.label),
        withinMatch: above && (above.match || above.withinMatch)
      });
    }
    return [...kept.values()];
  }

  function visibleBoxes() {
    const boxes = joinedBoxes();
    const root = boxes[0];
    const focus = boxes.find((box) => box.id === state.focus) ?? root;
    return boxesUnder(focus, boxes).map((box) => (
      {...box, size: Math.max(box.size, 0), fill: colourOf(box), tooltip: tooltipOf(box, root)}
    ));
  }

  function colourOf(box) {
    if (box.match) return COLOURS.match;
    if (!isExplanation) return box.own ? COLOURS.own : COLOURS.other;

    // The square root lets a small change show.
    const change = (box.cost - box.before) / Math.max(widthOf(box), Number.MIN_VALUE);
    const strength = Math.sign(change) * Math.sqrt(Math.abs(change));
    return vega.interpolateColors(SHRUNK_TO_GROWN)(0.5 + strength / 2);
  }

  function tooltipOf(box, root) {
    const share = `${(100 * box.cost / (root.cost || 1)).toFixed(1)}%`;
    if (!isExplanation) return {method: box.label, [costLabel()]: amount(box.cost), share};

    const change = amount(box.cost - box.before, {signed: true});
    return {method: box.label, baseline: amount(box.before), variant: amount(box.cost), change, share};
  }

  function boxMark() {
    const background = getComputedStyle(document.documentElement).getPropertyValue("--ground").trim();
    const enter = {
      x: {field: "x0"}, x2: {field: "x1"}, y: {field: "y0"}, y2: {field: "y1"},
      fill: {field: "fill"}, stroke: {value: background}, strokeWidth: {value: 0.6},
      tooltip: {field: "tooltip"}, cursor: {value: "pointer"}
    };
    return {type: "rect", from: {data: "boxes"}, encode: {enter}};
  }

  function labelMark() {
    const enter = {
      x: {field: "x0", offset: 3}, y: {field: "y0", offset: 13},
      text: {field: "label"}, limit: {signal: "datum.x1 - datum.x0 - 5"},
      fontSize: {value: 11}, fill: {value: COLOURS.label}
    };
    return {type: "text", from: {data: "wide"}, interactive: false, encode: {enter}};
  }

  function flameSpec(boxes) {
    const width = byId("flames").clientWidth;
    const height = ROW_PIXELS * (1 + Math.max(...boxes.map((box) => box.level)));
    const layout = [
      {type: "stratify", key: "id", parentKey: "parent"},
      {type: "partition", field: "size", size: [width, height]}
    ];
    return {
      width, height, padding: 0, autosize: "none",
      data: [
        {name: "boxes", values: boxes, transform: layout},
        {name: "wide", source: "boxes", transform: [{type: "filter", expr: "datum.x1 - datum.x0 > 28"}]}
      ],
      marks: [boxMark(), labelMark()]
    };
  }

  // A match within another is part of that one's cost already.
  function showMatchedCost(boxes) {
    const outermost = boxes.filter((box) => box.match && !box.withinMatch);
    const cost = outermost.reduce((sum, box) => sum + box.cost, 0);
    byId("matched").textContent = searchText() ? `${amount(cost)} in matches` : "";
  }

  // A click on the box that is zoomed to goes up to its parent.
  function zoomTo(box) {
    const [parent] = data.boxes[box.id];
    state.focus = box.id === state.focus ? parent ?? 0 : box.id;
    chooseMethod(box.name);
    drawFlames();
  }

  async function drawFlames() {
    const boxes = visibleBoxes();
    const spec = flameSpec(boxes);
    showMatchedCost(boxes);
    state.chart?.finalize();
    state.chart = await vegaEmbed(byId("flames"), spec, {mode: "vega", renderer: "svg", actions: false});
    state.chart.view.addEventListener("click", (_, item) => {
      if (item?.datum) zoomTo(item.datum);
    });
    document.body.dataset.drawn = "true";
  }

  // The methods

  function isListed(method) {
    if (onlyOwnCode() && !method.own) return false;

    return searchText() === "" || matchesSearch(data.names[method.name]);
  }

  function methodRow(method) {
    const figure = (costs) => amount(costs[state.cost], {signed: isExplanation});
    const withLibraries = method.own ? figure(method.app) : "";
    return [methodLink(method.name), figure(method.self), withLibraries, figure(method.total)];
  }

  function drawMethods() {
    const sizeOf = (method) => Math.max(Math.abs(method.self[state.cost]), Math.abs(method.app[state.cost]));
    const listed = (data.changes ?? data.methods).filter(isListed);
    const largest = listed.sort((first, second) => sizeOf(second) - sizeOf(first)).slice(0, MOST_METHODS);
    const heading = [isExplanation ? "change in" : "method", "self", "with libraries", "total"];
    byId("methods").replaceChildren(table(heading, largest.map(methodRow)));

    const suggested = largest.find((method) => method.own) ?? largest[0];
    chooseMethod(state.method ?? suggested?.name);
  }

  // `side` is "callers" or "callees".
  function linkTable(method, side) {
    const links = method[side].map(([name, costs]) => ({name, cost: costs[state.cost]})).filter((link) => link.cost);
    const largest = links.sort((first, second) => second.cost - first.cost).slice(0, MOST_LINKS);
    return table([side, costLabel()], largest.map((link) => [methodLink(link.name), amount(link.cost)]));
  }

  function placeOf(method) {
    if (!method.file) return "built into Ruby";

    return method.line ? `${method.file}:${method.line}` : method.file;
  }

  function detailOf(method) {
    const caption = element("figcaption", data.names[method.name]);
    const place = element("p", placeOf(method), "note");
    return [caption, place, linkTable(method, "callers"), linkTable(method, "callees")];
  }

  function chooseMethod(name) {
    state.method = name;
    const method = data.methods.find((candidate) => candidate.name === name);
    const detail = method ? detailOf(method) : [];
    byId("detail").replaceChildren(...detail);
    drawSource(method?.file);
  }

  // The source

  const lineCost = (file, line) => data.lines[file][line]?.[state.cost] ?? 0;

  function isNearCost(file, line) {
    for (let other = line - CONTEXT_LINES; other <= line + CONTEXT_LINES; other++) {
      if (lineCost(file, other)) return true;
    }
    return false;
  }

  // The lines that have a cost, with those around them.
  function sourceRows(file) {
    const lines = data.sources[file].map((text, index) => ({number: index + 1, text}));
    return lines.filter(({number}) => isNearCost(file, number)).map(({number, text}) => {
      const cost = lineCost(file, number);
      return [String(number), cost ? amount(cost) : "", text];
    });
  }

  function drawSource(file) {
    const hasSource = Object.hasOwn(data.sources, file);
    byId("source-section").hidden = !hasSource;
    if (!hasSource) return;

    byId("source-title").textContent = file;
    byId("source").replaceChildren(table(["line", costLabel(), "source"], sourceRows(file)));
  }

  // The page

  function draw() {
    state.cost = byId("cost").selectedIndex;
    drawMethods();
    drawFlames();
  }

  function zoomOut() {
    state.focus = 0;
    drawFlames();
  }

  function legend() {
    const colours = isExplanation ? "Orange has grown, and blue has shrunk." : "Orange is the program's own code.";
    const clicks = "Click a box to zoom in, and again to go up.";
    return `Callers are above. Figures are for each ${data.unit}. ${clicks} ${colours}`;
  }

  function levelCount() {
    const levels = [];
    data.boxes.forEach(([parent]) => levels.push((levels[parent] ?? 0) + 1));
    return Math.max(...levels);
  }

  function setUpControls() {
    const hasOwnCode = data.boxes.some(([, , own]) => own);
    byId("legend").textContent = legend();
    byId("cost").append(...data.costs.map(([label]) => new Option(label)));
    byId("own").checked = hasOwnCode && levelCount() > MOST_LEVELS;
    ["cost", "search", "own"].forEach((id) => byId(id).addEventListener("input", draw));
    byId("reset").addEventListener("click", zoomOut);
    addEventListener("resize", drawFlames);
  }

  setUpControls();
  draw();
})();
