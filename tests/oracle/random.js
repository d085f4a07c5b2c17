// Choices that are the same for the same seed.
import { createHash } from "node:crypto";

export function seeded(seed) {
  let drawn = 0;
  const fraction = () => createHash("md5").update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
  const below = (limit) => Math.floor(fraction() * limit);
  return {
    below,
    chance: (odds) => fraction() < odds,
    pick: (items) => items[below(items.length)],
    some: (least, most, make) => Array.from({ length: least + below(most - least + 1) }, (_, i) => make(i)),
  };
}
