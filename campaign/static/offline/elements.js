/** @param {string} text @param {() => void} act */
export function button(text, act) {
  const made = Object.assign(document.createElement("button"), { type: "button", className: "small" });
  made.append(text);
  made.addEventListener("click", act);
  return made;
}

/** @param {string} text @param {string} href */
export const link = (text, href) => Object.assign(document.createElement("a"), { text, href });

export const signInLink = () => link("Sign in", `/accounts/sign-in/?next=${encodeURIComponent(location.pathname)}`);

/** @param {"warning" | "error" | "success"} level @param {(string | Node)[]} parts */
export function notice(level, ...parts) {
  const made = Object.assign(document.createElement("p"), { className: `notice ${level}` });
  made.append(...parts.flatMap((part) => [part, " "]));
  return made;
}

/** Leaves a region alone if it would read the same, so a button in it keeps the focus. @param {Element} region @param {(string | Node)[]} parts */
export function fill(region, parts) {
  const text = parts.map((part) => (typeof part === "string" ? part : part.textContent)).join("");
  if (text !== region.textContent) region.replaceChildren(...parts);
}
