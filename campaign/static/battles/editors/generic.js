// A form for any decision at all, built from its answer's JSON Schema. Names are offered from the decision's options.

import { html, sentence } from "../dom.js";
import { checkbox, labelled, select, ticked } from "./controls.js";

export function generic(desk) {
  const { $defs: definitions, ...schema } = desk.decision.answer_schema;
  const root = new Builder(desk, definitions).field(schema, "", desk.suggestion);
  return { parts: [], footer: root.node, answer: root.value };
}

// Every text in `value`, as [the key that it is under, the text].
function texts(value, key = "") {
  if (typeof value === "string") return [[key, value]];
  if (Array.isArray(value)) return value.flatMap((each) => texts(each, key));
  return Object.entries(value ?? {}).flatMap(([name, each]) => texts(each, key === "targets" && name === "id" ? key : name));
}

class Builder {
  constructor(desk, definitions) {
    Object.assign(this, { desk, definitions });
    this.offered = texts(desk.options).filter(([key]) => key !== "kind" && key !== "side");
  }

  // Gives {node, value()}. A value that is undefined is left to its default.
  field(described, name, given) {
    const either = described.anyOf?.find(({ type }) => type !== "null") ?? described;
    const schema = either.$ref ? this.definitions[either.$ref.split("/").at(-1)] : either;
    const value = given ?? described.default;
    if (schema.enum) return this.#choice(name, schema.enum, value);
    if (schema.type === "object") return this.#record(Object.entries(schema.properties ?? {}).filter(([key]) => key !== "kind"), value ?? {});
    if (schema.prefixItems) return this.#tuple(schema.prefixItems, name, value ?? []);
    if (schema.type === "array") return this.#list(schema.items, name, value ?? []);
    if (schema.type === "string") return this.#text(name, value);
    if (schema.type === "boolean") {
      const box = checkbox(value);
      return { node: ticked(box, sentence(name)), value: () => box.checked };
    }
    const input = html("input", { type: "number", step: schema.type === "integer" ? 1 : "any", value });
    return { node: labelled(sentence(name), input), value: () => (input.value ? Number(input.value) : undefined) };
  }

  #record(properties, given) {
    const fields = properties.map(([key, schema]) => [key, this.field(schema, key, given[key])]);
    return { node: fields.map(([, { node }]) => node), value: () => Object.fromEntries(fields.map(([key, { value }]) => [key, value()])) };
  }

  #tuple(schemas, name, given) {
    const fields = schemas.map((schema, index) => this.field(schema, `${name} ${index + 1}`, given[index]));
    return { node: fields.map(({ node }) => node), value: () => fields.map(({ value }) => value()) };
  }

  #list(schema, name, given) {
    const rows = new Map();
    const box = html("div");
    const add = (value) => {
      const field = this.field(schema, name, value);
      const remove = () => rows.delete(row) && row.remove();
      const row = html("div", { class: "entry" }, field.node, html("button", { type: "button", class: "small", click: remove }, "Remove"));
      rows.set(row, field);
      box.append(row);
    };
    given.forEach(add);
    const more = html("button", { type: "button", class: "small", click: () => add() }, `Add to ${sentence(name).toLowerCase()}`);
    return { node: html("fieldset", {}, html("legend", {}, sentence(name)), box, more), value: () => [...rows.values()].map(({ value }) => value()) };
  }

  #text(name, given) {
    const alike = this.offered.filter(([key]) => key.replace(/s$/, "") === name.replace(/s$/, ""));
    const choices = (alike.length ? alike : this.offered).map(([, text]) => text);
    return this.#choice(name, [...new Set(["", given ?? "", ...choices])], given);
  }

  #choice(name, choices, given) {
    const control = select(choices.map((each, index) => [index, each === "" ? "None" : this.desk.name(String(each))]), choices.indexOf(given));
    return { node: labelled(sentence(name), control), value: () => (choices[control.value] === "" ? undefined : choices[control.value]) };
  }
}
