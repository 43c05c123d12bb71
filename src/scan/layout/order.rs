//! The order that tables are read in.

use crate::scan::picture::Area;

/// Sorts things into columns from the left wherever none crosses between, and otherwise into bands from the top.
pub fn as_read<T>(things: &mut [(Area, T)]) {
    let across = |area: Area| (area.left, area.right);
    let down = |area: Area| (area.top, area.bottom);
    for extent in [across, down] {
        things.sort_by_key(|(area, _)| extent(*area));
        let is_a_gap = |&at: &usize| things[..at].iter().all(|(area, _)| extent(*area).1 <= extent(things[at].0).0);
        if let Some(gap) = (1..things.len()).find(is_a_gap) {
            let (before, after) = things.split_at_mut(gap);
            as_read(before);
            return as_read(after);
        }
    }
}

#[test]
fn a_pair_comes_before_the_wide_table_under_it_and_a_column_before_the_next() {
    let read = |areas: &[[i32; 4]]| {
        let area = |&[left, top, right, bottom]: &[i32; 4]| Area { left, top, right, bottom };
        let mut things: Vec<_> = areas.iter().map(area).zip(0..areas.len()).rev().collect();
        as_read(&mut things);
        things.iter().map(|(_, nth)| *nth).is_sorted()
    };
    assert!(read(&[[0, 0, 4, 3], [5, 0, 9, 4], [0, 5, 9, 9]]));
    assert!(read(&[[0, 0, 4, 3], [0, 5, 4, 9], [5, 0, 9, 4], [5, 5, 9, 9]]));
}
