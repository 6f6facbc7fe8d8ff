// Draws each figure's data with Vega-Lite. lib/railgauge/reports/chart.rb describes the data.
(() => {
  const dataOf = (element) => JSON.parse(element.querySelector("script").textContent);
  const variants = dataOf(document.getElementById("variants"));
  const verdicts = ["better", "worse", "equivalent", "inconclusive"];
  const LIGHT = matchMedia("(prefers-color-scheme: light)");
  const css = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  const unique = (rows, field) => [...new Set(rows.map((row) => row[field]))];
  const named = (chart, fields) => chart.rows.map((row) => Object.fromEntries(fields.map((field, index) => [field, row[index]])));
  const number = (field, title, more) => ({field, type: "quantitative", title, ...more});

  // A variant keeps its colour from chart to chart.
  function byVariant(rows) {
    const colours = css("series").split(" ");
    const domain = variants.filter((name) => rows.some((row) => row.variant === name));
    const range = domain.map((name) => colours[variants.indexOf(name) % colours.length]);
    return {field: "variant", type: "nominal", title: null, scale: {domain, range}};
  }

  function margin(chart, channel) {
    const alone = {values: [{low: chart.margin[0], high: chart.margin[1], zero: 0}]};
    const title = chart[channel];
    return [
      {data: alone, mark: {type: "rect", color: css("ink"), opacity: 0.08}, encoding: {[channel]: number("low", title), [`${channel}2`]: {field: "high"}}},
      {data: alone, mark: {type: "rule", color: css("faint")}, encoding: {[channel]: number("zero", title)}}
    ];
  }

  // One huge change or interval would flatten all others, so the axis stops short of it, and an arrow says so.
  function changes(chart, limit) {
    const rows = named(chart, ["label", "variant", "change", "low", "high", "verdict", "text"]);
    const within = (value) => Math.max(-100, Math.min(limit, value));
    rows.forEach((row, index) => Object.assign(row, {index, at: within(row.change), from: within(row.low ?? row.change), to: within(row.high ?? row.change)}));
    const ends = [...rows.flatMap((row) => [row.from, row.to]), ...chart.margin.map((edge) => edge * 2)];
    const room = (Math.max(...ends) - Math.min(...ends)) * 0.03;
    const x = number("at", chart.x, {scale: {domain: [Math.min(...ends) - room, Math.max(...ends) + room], nice: false}, axis: {tickCount: 7}});
    const tooltip = [{field: "label", title: "what"}, {field: "variant"}, {field: "text", title: "change"}, {field: "verdict"}];
    return {rows, x, tooltip};
  }

  const intervals = (x, shared, size, width) => [
    {mark: {type: "rule", strokeWidth: width, strokeCap: "round"}, encoding: {...shared, x: {...x, field: "from"}, x2: {field: "to"}}},
    {mark: {type: "point", filled: true, opacity: 1, size, shape: {expr: "datum.change > datum.at ? 'triangle-right' : 'circle'"}}, encoding: {...shared, x}}
  ];

  const SPECS = {
    forest(chart, width) {
      const {rows, x, tooltip} = changes(chart, Math.max(100, ...chart.rows.map((row) => row[2] * 1.2)));
      rows.forEach((row) => { row.figures = width < 480 ? `${row.text.split(" [")[0]} ${row.verdict}` : `${row.text}  ${row.verdict}`; });
      const y = {field: "index", type: "ordinal", axis: null};
      const color = {field: "verdict", scale: {domain: verdicts, range: verdicts.map(css)}, legend: null};
      const words = (field, align, at, more) => ({mark: {type: "text", align, dy: -15, fontSize: 13, color: css("ink"), ...more}, encoding: {y, x: {value: at}, text: {field}, tooltip}});
      const layer = [...intervals(x, {y, color, tooltip}, 110, 3), words("label", "left", 0, {limit: width * 0.55}), words("figures", "right", "width")];
      layer.forEach((each) => { each.mark.yOffset = 8; });
      layer[0].mark.y2Offset = 8;
      return {data: {values: rows}, height: 42 * rows.length, layer: [...margin(chart, "x"), ...layer]};
    },

    leads(chart) {
      const {rows, x, tooltip} = changes(chart, 50);
      const color = byVariant(rows);
      const y = {field: "label", type: "nominal", title: null, sort: unique(rows, "label"), axis: {labelLimit: 140, ticks: false, domain: false, labelPadding: 8}};
      const shared = {y, yOffset: {field: "variant", sort: color.scale.domain}, color, tooltip};
      const height = unique(rows, "label").length * (11 + 8 * color.scale.domain.length);
      const beyond = {
        transform: [{filter: "datum.change > datum.at"}, {calculate: "split(datum.text, ' ')[0]", as: "figure"}],
        mark: {type: "text", align: "right", dx: -8, fontSize: color.scale.domain.length > 1 ? 9 : 11}, encoding: {...shared, x, text: {field: "figure"}}
      };
      return {data: {values: rows}, height, layer: [...margin(chart, "x"), ...intervals(x, shared, 45, 2), beyond]};
    },

    lines(chart) {
      const rows = named(chart, ["variant", "x", "y", "part"]);
      const parts = unique(rows, "part").filter(Boolean);
      const tickMinStep = rows.every((row) => Number.isInteger(row.x)) ? 1 : 0;
      const x = number("x", chart.x, {scale: chart.log ? {type: "log", nice: false} : {zero: false, nice: false}, axis: {format: ",~f", tickCount: 7, tickMinStep}});
      const shared = {x, y: number("y", chart.y, {axis: {tickCount: 5}}), color: byVariant(rows)};
      const part = parts.length > 3 || parts[0]?.startsWith("worker") ? {detail: {field: "part"}} : {strokeDash: {field: "part", title: null, sort: parts}};
      const tooltip = [{field: "variant"}, ...(parts.length ? [{field: "part", title: "what"}] : []), number("x", chart.x), number("y", chart.y)];
      return {data: {values: rows}, height: 200, layer: [
        {mark: {type: "line", strokeWidth: 2}, encoding: {...shared, ...(parts.length ? part : {})}},
        {mark: {type: "point", size: 160, filled: true, opacity: 0}, encoding: {...shared, tooltip}}
      ]};
    },

    rounds(chart) {
      const rows = named(chart, ["variant", "x", "y"]);
      const x = number("x", chart.x, {scale: {zero: false, nice: false, padding: 10}, axis: {tickMinStep: 1, format: "d", grid: false}});
      const encoding = {x, y: number("y", chart.y, {axis: {tickCount: 5}}), color: byVariant(rows), tooltip: [{field: "variant"}, number("x", "round"), number("y", chart.y)]};
      return {data: {values: rows}, height: 170, layer: [...margin(chart, "y"), {mark: {type: "line", strokeWidth: 1.5, point: {size: 45}}, encoding}]};
    },

    history(chart) {
      const rows = named(chart, ["variant", "when", "change", "low", "high", "verdict", "run"]);
      const shared = {x: {field: "when", type: "temporal", title: chart.x, scale: {type: "utc", padding: 16}, axis: {tickCount: 6}}, color: byVariant(rows)};
      const tooltip = [{field: "run"}, {field: "when", type: "nominal"}, {field: "variant"}, number("change", chart.y), {field: "verdict"}];
      return {data: {values: rows}, height: 220, layer: [
        ...margin(chart, "y"), {mark: "rule", encoding: {...shared, y: number("low", chart.y), y2: {field: "high"}}},
        {mark: {type: "line", strokeWidth: 1, point: {size: 60}}, encoding: {...shared, y: number("change", chart.y), tooltip}}
      ]};
    },

    bars(chart) {
      const rows = named(chart, ["variant", "label", "y"]);
      const color = byVariant(rows);
      const x = {field: "label", type: "nominal", title: chart.x, sort: null, axis: {labelAngle: 0}};
      const tooltip = [{field: "variant"}, {field: "label", title: chart.x}, number("y", chart.y)];
      return {data: {values: rows}, height: 200, mark: "bar", encoding: {x, xOffset: {field: "variant", sort: color.scale.domain}, y: number("y", chart.y, {axis: {tickCount: 5}}), color, tooltip}};
    },

    dots(chart) {
      const rows = named(chart, ["variant", "x"]);
      const color = {...byVariant(rows), legend: null};
      const y = {field: "variant", type: "nominal", title: null, sort: color.scale.domain, axis: {labelLimit: 160, ticks: false, domain: false, labelPadding: 8}};
      const encoding = {x: number("x", chart.x, {scale: {zero: false}, axis: {tickCount: 6}}), y, color, tooltip: [{field: "variant"}, number("x", chart.x)]};
      return {data: {values: rows}, height: 28 * color.scale.domain.length, mark: {type: "circle", size: 70, opacity: 0.6}, encoding};
    }
  };

  function theme(width) {
    const labels = {labelColor: css("faint"), titleColor: css("faint"), labelFontSize: 12, titleFontSize: 12, titleFontWeight: "normal"};
    return {
      background: null, font: getComputedStyle(document.body).fontFamily, view: {stroke: null},
      axis: {...labels, gridColor: css("rule"), domainColor: css("rule"), tickColor: css("rule"), labelOverlap: true},
      axisDiscrete: {labelOverlap: false},
      legend: {...labels, orient: "bottom", columns: width < 420 ? 2 : 4, labelLimit: width / 2 - 40, offset: 10, symbolStrokeColor: css("faint"), layout: {bottom: {direction: "vertical", margin: 4}}}
    };
  }

  const views = new Map();

  async function draw(figure) {
    const chart = dataOf(figure);
    const target = figure.querySelector(".chart");
    const width = target.clientWidth;
    const config = theme(width);
    if (Math.max(...variants.map((name) => name.length)) > 14) config.legend.columns = 2;
    views.get(figure)?.finalize();
    const spec = {...SPECS[chart.type](chart, width), width, autosize: {type: "fit-x", contains: "padding"}, description: chart.title, config};
    views.set(figure, await vegaEmbed(target, spec, {mode: "vega-lite", renderer: "svg", actions: false, tooltip: {theme: LIGHT.matches ? "light" : "dark"}}));
  }

  // One at a time, from the top, so that the answer shows at once.
  let drawing = Promise.resolve();
  function drawAll() {
    drawing = drawing.then(async () => {
      for (const figure of document.querySelectorAll("figure")) await draw(figure).catch(console.error);
      document.body.dataset.drawn = "true";
    });
  }

  let width = innerWidth;
  let waiting;
  addEventListener("resize", () => {
    clearTimeout(waiting);
    waiting = setTimeout(() => { if (innerWidth !== width) drawAll(); width = innerWidth; }, 200);
  });
  LIGHT.addEventListener("change", drawAll);
  addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((each) => { each.open = true; }));
  drawAll();
})();
