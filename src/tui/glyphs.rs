//! The last pass over every frame, which leaves only what the terminal can safely show.

use ratatui::buffer::Buffer;
use ratatui::style::Modifier;

use crate::text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Glyphs {
    All,
    /// Those that the fonts of the Windows console have.
    Console,
    Ascii,
}

/// Keeps a player's text from acting on the terminal, and draws with fewer glyphs for those who need that.
pub fn finish(buffer: &mut Buffer, glyphs: Glyphs) {
    for cell in buffer.content.iter_mut().filter(|cell| !matches!(cell.symbol().as_bytes(), [b' '..=b'~'])) {
        if cell.symbol().contains(text::is_unsafe) {
            let symbol: String = cell.symbol().chars().filter(|&c| !text::is_unsafe(c)).collect();
            cell.set_symbol(if symbol.is_empty() { "?" } else { &symbol });
        }
        let Some(c) = cell.symbol().chars().next().filter(|_| !cell.symbol().is_ascii()) else { continue };
        let stand_in = match glyphs {
            Glyphs::Console if on_a_console(c) != c => on_a_console(c),
            Glyphs::All | Glyphs::Console => continue,
            // In a title the dot divides; on the map it is the floor.
            Glyphs::Ascii if c == '·' && cell.modifier.contains(Modifier::BOLD) => '-',
            Glyphs::Ascii => plain(c),
        };
        cell.set_char(stand_in);
    }
}

fn plain(c: char) -> char {
    match c {
        '─' | '╴' | '╶' | '━' => '-',
        '│' | '╵' | '╷' | '║' | '┃' => '|',
        '═' => '=',
        '\u{2500}'..='\u{257f}' | '†' => '+',
        '█' | '■' | '▓' | '▁'..='▏' => '#',
        '▒' | '▞' | '▚' => '%',
        '♣' | '§' | '≈' => '&',
        '°' | '•' | '˙' | '¨' | '¤' => '.',
        '░' | '□' | '·' => '.',
        '…' => '~',
        '●' => 'O',
        '○' => 'o',
        '▸' | '→' | '↵' => '>',
        '←' => '<',
        '▲' | '↑' => '^',
        '▼' | '↓' | '✓' => 'v',
        '×' => 'x',
        '★' => '*',
        c if c.is_whitespace() => ' ',
        c => deunicode::deunicode_char(c)
            .and_then(|ascii| ascii.chars().next())
            .filter(char::is_ascii_graphic)
            .unwrap_or('?'),
    }
}

fn on_a_console(c: char) -> char {
    match c {
        '╭' => '┌',
        '╮' => '┐',
        '╯' => '┘',
        '╰' => '└',
        '━' | '╴' | '╶' => '─',
        '┃' | '╵' | '╷' | '▏' => '│',
        '▁' | '▂' => '_',
        '▃' | '▅' => '▄',
        '▆' | '▇' => '█',
        '▚' | '▞' => '▒',
        '▸' => '►',
        '↵' => '←',
        '✓' => '√',
        '★' => '☼',
        c => c,
    }
}

/// Microsoft's WGL4 set is what those fonts promise. These are the ones of it that the app could want.
#[test]
fn every_glyph_that_the_app_draws_has_one_that_a_console_can() {
    const WGL4: &str = "¤§¨°·×˙–—‘’“”†•…←↑→↓√≈─│┌┐└┘├┤┬┴┼═║╔╗╚╝▀▄█░▒▓■□▲►▼◄○●☼♣";
    let folders = ["src/tui", "src/text", "src/review/charts.rs", "tables", "assets"];
    let files =
        folders.iter().flat_map(|it| walkdir::WalkDir::new(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(it)));
    let is_drawn = |path: &std::path::PathBuf| {
        path.extension().is_some_and(|it| ["rs", "toml", "txt"].iter().any(|kind| it == *kind))
            && !path.iter().any(|part| part == "tests" || part == "input.rs")
    };
    for path in files.map(|entry| entry.unwrap().into_path()).filter(is_drawn) {
        let is_lacking = |c: &char| *c > 'ÿ' && !WGL4.contains(*c);
        let lacking: String =
            std::fs::read_to_string(&path).unwrap().chars().map(on_a_console).filter(is_lacking).collect();
        assert_eq!(lacking.trim_matches('\u{fffd}'), "", "{}", path.display());
    }
}
