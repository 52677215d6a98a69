// Every figure of this repository's own site: what its tips say, against its CSV file and its axes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { listFiles } from "../../src/core/files.ts";
import { useBrowser } from "../support/browser.ts";
import { repository } from "../support/cli.ts";

const DEVICES = { desktop: { width: 1280, height: 900 }, phone: { width: 375, height: 700 } };
/** Marks lie at whole pixels, and a tip rounds its values. */
const SLACK = 2;

const open = useBrowser();
const dist = join(repository, "site/dist");
const read = (file) => readFileSync(join(dist, file), "utf8");
const pages = listFiles(dist).filter((file) => file.endsWith(".html") && read(file).includes('class="plot"'));
const visits = [
  ...pages.map((file) => [file, "desktop"]),
  ...pages.filter((file) => read(file).includes('class="narrow"')).map((file) => [file, "phone"]),
];

/** Runs in the page. It gives the tip on show, with the box that it outlines in the pixels of the drawing beneath. */
function addTipReader() {
  window.readTip = () => {
    const [tip, outline] = [".plot-tip", ".plot-outline"].map((name) => document.querySelector(name));
    if (!tip || tip.hidden) return undefined;
    const [left, top, width, height] = ["left", "top", "width", "height"].map((side) =>
      Number.parseFloat(outline.style[side]),
    );
    const middle = [left + width / 2, top + height / 2];
    const svg = document.elementFromPoint(...middle).closest("svg");
    const { x, y } = new DOMPoint(...middle).matrixTransform(svg.getScreenCTM().inverse());
    const lines = [...tip.children].map((line) => [
      line.querySelector("b")?.textContent ?? "",
      line.lastChild.textContent,
    ]);
    return { lines, middle, x, y, width, height, drawing: [...document.querySelectorAll("svg")].indexOf(svg) };
  };
}

/** Runs in the page. It presses a key in the figure until that leads nowhere, and gives each tip on the way. */
function walk([figure, key]) {
  const tips = [];
  while (!figure.dispatchEvent(new KeyboardEvent("keydown", { key, cancelable: true }))) tips.push(window.readTip());
  return tips;
}

/** Runs in the page. For each drawing, its words and the numbered ticks of each axis. */
function drawingsOf() {
  return [...document.querySelectorAll("svg")].map((svg) => {
    const axes = [...svg.querySelectorAll("g:has(> text + text)")].flatMap((group) => {
      const ticks = [...group.children].map((text) => {
        const { e: x, f: y } = text.transform.baseVal.consolidate()?.matrix ?? {};
        const { e: left, f: top } = svg.getScreenCTM().inverse().multiply(group.parentNode.getScreenCTM());
        return { text: text.textContent, x: x + left, y: y + top };
      });
      const along = ["x", "y"].find((_, at) =>
        ticks.every((tick) => tick[at ? "x" : "y"] === ticks[0][at ? "x" : "y"]),
      );
      return along ? { along, ticks } : [];
    });
    const words = [...svg.querySelectorAll("text")].map((text) =>
      [...text.childNodes].map((part) => part.textContent).join(" "),
    );
    return { axes, words };
  });
}

/** A number as it is written, with how far its value may lie from that. */
function numberIn(text) {
  const [, digits, decimals = "", power = "0", percent] =
    /^(-?\d+(?:\.(\d+))?)(?:e([-+]?\d+))?(%)?$/.exec(text.replaceAll("−", "-").replaceAll(",", "")) ?? [];
  const unit = 10 ** (Number(power) - (percent ? 2 : 0));
  // Four digits are written, less the zeros at their end.
  const place = Math.min(10 ** -decimals.length, Math.abs(digits) / 1000);
  return digits === undefined ? undefined : { value: digits * unit, within: 0.501 * place * unit };
}

const numbersOf = ({ lines }) =>
  lines.flatMap(([, text]) => text.split(" to ").flatMap((part) => numberIn(part) ?? []));

/** Gives a function that says whether one row of the table has all of a tip's numbers, and its names of categories. */
function tableOf(file) {
  const { data, meta } = Papa.parse(read(file), { header: true, dynamicTyping: true, skipEmptyLines: true });
  const categories = new Set(data.flatMap(Object.values));
  return (tip) => {
    const texts = tip.lines.map(([, text]) => text);
    const numbers = numbersOf({ lines: tip.lines.filter(([, text]) => !categories.has(text)) });
    // In a wide table each series has columns of its own.
    const series = texts.find((text) => !numberIn(text) && meta.fields.some((field) => field.includes(`${text}:`)));
    const fields = meta.fields.filter((field) => !series || !field.includes(":") || field.includes(`${series}:`));
    return data.some(
      (row) =>
        numbers.every(({ value, within }) =>
          fields.some((field) => row[field] !== null && Math.abs(row[field] - value) <= within),
        ) && texts.every((text) => !categories.has(text) || Object.values(row).includes(text)),
    );
  };
}

/** Where an axis puts a value, or undefined if its ticks are not numbers on a linear or logarithmic scale. */
function scaleOf({ along, ticks }) {
  const numbered = ticks.flatMap((tick) =>
    numberIn(tick.text) ? { at: tick[along], value: numberIn(tick.text).value } : [],
  );
  const [first, last] = [numbered[0], numbered.at(-1)];
  const through = (f) => (value) =>
    first.at + ((last.at - first.at) * (f(value) - f(first.value))) / (f(last.value) - f(first.value));
  const fits = (scale) => numbered.every(({ at, value }) => Math.abs(scale(value) - at) < 1);
  const scales =
    numbered.length > 1 && numbered.length === ticks.length ? [Number, Math.log].map(through).filter(fits) : [];
  return scales.length > 0 ? scales : undefined;
}

function faultsOf(tip, drawings, isInTable, legend) {
  const { axes, words } = drawings[tip.drawing];
  const isOnAxis = (axis) => {
    const size = axis.along === "x" ? tip.width : tip.height;
    const isAt = (scale) =>
      numbersOf(tip).some(({ value }) => Math.abs(scale(value) - tip[axis.along]) <= SLACK + size / 2);
    // A level that is ruled across the whole panel has no place along it.
    return (
      size > 400 ||
      size > 0.6 * Math.abs(axis.ticks.at(-1)[axis.along] - axis.ticks[0][axis.along]) ||
      (scaleOf(axis)?.some(isAt) ?? true)
    );
  };
  const isWords = (label) => /^([A-Z].*|.|.+ .+|series)?$/.test(label) || words.some((text) => text.includes(label));
  const faults = {
    "has no number": numbersOf(tip).length === 0,
    "is not in the CSV": !isInTable(tip),
    "is not where the axes put it": !axes.every(isOnAxis),
    "has a field's name for a label": !tip.lines.every(([label]) => isWords(label)),
    "names no series": legend.length > 0 && !tip.lines.some(([, text]) => legend.includes(text)),
  };
  return Object.keys(faults).flatMap((fault) => (faults[fault] ? `${JSON.stringify(tip.lines)} ${fault}` : []));
}

const evenly = (items, count) => items.filter((_, at) => at % Math.ceil(items.length / count) === 0);

test.each(visits)("the tips of %s give its figures' data on a %s, by keyboard and by pointer", async (file, device) => {
  const page = await open(pathToFileURL(join(dist, file)).href, {
    base: pathToFileURL(dist).href,
    viewport: DEVICES[device],
  });
  await page.evaluate(addTipReader);
  await page.evaluate(() => document.fonts.ready);
  const drawings = await page.evaluate(drawingsOf);
  for (const figure of await page.locator("figure:has(.plot)").all()) {
    const [id, plot] = [await figure.getAttribute("id"), figure.locator(".plot")];
    const isInTable = tableOf(`data/${id}.csv`);
    const legend = await figure.locator(".legend svg:has(> g + text)").allTextContents();
    const check = (tips) =>
      expect(tips.flatMap((tip) => faultsOf(tip, drawings, isInTable, legend)).slice(0, 3), id).toEqual([]);
    const press = async (key) => {
      await page.keyboard.press(key);
      return page.evaluate("readTip()");
    };

    await figure.locator(".downloads a").first().focus();
    while (!(await plot.evaluate((element) => element === document.activeElement))) await press("Shift+Tab");
    const [first, second] = [await page.evaluate("readTip()"), await press("ArrowRight")];
    expect(second, id).not.toEqual(first);
    // A map has too many cells to visit them all, so its first column and its last row stand for them.
    const isMap = (await plot.locator("[data-targets] image").count()) > 0;
    const handle = await plot.elementHandle();
    const walked = [first, second];
    for (const key of isMap ? ["ArrowDown", "ArrowRight"] : ["ArrowRight"])
      walked.push(...(await page.evaluate(walk, [handle, key])));
    check(walked);

    for (const svg of await plot.locator("svg[data-targets]:visible").all()) {
      await svg.evaluate((element) => element.scrollIntoView({ block: "center", behavior: "instant" }));
      await svg.evaluate(() => new Promise(requestAnimationFrame));
      const { drawing, places } = await svg.evaluate(
        (element, all) => {
          const drawing = [...document.querySelectorAll("svg")].indexOf(element);
          const onScreen = ({ x, y }) => new DOMPoint(x, y).matrixTransform(element.getScreenCTM()).toJSON();
          return { drawing, places: all.filter((tip) => tip.drawing === drawing).map(onScreen) };
        },
        evenly(walked, 400),
      );
      expect(places.length, `${id}: the keyboard reaches each panel`).toBeGreaterThan(0);
      const box = await svg.boundingBox();
      const within = (across, down) => ({ x: box.x + across * box.width, y: box.y + down * box.height });
      const isRaster = (await svg.locator("image").count()) > 0;
      for (const { x, y } of isRaster ? [within(0.3, 0.3), within(0.5, 0.7), within(0.8, 0.4)] : evenly(places, 3)) {
        await page.mouse.move(x, y);
        const tip = await page.evaluate("readTip()");
        expect(tip?.drawing, id).toBe(drawing);
        expect(Math.hypot(tip.middle[0] - x, tip.middle[1] - y), id).toBeLessThan(7);
        check([tip]);
      }
    }
  }
});
