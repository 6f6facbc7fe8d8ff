// A profile's controls, and the tables beside its flame graph. lib/railgauge/profiles/page_data.rb describes the data.
(() => {
  const SCALES = {
    s: [["s", 1], ["ms", 1e-3], ["µs", 1e-6]],
    B: [["MB", 2 ** 20], ["kB", 1024], ["B", 1]],
    count: [["", 1]]
  };
  // A deeper graph starts with only the program's own code.
  const MOST_LEVELS = 50;
  const MOST_METHODS = 25;
  const MOST_LINKS = 10;
  const CONTEXT_LINES = 6;

  const byId = (id) => document.getElementById(id);
  const data = JSON.parse(byId("profile").firstChild.textContent);
  const isExplanation = Boolean(data.changes);
  // The chosen cost's place in each list, and the chosen method's name.
  const state = {cost: 0, method: null};

  // What the controls say

  const costIndex = () => state.cost;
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

  const flames = flameGraph(data, {costIndex, costLabel, onlyOwnCode, searchText, matchesSearch, amount, chooseMethod});

  function draw() {
    state.cost = byId("cost").selectedIndex;
    drawMethods();
    flames.draw();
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
    byId("reset").addEventListener("click", flames.zoomOut);
    addEventListener("resize", flames.draw);
  }

  setUpControls();
  draw();
})();
