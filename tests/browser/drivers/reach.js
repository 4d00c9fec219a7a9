// The check that a screen or dialog can be used and read at every size.
import { expect } from "@playwright/test";

export const SIZES = [[320, 568], [568, 320], [844, 390], [820, 1180], [1440, 900]];

/** Runs in the page, and lists the faults of the top dialog, or else of the screen, in a viewport of this size. */
async function survey([width, height]) {
  const SMALLEST_TEXT = 12;
  /** A control taller than this has to show only a band of this height, about its centre. */
  const BAND = 96;
  const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex]:not([tabindex^='-'])";

  const root = document.scrollingElement;
  /** A computed style is live, so one object for each element is enough. */
  const styles = new Map();
  const style = (element) => styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);
  const withAncestors = (element) => (element ? [element, ...withAncestors(element.parentElement)] : []);
  const isDrawn = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const isForReaders = (element) => withAncestors(element).some((ancestor) => style(ancestor).clipPath === "inset(50%)");
  const floats = (element) => ["fixed", "sticky"].includes(style(element).position);
  // The test's clock has replaced requestAnimationFrame, but an observer still reports in a real frame.
  const frame = () =>
    new Promise((done) => new ResizeObserver((_, observer) => done(observer.disconnect())).observe(root));

  function selectorOf(element) {
    const hooks = ["action", "go", "level", "buy", "equip"].filter((hook) => hook in element.dataset);
    const classes = [...element.classList].map((name) => `.${name}`);
    return element.localName + classes.join("") + hooks.map((hook) => `[data-${hook}=${element.dataset[hook]}]`).join("");
  }

  /** The element's selector, after that of its nearest ancestor with a class. */
  function pathOf(element) {
    const place = element.parentElement?.closest("[class]");
    return (place ? `${place.localName}.${place.classList[0]} ` : "") + selectorOf(element);
  }

  const quoted = (text) => `"${text.trim().replace(/\s+/g, " ").slice(0, 24)}"`;
  const nameOf = (control) => `${pathOf(control)} ${quoted(control.ariaLabel ?? control.textContent)}`;

  /** Script can scroll what has `overflow: hidden`, and a player cannot. */
  function scrolls(element) {
    if (element.scrollHeight <= element.clientHeight) return false;
    if (element !== root) return ["auto", "scroll"].includes(style(element).overflowY);
    return [root, document.body].every((outer) => !["hidden", "clip"].includes(style(outer).overflowY));
  }

  /** What a player can scroll to move `element`, innermost first. */
  function scrollersOf(element) {
    const ancestors = withAncestors(element);
    const fixed = ancestors.findIndex((ancestor) => style(ancestor).position === "fixed");
    return ancestors.slice(1, fixed < 0 ? undefined : fixed + 1).filter(scrolls);
  }

  const scrollTo = (scroller, top) => scroller.scrollTo({ top, behavior: "instant" });

  /** Scrolls the control's centre as near as it will go to `share` of the way down each scroller. */
  function bring(control, scrollers, share) {
    for (const scroller of scrollers) {
      const [box, view] = [control.getBoundingClientRect(), scroller === root ? { top: 0, height } : scroller.getBoundingClientRect()];
      scrollTo(scroller, scroller.scrollTop + box.top + box.height / 2 - view.top - view.height * share);
    }
  }

  /** Describes what keeps a finger from the control at its present position, if anything does. */
  function obstacle(control) {
    const whole = control.getBoundingClientRect();
    const tall = Math.min(whole.height, BAND);
    const box = new DOMRect(whole.left, whole.top + (whole.height - tall) / 2, whole.width, tall);
    const past = { left: -box.left, right: box.right - width, top: -box.top, bottom: box.bottom - height };
    const [edge, by] = Object.entries(past).sort((a, b) => b[1] - a[1])[0];
    if (by > 1) return `stays ${Math.round(by)} px past the ${edge} edge`;

    const hitAt = ([across, down]) => document.elementFromPoint(box.left + box.width * across, box.top + box.height * down);
    const floaterOver = (hit) => withAncestors(hit).find((ancestor) => floats(ancestor) && !ancestor.contains(control));
    const steps = [0.1, 0.3, 0.5, 0.7, 0.9];
    const area = steps.flatMap((across) => steps.map((down) => hitAt([across, down])));
    const rim = [[0.5, 0.04], [0.5, 0.96], [0.04, 0.5], [0.96, 0.5]].map(hitAt);
    const over = [...area, ...rim].find((hit) => !control.contains(hit) && floaterOver(hit));
    if (over) {
      const classed = withAncestors(over).slice(0, withAncestors(over).indexOf(floaterOver(over))).filter((ancestor) => ancestor.classList.length);
      return `stays under ${[floaterOver(over), ...classed.reverse().slice(0, 2)].map(selectorOf).join(" ")}`;
    }
    // Some points may miss, because a round button does not fill its corners.
    const [centre, missed] = [hitAt([0.5, 0.5]), area.filter((hit) => !control.contains(hit))];
    if (control.contains(centre) && missed.length <= area.length * 0.3) return null;
    const hit = control.contains(centre) ? missed[0] : centre;
    return !hit || hit.contains(control) ? "is cut off, or takes no touch" : `stays under ${pathOf(hit)}`;
  }

  function unreachable(scope) {
    const controls = [...scope.querySelectorAll(CONTROLS)]
      .filter((control) => !control.closest("[inert]"))
      // A checkbox or a file's input is often hidden, and is touched through its label.
      .map((control) => (isDrawn(control) && !isForReaders(control) ? control : control.labels?.[0]))
      .filter((control) => control && isDrawn(control) && !isForReaders(control));
    // A watched replay's offer, a knockout's scene and the end of a duel's round have no controls.
    if (!controls.length && !document.querySelector("div[data-perk], .knockout, .round-end div")) return ["no control is on show"];
    return controls.flatMap((control) => {
      const scrollers = scrollersOf(control);
      bring(control, scrollers, 0.5);
      const fault = obstacle(control);
      // What is fixed to the screen may be in the way only for part of a scroll.
      for (let down = 0; fault && scrollers.length && down <= height; down += 4) {
        bring(control, scrollers, down / height);
        if (!obstacle(control)) return [];
      }
      return fault ? [`${nameOf(control)} ${fault}`] : [];
    });
  }

  /** Each piece of text that is drawn: its `element`, its `words` and, for a text node, its `box`. */
  function textsIn(scope) {
    const texts = [];
    for (const element of [scope, ...scope.querySelectorAll("*")].filter(isDrawn)) {
      for (const node of element.childNodes) {
        if (node.nodeType !== Node.TEXT_NODE || !node.data.trim()) continue;
        const range = new Range();
        range.selectNode(node);
        const box = range.getBoundingClientRect();
        if (box.width && box.height) texts.push({ element, words: node.data, box });
      }
      if (element.matches("textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=file])")) {
        texts.push({ element, words: element.value });
      }
      for (const pseudo of element instanceof HTMLElement ? ["::before", "::after"] : []) {
        const words = /^"(.+?)"|^(counter|attr)/.exec(getComputedStyle(element, pseudo).content)?.[0];
        if (words) texts.push({ element, words, pseudo });
      }
    }
    return texts.filter(({ element }) => !isForReaders(element));
  }

  /** How much taller transforms, and an SVG's view box, draw the element. */
  function scaleOf(element) {
    const stretch = ({ c, d }) => Math.hypot(c, d);
    if (element instanceof SVGGraphicsElement) return stretch(element.getScreenCTM());
    return withAncestors(element).map(style).reduce((product, { transform, scale, zoom }) => {
      const [x, y = x] = scale === "none" ? [1] : scale.split(" ");
      return product * stretch(new DOMMatrix(transform)) * Math.abs(y) * zoom;
    }, 1);
  }

  function tooSmall(texts) {
    const found = new Map();
    for (const { element, words, pseudo } of texts) {
      const size = parseFloat(getComputedStyle(element, pseudo).fontSize) * scaleOf(element);
      const fault = `${pathOf(element)}${pseudo ?? ""} has text of ${size.toFixed(1)} px`;
      if (size < SMALLEST_TEXT - 0.05 && !found.has(fault)) found.set(fault, `${fault}: ${quoted(words)}`);
    }
    return [...found.values()];
  }

  function stickingOut(scope, texts) {
    // A class report has a column for each pupil, so its table is meant to scroll sideways.
    const frames = [root, scope, ...scope.querySelectorAll("*")].filter(
      (area) => area === root || (["auto", "scroll"].includes(style(area).overflowX) && !area.matches("textarea, input, .class-report .scrolling-table")),
    );
    const faults = [...new Set(frames)].flatMap((area) => {
      // A phone widens its page to fit what sticks out, so the root's own width proves nothing.
      const by = area.scrollWidth - (area === root ? width : area.clientWidth);
      return by > 1 ? [`${area === root ? "the page" : selectorOf(area)} scrolls sideways by ${by} px`] : [];
    });
    for (const { element, words, box } of texts.filter((text) => text.box)) {
      const by = Math.max(-box.left, box.right - width);
      const elided = withAncestors(element).some((ancestor) => style(ancestor).textOverflow === "ellipsis" && style(ancestor).overflowX !== "visible");
      if (by > 1 && !elided) faults.push(`${pathOf(element)} ${quoted(words)} sticks out sideways by ${Math.round(by)} px`);
    }
    return faults;
  }

  async function cueFaults(dialog) {
    const scroller = [dialog, ...dialog.querySelectorAll(":not(textarea)")].find(scrolls) ?? dialog;
    const hidden = scroller.scrollHeight - scroller.clientHeight;
    const cuedAt = async (top) => {
      scrollTo(scroller, top);
      await frame();
      await frame();
      return dialog.hasAttribute("data-more");
    };
    const faults = [];
    // A few hidden pixels are only padding, and may be cued or not.
    if (hidden > 16 && !(await cuedAt(0))) faults.push(`${selectorOf(dialog)} has more below, but no data-more`);
    if (await cuedAt(hidden)) faults.push(`${selectorOf(dialog)} has data-more with nothing below`);
    return faults;
  }

  await document.fonts.ready;
  await frame();
  // Things are measured where they come to rest.
  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime === Infinity) animation.cancel();
    else animation.finish();
  }
  const scope = [...document.querySelectorAll("dialog[open], [role=dialog]")].filter(isDrawn).pop() ?? document.body;
  const scrolled = [root, scope, ...scope.querySelectorAll("*")].filter(scrolls).map((scroller) => [scroller, scroller.scrollTop]);
  const texts = textsIn(scope);
  const faults = [...stickingOut(scope, texts), ...tooSmall(texts), ...unreachable(scope)];
  if (scope.matches("dialog")) faults.push(...(await cueFaults(scope)));
  for (const [scroller, top] of scrolled) scrollTo(scroller, top);
  return faults;
}

/** Lists each fault of the top dialog, or else of the screen, with the sizes at which it shows. */
export async function reachFaults(page, sizes = SIZES) {
  const before = page.viewportSize();
  const found = new Map();
  for (const [width, height] of sizes) {
    await page.setViewportSize({ width, height });
    for (const fault of new Set(await page.evaluate(survey, [width, height]))) {
      found.set(fault, [...(found.get(fault) ?? []), `${width}×${height}`]);
    }
  }
  await page.setViewportSize(before);
  return [...found].map(([fault, where]) => `${where.join(", ")}: ${fault}`);
}

/**
 * Checks at every size that each control can be scrolled clear and hit, nothing sticks out sideways, no text
 * is under 12 px, and a dialog says when it has more below. The clock does not move.
 */
export async function checkReach(page, name = page.url()) {
  expect.soft(await reachFaults(page), `reach on ${name}`).toEqual([]);
}
