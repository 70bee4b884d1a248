import { MOST_RANGES, RANGES } from "./data";

/** The classes of the code points below 2¹⁶ that were asked for so far. */
const KNOWN = memory.data(1 << 16);

function searchClass(point: u32): u8 {
  let range = RANGES;
  // The unused places at the end have every bit set.
  for (let step = 2 * MOST_RANGES; step >= 4; step >>= 1) if (load<u32>(range + step) >> 8 <= point) range += step;
  return load<u8>(range);
}

function classOf(point: u32): u8 {
  if (point >> 16) return searchClass(point);
  if (load<u8>(KNOWN + point) === 0) store<u8>(KNOWN + point, searchClass(point));
  return load<u8>(KNOWN + point);
}

/** The bytes of the UTF-8 character that starts with this one. */
export function widthOf(lead: u8): i32 {
  if (lead < 0x80) return 1;
  return lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

/** Gives each byte of a text the class of its character, and puts a 0 after the last, which ends every run. */
export function classify(bytes: StaticArray<u8>, length: i32, classes: StaticArray<u8>): void {
  for (let at = 0; at < length; ) {
    const lead = bytes[at];
    if (lead < 0x80) {
      classes[at++] = load<u8>(KNOWN + lead) || classOf(lead);
      continue;
    }
    const end = at + widthOf(lead);
    let point: u32 = u32(lead) & (0x7f >> (end - at));
    for (let next = at + 1; next < end; next++) point = (point << 6) | (bytes[next] & 0x3f);
    const kind = classOf(point);
    while (at < end) classes[at++] = kind;
  }
  classes[length] = 0;
}
