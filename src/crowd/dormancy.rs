//! Scans of the flags that say which slots are dormant. They test many flags at once, so that a step costs
//! almost nothing for agents that stand still.

/// How many flags are tested at once.
const BLOCK: usize = 64;

#[inline]
pub(crate) fn are_all_dormant(dormant: &[bool]) -> bool {
    // Unlike `all`, this has no branch, and so is vectorised.
    dormant.iter().fold(true, |all, &flag| all & flag)
}

/// The slots that are not dormant, in order.
pub(super) fn awake_slots(dormant: &[bool]) -> impl Iterator<Item = usize> {
    let blocks = (0..).step_by(BLOCK).zip(dormant.chunks(BLOCK));
    blocks
        .filter(|(_, block)| !are_all_dormant(block))
        .flat_map(|(first, block)| (first..).zip(block))
        .filter_map(|(slot, &is_dormant)| (!is_dormant).then_some(slot))
}

pub(super) fn count_awake(dormant: &[bool]) -> usize {
    let count_in = |block: &[bool]| block.iter().map(|&flag| u8::from(!flag)).sum::<u8>();
    dormant
        .chunks(u8::MAX as usize / BLOCK * BLOCK)
        .map(|block| usize::from(count_in(block)))
        .sum()
}
