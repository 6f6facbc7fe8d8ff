// A profile's flame graph, drawn by Vega. `page` gives what the controls say, and is told of a click on a method.
function flameGraph(data, page) {
  const COLOURS = {match: "#cc79a7", own: "#e69f00", other: "#b9c7d6", label: "#1b1f24"};
  const SHRUNK_TO_GROWN = ["#56b4e9", "#e4e6e9", "#f28c3c"];
  const ROW_PIXELS = 19;
  // A box is drawn if it has one part in this many of the one that is zoomed to.
  const SMALLEST_PART = 1500;

  const {costIndex, costLabel, onlyOwnCode, searchText, matchesSearch, amount, chooseMethod} = page;
  const container = document.getElementById("flames");
  const matchedNote = document.getElementById("matched");
  const isExplanation = Boolean(data.changes);
  // The box that is zoomed to, and Vega's chart.
  const state = {focus: 0, chart: null};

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
      box.cost += costs[costIndex()];
      box.before += baselineCosts[costIndex()];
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
    const width = container.clientWidth;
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
    matchedNote.textContent = searchText() ? `${amount(cost)} in matches` : "";
  }

  // A click on the box that is zoomed to goes up to its parent.
  function zoomTo(box) {
    const [parent] = data.boxes[box.id];
    state.focus = box.id === state.focus ? parent ?? 0 : box.id;
    chooseMethod(box.name);
    draw();
  }

  async function draw() {
    const boxes = visibleBoxes();
    const spec = flameSpec(boxes);
    showMatchedCost(boxes);
    state.chart?.finalize();
    state.chart = await vegaEmbed(container, spec, {mode: "vega", renderer: "svg", actions: false});
    state.chart.view.addEventListener("click", (_, item) => {
      if (item?.datum) zoomTo(item.datum);
    });
    document.body.dataset.drawn = "true";
  }

  function zoomOut() {
    state.focus = 0;
    draw();
  }

  return {draw, zoomOut};
}
