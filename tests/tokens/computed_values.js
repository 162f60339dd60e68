// Compares the variables of two elements by what Chromium makes of them, not by their spelling.
([ours, theirs]) => {
  const PROPERTIES = [
    "color", "line-height", "margin-left", "transition-duration", "transition-timing-function",
    "box-shadow", "border", "font", "background-image", "transition", "font-family",
  ];
  const NUMBER = /-?\d*\.?\d+(?:e-?\d+)?/g;
  const COLOR = /\b(?:rgba?|color|oklch|oklab|lab|lch)\([^()]*\)/g;
  const probe = document.querySelector("#probe");

  const computed = (property, text) => {
    probe.style.cssText = "";
    probe.style.setProperty(property, text);
    return getComputedStyle(probe).getPropertyValue(property);
  };
  const inSrgb = (color) => computed("color", `color(from ${color} srgb r g b / alpha)`);
  const used = (property, text) => computed(property, text).replace(COLOR, inSrgb);

  // Half a step of an eight-bit channel, since Chromium rounds some notations of a colour to that.
  const isNear = (one, other) => {
    if (one.replace(NUMBER, "0") !== other.replace(NUMBER, "0")) return false;
    const numbers = other.match(NUMBER);
    return (one.match(NUMBER) ?? []).every((each, n) => Math.abs(each - numbers[n]) < 0.0021);
  };
  const isSame = (one, other) => {
    if (one === other) return true;
    const property = PROPERTIES.find((each) => CSS.supports(each, one));
    if (!property || !CSS.supports(property, other)) return false;
    return isNear(used(property, one), used(property, other));
  };

  // The two tools break names into words at different places.
  const variables = (selector) => {
    const found = new Map();
    for (const [name, value] of document.querySelector(selector).computedStyleMap()) {
      if (name.startsWith("--") && !name.startsWith("--_")) found.set(name, `${value}`.trim());
    }
    return found;
  };
  const squeezed = (name) => name.replace(/[-_]/g, "").toLowerCase();
  const own = variables(ours);
  const loosely = new Map([...own].map(([name, value]) => [squeezed(name), value]));

  const result = { same: 0, different: {} };
  for (const [name, other] of variables(theirs)) {
    const one = own.get(name) ?? loosely.get(squeezed(name));
    if (one !== undefined && isSame(one, other)) result.same += 1;
    else result.different[name.slice(2)] = [one ?? null, other];
  }
  return result;
}
