// Draws each figure of the page, and again when its width or theme changes. report_charts.js says how each looks.
(() => {
  const LIGHT_THEME = matchMedia("(prefers-color-scheme: light)");
  const VARIANTS = dataOf(document.getElementById("variants"));
  const CHART_TYPES = chartTypes(VARIANTS, cssVariable);

  function dataOf(element) {
    return JSON.parse(element.querySelector("script").textContent);
  }

  function cssVariable(name) {
    return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  }

  function theme(width) {
    const faint = cssVariable("faint");
    const rule = cssVariable("rule");
    const labels = {
      labelColor: faint, titleColor: faint, labelFontSize: 12, titleFontSize: 12, titleFontWeight: "normal"
    };
    const crowded = width < 420 || VARIANTS.some((name) => name.length > 14);
    return {
      background: null,
      font: getComputedStyle(document.body).fontFamily,
      view: {stroke: null},
      axis: {...labels, gridColor: rule, domainColor: rule, tickColor: rule, labelOverlap: true},
      axisDiscrete: {labelOverlap: false},
      legend: {
        ...labels,
        orient: "bottom",
        columns: crowded ? 2 : 4,
        labelLimit: width / 2 - 40,
        offset: 10,
        symbolStrokeColor: faint,
        layout: {bottom: {direction: "vertical", margin: 4}}
      }
    };
  }

  const viewsByFigure = new Map();

  async function draw(figure) {
    const chart = dataOf(figure);
    const target = figure.querySelector(".chart");
    const width = target.clientWidth;
    const spec = {
      ...CHART_TYPES[chart.type](chart, width),
      width,
      autosize: {type: "fit-x", contains: "padding"},
      description: chart.title,
      config: theme(width)
    };
    const tooltip = {theme: LIGHT_THEME.matches ? "light" : "dark"};
    const options = {mode: "vega-lite", renderer: "svg", actions: false, tooltip};

    viewsByFigure.get(figure)?.finalize();
    viewsByFigure.set(figure, await vegaEmbed(target, spec, options));
  }

  let drawing = Promise.resolve();

  // One at a time, from the top, so that the answer shows at once.
  function drawAll() {
    drawing = drawing.then(async () => {
      for (const figure of document.querySelectorAll("figure")) {
        await draw(figure).catch(console.error);
      }
      document.body.dataset.drawn = "true";
    });
  }

  // A phone changes its window's height as it scrolls, which needs no new charts.
  function redrawWhenWidthSettles() {
    let drawnWidth = innerWidth;
    let timer;
    addEventListener("resize", () => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        if (innerWidth !== drawnWidth) drawAll();
        drawnWidth = innerWidth;
      }, 200);
    });
  }

  function unfoldDetails() {
    for (const details of document.querySelectorAll("details")) details.open = true;
  }

  redrawWhenWidthSettles();
  LIGHT_THEME.addEventListener("change", drawAll);
  addEventListener("beforeprint", unfoldDetails);
  drawAll();
})();
