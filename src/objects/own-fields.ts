const { hasOwnProperty: hasOwn } = Object.prototype;

export const isOwn = (object: object, key: PropertyKey): boolean => hasOwn.call(object, key);

/** Makes it an own field, so that even `__proto__` stays a key. */
export function setField(object: object, key: PropertyKey, value: unknown): void {
  if (isOwn(object, key)) Reflect.set(object, key, value);
  else Reflect.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
}
