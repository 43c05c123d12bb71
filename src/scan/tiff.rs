//! Many grey pictures as one TIFF, which is the only way to pipe Tesseract several.
//!
//! The `tiff` crate would do it, but brings a tree of others into a build that has a limit.

use image::GrayImage;

/// Each page is its shades, and then a directory of their tags. It has no compression, which is the default.
pub fn of(pages: impl Iterator<Item = GrayImage>) -> Vec<u8> {
    const LONG: u16 = 4;
    let mut file = b"II*\0".to_vec();
    for page in pages {
        let (start, length) = (file.len() as u32 + 4, page.len() as u32);
        // A directory starts at an even place.
        let directory = (start + length).next_multiple_of(2);
        file.extend(directory.to_le_bytes());
        file.extend(page.as_raw());
        file.resize(directory as usize, 0);
        // Width, height, bits to a shade, black as zero, and where the shades start and how many they are.
        let tags = [(256_u16, page.width()), (257, page.height()), (258, 8), (262, 1), (273, start), (279, length)];
        file.extend((tags.len() as u16).to_le_bytes());
        for (tag, value) in tags {
            file.extend(
                [&tag.to_le_bytes()[..], &LONG.to_le_bytes(), &1_u32.to_le_bytes(), &value.to_le_bytes()].concat(),
            );
        }
    }
    // No directory follows.
    file.extend([0; 4]);
    file
}
