// Gives a function for each type of chart, from its data to Vega-Lite. lib/railgauge/reports/chart.rb has the data.
// `variantNames` is in the order of their colours, and `cssVariable` reads the page's theme.
function chartTypes(variantNames, cssVariable) {
  // The cells of a row, in the order of the classes in lib/railgauge/reports/charts/.
  const INTERVAL = ["label", "variant", "change", "low", "high", "verdict", "tone", "text"];
  const DATED_INTERVAL = ["variant", "started_at", "change", "low", "high", "verdict", "tone", "run"];
  const POINT = ["variant", "x", "y", "part"];
  const BAR = ["variant", "label", "y"];
  const SEGMENT = ["variant", "label", "part", "x"];
  const DOT = ["variant", "x"];

  // By verdict.
  const SHAPES = {
    better: "circle", equivalent: "square", inconclusive: "triangle-left", different: "cross", mixed: "diamond",
    worse: "triangle-up"
  };
  const VERDICTS = Object.keys(SHAPES);

  // In the order of the theme's colours for them. Reports::Sheets::ActionCells and Charts::ActionPlots name them.
  const PARTS = ["Ruby", "GC", "database", "views", "outside", "queue", "jobs, after it"];

  function rowsOf(chart, fields) {
    return chart.rows.map((cells) => Object.fromEntries(fields.map((field, index) => [field, cells[index]])));
  }

  function distinct(rows, field) {
    return [...new Set(rows.map((row) => row[field]))];
  }

  // Parts that charts share

  function quantity(field, title, options) {
    return {field, type: "quantitative", title, ...options};
  }

  function valueAxis(chart) {
    return quantity("y", chart.y, {axis: {tickCount: 5}});
  }

  function nameAxis(field, order, labelLimit) {
    const axis = {labelLimit, ticks: false, domain: false, labelPadding: 8};
    return {field, type: "nominal", title: null, sort: order, axis};
  }

  // A variant keeps its colour from chart to chart.
  function colourByVariant(rows) {
    const colours = cssVariable("series").split(" ");
    const domain = variantNames.filter((name) => rows.some((row) => row.variant === name));
    const range = domain.map((name) => colours[variantNames.indexOf(name) % colours.length]);
    return {field: "variant", type: "nominal", title: null, scale: {domain, range}};
  }

  function colourByVerdict(rows) {
    const domain = VERDICTS.filter((verdict) => rows.some((row) => row.tone === verdict));
    return {field: "tone", type: "nominal", title: null, scale: {domain, range: domain.map(cssVariable)}};
  }

  // The margin's band and the line of no change, across the axis "x" or "y".
  function marginLayers(chart, channel) {
    const [low, high] = chart.margin;
    const data = {values: [{low, high, zero: 0}]};
    const title = chart[channel];
    const band = {
      data,
      mark: {type: "rect", color: cssVariable("ink"), opacity: 0.08},
      encoding: {[channel]: quantity("low", title), [`${channel}2`]: {field: "high"}}
    };
    const zeroLine = {
      data,
      mark: {type: "rule", color: cssVariable("faint")},
      encoding: {[channel]: quantity("zero", title)}
    };
    return [band, zeroLine];
  }

  // Changes with their intervals

  const IS_BEYOND_AXIS = "datum.change > datum.at";
  const INTERVAL_TOOLTIP = [
    {field: "label", title: "what"}, {field: "variant"}, {field: "text", title: "change"}, {field: "verdict"}
  ];

  // One huge change or interval would flatten all others, so marks stop at a limit, and an arrow says so.
  function placedWithin(limit, rows) {
    const place = (value) => Math.max(-100, Math.min(limit, value));
    return rows.map((row, index) => ({
      ...row,
      index,
      at: place(row.change),
      from: place(row.low ?? row.change),
      to: place(row.high ?? row.change)
    }));
  }

  function changeAxis(chart, rows) {
    const ends = [...rows.flatMap((row) => [row.from, row.to]), ...chart.margin.map((edge) => edge * 2)];
    const lowest = Math.min(...ends);
    const highest = Math.max(...ends);
    const room = (highest - lowest) * 0.03;
    const scale = {domain: [lowest - room, highest + room], nice: false};
    return quantity("at", chart.x, {scale, axis: {tickCount: 7}});
  }

  // `line` and `point` add to the style of each mark.
  function intervalLayers(encoding, {line, point}) {
    const shape = {expr: `${IS_BEYOND_AXIS} ? 'triangle-right' : 'circle'`};
    const ends = {x: {...encoding.x, field: "from"}, x2: {field: "to"}};
    return [
      {mark: {type: "rule", strokeCap: "round", ...line}, encoding: {...encoding, ...ends}},
      {mark: {type: "point", filled: true, opacity: 1, shape, ...point}, encoding}
    ];
  }

  // A phone has no room for the interval.
  function figuresOf(row, width) {
    if (width >= 480) return `${row.text}  ${row.verdict}`;

    const [change] = row.text.split(" [");
    return `${change} ${row.verdict}`;
  }

  // One function for each type of chart, which gives its Vega-Lite

  function forest(chart, width) {
    const intervals = rowsOf(chart, INTERVAL);
    const limit = Math.max(100, ...intervals.map((row) => row.change * 1.2));
    const rows = placedWithin(limit, intervals).map((row) => ({...row, figures: figuresOf(row, width)}));

    const y = {field: "index", type: "ordinal", axis: null};
    const color = {...colourByVerdict(rows), legend: null};
    const encoding = {x: changeAxis(chart, rows), y, color, tooltip: INTERVAL_TOOLTIP};
    // Marks sit below the middle of their row, to leave room for the words above them.
    const yOffset = 8;
    const words = (field, x, style) => ({
      mark: {type: "text", dy: -15, yOffset, fontSize: 13, color: cssVariable("ink"), ...style},
      encoding: {y, x: {value: x}, text: {field}, tooltip: INTERVAL_TOOLTIP}
    });
    const layer = [
      ...marginLayers(chart, "x"),
      ...intervalLayers(encoding, {line: {strokeWidth: 3, yOffset, y2Offset: yOffset}, point: {size: 110, yOffset}}),
      words("label", 0, {align: "left", limit: width * 0.55}),
      words("figures", "width", {align: "right"})
    ];
    return {data: {values: rows}, height: 42 * rows.length, layer};
  }

  function leads(chart) {
    const rows = placedWithin(50, rowsOf(chart, INTERVAL));
    const labels = distinct(rows, "label");
    const color = colourByVariant(rows);
    const variants = color.scale.domain;
    const encoding = {
      x: changeAxis(chart, rows),
      y: nameAxis("label", labels, 140),
      yOffset: {field: "variant", sort: variants},
      color,
      tooltip: INTERVAL_TOOLTIP
    };
    const figuresOfArrows = {
      transform: [{filter: IS_BEYOND_AXIS}, {calculate: "split(datum.text, ' ')[0]", as: "figure"}],
      mark: {type: "text", align: "right", dx: -8, fontSize: variants.length > 1 ? 9 : 11},
      encoding: {...encoding, text: {field: "figure"}}
    };
    const layer = [
      ...marginLayers(chart, "x"),
      ...intervalLayers(encoding, {line: {strokeWidth: 2}, point: {size: 45}}),
      figuresOfArrows
    ];
    return {data: {values: rows}, height: labels.length * (11 + 8 * variants.length), layer};
  }

  function partEncoding(chart, parts) {
    if (parts.length === 0) return {};
    if (!chart.dashed) return {detail: {field: "part"}};

    return {strokeDash: {field: "part", title: null, sort: parts}};
  }

  // An axis of a few whole numbers, such as a short pilot's blocks, must have no ticks between them.
  function tickCountOf(rows) {
    const most = 7;
    const values = distinct(rows, "x");
    if (!values.every(Number.isInteger)) return most;

    const span = Math.max(...values) - Math.min(...values);
    return Math.min(most, Math.max(1, span));
  }

  function lines(chart) {
    const rows = rowsOf(chart, POINT);
    const parts = distinct(rows, "part").filter(Boolean);
    const scale = chart.log ? {type: "log", nice: false} : {zero: false, nice: false};
    const x = quantity("x", chart.x, {scale, axis: {format: ",~f", tickCount: tickCountOf(rows)}});
    const encoding = {x, y: valueAxis(chart), color: colourByVariant(rows)};

    const partTooltip = parts.length > 0 ? [{field: "part", title: "what"}] : [];
    const tooltip = [{field: "variant"}, ...partTooltip, quantity("x", chart.x), quantity("y", chart.y)];
    const curves = {mark: {type: "line", strokeWidth: 2}, encoding: {...encoding, ...partEncoding(chart, parts)}};
    const hoverTargets = {mark: {type: "point", size: 160, filled: true, opacity: 0}, encoding: {...encoding, tooltip}};
    return {data: {values: rows}, height: 200, layer: [curves, hoverTargets]};
  }

  // A rate that fails may have any p99, so curves stop at twice the limit.
  function capacity(chart, width) {
    const limit = chart.margin[1];
    const rows = rowsOf(chart, POINT).map((row) => ({...row, shown: Math.min(row.y, 2 * limit)}));
    const y = quantity("shown", chart.y, {scale: {domain: [0, 2 * limit], nice: false}, axis: {tickCount: 5}});
    const encoding = {
      x: quantity("x", chart.x, {axis: {format: ",~f", tickCount: width < 480 ? 4 : 7}}),
      y,
      color: {...colourByVariant(rows), legend: {columns: width < 480 ? 2 : 4}},
      tooltip: [{field: "variant", title: "setting"}, quantity("x", chart.x), quantity("y", chart.y)]
    };
    const curves = {mark: {type: "line", strokeWidth: 2, point: {size: 45}}, encoding};

    const data = {values: [{shown: limit}]};
    const color = cssVariable("ink");
    const line = {data, mark: {type: "rule", color, strokeDash: [6, 4]}, encoding: {y}};
    const label = {data, mark: {type: "text", text: "limit", color, align: "left", x: 4, dy: -8}, encoding: {y}};
    return {data: {values: rows}, height: 260, layer: [line, label, curves]};
  }

  function rounds(chart) {
    const rows = rowsOf(chart, POINT);
    const scale = {zero: false, nice: false, padding: 10};
    const encoding = {
      x: quantity("x", chart.x, {scale, axis: {tickMinStep: 1, format: "d", grid: false}}),
      y: valueAxis(chart),
      color: colourByVariant(rows),
      tooltip: [{field: "variant"}, quantity("x", "round"), quantity("y", chart.y)]
    };
    const changes = {mark: {type: "line", strokeWidth: 1.5, point: {size: 45}}, encoding};
    return {data: {values: rows}, height: 170, layer: [...marginLayers(chart, "y"), changes]};
  }

  // Vega's own labels have a clock of 12 hours with no AM or PM, and often no date.
  function timeAxis(chart, rows, width) {
    const fiveMinutes = 5 * 60 * 1000;
    const first = Math.min(...rows.map((row) => row.time));
    const last = Math.max(...rows.map((row) => row.time));
    const room = Math.max((last - first) * 0.04, fiveMinutes);
    const scale = {type: "utc", domain: [first - room, last + room]};

    const date = "utcFormat(datum.value, '%Y-%m-%d')";
    const clock = "utcFormat(datum.value, '%H:%M')";
    const spansWeeks = last - first > 14 * 24 * 60 * 60 * 1000;
    const labelExpr = spansWeeks ? date : `[${clock}, ${date}]`;
    const axis = {labelExpr, tickCount: width < 480 ? 3 : 6, labelSeparation: 10, labelFlush: true};
    return {field: "time", type: "temporal", title: chart.x, scale, axis};
  }

  function history(chart, width) {
    const rows = rowsOf(chart, DATED_INTERVAL).map((row) => ({
      ...row,
      time: Date.parse(row.started_at),
      when: row.started_at.replace("T", " ").replace("Z", " UTC")
    }));
    const x = timeAxis(chart, rows, width);
    const y = quantity("change", chart.y);
    const stroke = colourByVariant(rows);
    const tooltip = [{field: "run"}, {field: "when"}, {field: "variant"}, y, {field: "verdict"}];
    const intervals = {mark: "rule", encoding: {x, stroke, y: quantity("low", chart.y), y2: {field: "high"}}};
    const changes = {mark: {type: "line", strokeWidth: 1}, encoding: {x, stroke, y}};
    const fill = colourByVerdict(rows);
    const shape = {...fill, scale: {...fill.scale, range: fill.scale.domain.map((verdict) => SHAPES[verdict])}};
    const verdicts = {
      mark: {type: "point", filled: true, opacity: 1, size: 90},
      encoding: {x, y, fill, shape, tooltip}
    };
    return {data: {values: rows}, height: 220, layer: [...marginLayers(chart, "y"), intervals, changes, verdicts]};
  }

  function bars(chart) {
    const rows = rowsOf(chart, BAR);
    const color = colourByVariant(rows);
    const encoding = {
      x: {field: "label", type: "nominal", title: chart.x, sort: null, axis: {labelAngle: 0}},
      xOffset: {field: "variant", sort: color.scale.domain},
      y: valueAxis(chart),
      color,
      tooltip: [{field: "variant"}, {field: "label", title: chart.x}, quantity("y", chart.y)]
    };
    return {data: {values: rows}, height: 200, mark: "bar", encoding};
  }

  // A bar's name stands above it, since a phone has no room beside it.
  function stacks(chart, width) {
    const rows = rowsOf(chart, SEGMENT).map((row) => ({
      ...row,
      name: `${row.label} · ${row.variant}`,
      place: PARTS.indexOf(row.part)
    }));
    const names = distinct(rows, "name");
    const domain = PARTS.filter((part) => rows.some((row) => row.part === part));
    const colours = cssVariable("parts").split(" ");
    const range = domain.map((part) => colours[PARTS.indexOf(part)]);

    const y = {field: "name", type: "nominal", sort: names, axis: null};
    const x = quantity("x", chart.x, {axis: {tickCount: 6}});
    const tooltip = [{field: "label", title: "action"}, {field: "variant"}, {field: "part"}, quantity("x", chart.x)];
    const color = {field: "part", type: "nominal", title: null, scale: {domain, range}};
    const segments = {
      mark: {type: "bar", size: 12, yOffset: 7},
      encoding: {x, y, color, order: {field: "place"}, tooltip}
    };
    const captions = {
      data: {values: names.map((name) => ({name}))},
      mark: {type: "text", align: "left", dy: -8, fontSize: 12, color: cssVariable("ink"), limit: width - 20},
      encoding: {y, x: {value: 0}, text: {field: "name"}}
    };
    return {data: {values: rows}, height: 34 * names.length, layer: [segments, captions]};
  }

  function dots(chart) {
    const rows = rowsOf(chart, DOT);
    const color = {...colourByVariant(rows), legend: null};
    const variants = color.scale.domain;
    const encoding = {
      x: quantity("x", chart.x, {scale: {zero: false}, axis: {tickCount: 6}}),
      y: nameAxis("variant", variants, 160),
      color,
      tooltip: [{field: "variant"}, quantity("x", chart.x)]
    };
    const mark = {type: "circle", size: 70, opacity: 0.6};
    return {data: {values: rows}, height: 28 * variants.length, mark, encoding};
  }

  return {forest, leads, lines, capacity, rounds, history, bars, stacks, dots};
}
