// What the copies that modules.py and typescript.py write may call. Node.js loads it first.
"use strict";

// People mix the two module systems, as bundlers let them.
globalThis.require = require("module").createRequire(`${process.cwd()}/`);
globalThis.module = { exports: (globalThis.exports = {}) };
globalThis.__dirname = process.cwd();
globalThis.__loaded = () => {};

// Applies TypeScript's decorators, in their standard form or the older, experimental one.
globalThis.__decorate = (decorators, isLegacy, owner, name, kind, isStatic) => {
  const target = isStatic ? owner : owner.prototype;
  const slot = { method: "value", getter: "get", setter: "set" }[kind];
  const later = [];
  const context = { kind, name, static: isStatic, metadata: {}, addInitializer: (each) => later.push(each) };
  for (const decorate of decorators.reverse()) {
    if (kind === "class") {
      owner = decorate(owner, context) ?? owner;
      continue;
    }
    let descriptor = Object.getOwnPropertyDescriptor(target, name);
    if (isLegacy || decorate.length > 2) descriptor = decorate(target, name, descriptor) ?? descriptor;
    else descriptor[slot] = decorate(descriptor[slot], context) ?? descriptor[slot];
    Object.defineProperty(target, name, descriptor);
  }
  if (kind === "class" || isStatic) later.forEach((each) => each.call(owner));
  else owner.__initializers = [...(owner.__initializers ?? []), ...later];
  return owner;
};
