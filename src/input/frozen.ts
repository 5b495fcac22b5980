/** Freezes plain data all the way down, so that whoever shares it cannot change it for the others. */
export function frozen<const Data>(data: Data): Data {
  if (typeof data === 'object' && data !== null) Object.values(Object.freeze(data)).forEach(frozen);
  return data;
}
