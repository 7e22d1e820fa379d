/** Union-find. An item that was never joined is a set of its own. */
export class DisjointSets<Item> {
  private readonly parents = new Map<Item, Item>();

  /** The same for all items of one set. */
  readonly leaderOf = (item: Item): Item => {
    const { parents } = this;
    let leader = item;
    while (parents.has(leader)) leader = parents.get(leader)!;
    for (let passed = item; passed !== leader;) {
      const next = parents.get(passed)!;
      parents.set(passed, leader);
      passed = next;
    }
    return leader;
  };

  join(one: Item, other: Item): void {
    const [follower, leader] = [this.leaderOf(one), this.leaderOf(other)];
    if (follower !== leader) this.parents.set(follower, leader);
  }
}
