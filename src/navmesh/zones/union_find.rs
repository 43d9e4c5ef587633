//! Union-find, which sorts numbered items into connected groups.

#[derive(Default)]
pub(in crate::navmesh) struct UnionFind {
    /// While pairs are added, each item's parent, which never has a higher number. Afterwards, each item's
    /// group.
    of_item: Vec<u32>,
}

impl UnionFind {
    /// Numbers the groups in the order of their first items, and returns how many there are.
    pub fn rebuild(&mut self, item_count: usize, pairs: impl Iterator<Item = [u32; 2]>) -> usize {
        self.of_item.clear();
        self.of_item.extend(0..item_count as u32);
        for pair in pairs {
            let [one, other] = pair.map(|item| self.find_root(item));
            self.of_item[one.max(other) as usize] = one.min(other);
        }
        let mut count = 0;
        for item in 0..item_count {
            let earlier = self.of_item[item] as usize;
            if earlier == item {
                self.of_item[item] = count;
                count += 1;
            } else {
                self.of_item[item] = self.of_item[earlier];
            }
        }
        count as usize
    }

    #[inline]
    pub fn of(&self, item: u32) -> u32 {
        self.of_item[item as usize]
    }

    pub fn make_room(&mut self, item_count: usize) {
        self.of_item
            .reserve(item_count.saturating_sub(self.of_item.len()));
    }

    pub fn shrink_to_fit(&mut self) {
        self.of_item.shrink_to_fit();
    }

    /// The root of an item's group, with path halving.
    fn find_root(&mut self, mut item: u32) -> u32 {
        while self.of(item) != item {
            self.of_item[item as usize] = self.of(self.of(item));
            item = self.of(item);
        }
        item
    }
}
