// structuredClone, for what is not plain data. It runs as a bot's code does, so it is metered in the same
// way, and a change needs a new rules version.
(function (clonePlain, Array, ArrayBuffer, DataView, Date, Error, Map, RegExp, Set, TypeError, { defineProperty, keys }) {
  function clone(value, copies) {
    const type = typeof value;
    if (type === "function" || type === "symbol") throw new TypeError(`structuredClone cannot copy a ${type}`);
    if (type !== "object" || value === null) return value;
    let copy = copies.get(value);
    if (copy) return copy;
    if (Array.isArray(value)) copy = new Array(value.length);
    else if (value.constructor === Object) copy = {};
    else return cloneInstance(value, copies);
    return cloneFields(value, copy, copies);
  }
  function cloneFields(value, copy, copies) {
    copies.set(value, copy);
    const names = keys(value);
    for (let i = 0; i < names.length; i++) {
      const name = names[i], field = value[name];
      if (name === "__proto__") defineProperty(copy, name, { writable: true, enumerable: true, configurable: true });
      copy[name] = typeof field === "number" ? field : clone(field, copies);
    }
    return copy;
  }
  function cloneInstance(value, copies) {
    let copy;
    if (value instanceof Map) {
      copies.set(value, copy = new Map());
      for (const [key, item] of value) copy.set(clone(key, copies), clone(item, copies));
    } else if (value instanceof Set) {
      copies.set(value, copy = new Set());
      for (const item of value) copy.add(clone(item, copies));
    } else if (value instanceof DataView) copy = new DataView(clone(value.buffer, copies), value.byteOffset, value.byteLength);
    else if (ArrayBuffer.isView(value)) copy = new value.constructor(clone(value.buffer, copies), value.byteOffset, value.length);
    else if (value instanceof ArrayBuffer) copy = value.slice(0);
    else if (value instanceof Date) copy = new Date(value.getTime());
    else if (value instanceof RegExp) copy = new RegExp(value);
    else if (value instanceof Error) (copy = new Error(value.message)).name = value.name;
    else return cloneFields(value, {}, copies);
    copies.set(value, copy);
    return copy;
  }
  return function structuredClone(value) { return clonePlain(value) ?? clone(value, new Map()); };
})(structuredClone, Array, ArrayBuffer, DataView, Date, Error, Map, RegExp, Set, TypeError, Object)
