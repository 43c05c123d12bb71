/// A die's five rows, each nine columns wide. With no face it is blank.
pub fn die(face: Option<u8>) -> [String; 5] {
    let pip = |faces: &[u8]| if face.is_some_and(|face| faces.contains(&face)) { '●' } else { ' ' };
    let (diagonal, other, sides, middle) = (pip(&[2, 3, 4, 5, 6]), pip(&[4, 5, 6]), pip(&[6]), pip(&[1, 3, 5]));
    [
        "╭───────╮".into(),
        format!("│ {diagonal}   {other} │"),
        format!("│ {sides} {} {sides} │", if face.is_some() { middle } else { '?' }),
        format!("│ {other}   {diagonal} │"),
        "╰───────╯".into(),
    ]
}
