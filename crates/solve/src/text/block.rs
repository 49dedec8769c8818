//! Tests on 64 bytes at once. Each gives one bit for each byte, the first byte's lowest.

use std::ops::RangeInclusive;

use wide::u8x16;

pub const LEN: usize = 64;

#[inline(always)]
pub fn line_ends(block: &[u8; LEN]) -> u64 {
    bits(block, |bytes| bytes.simd_eq(u8x16::splat(b'\n')) | bytes.simd_eq(u8x16::splat(b'\r')))
}

#[inline(always)]
pub fn within(block: &[u8; LEN], range: RangeInclusive<u8>) -> u64 {
    bits(block, |bytes| {
        let offsets = bytes - u8x16::splat(*range.start());
        offsets.min(u8x16::splat(range.end() - range.start())).simd_eq(offsets)
    })
}

#[inline(always)]
fn bits(block: &[u8; LEN], test: impl Fn(u8x16) -> u8x16) -> u64 {
    let quarters = block.as_chunks::<16>().0.iter().enumerate();
    quarters.fold(0, |bits, (nth, &bytes)| bits | u64::from(test(bytes.into()).to_bitmask()) << (16 * nth))
}
