//! Colours from the terminal's own palette.

use ratatui::style::{Color, Style};

use crate::codex::Hue;
use crate::store::preferences::Palette;

/// Nothing is told by colour alone.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub palette: Palette,
    pub border: Style,
    /// The pane that is waiting for an answer.
    pub focus: Style,
    pub title: Style,
    pub dim: Style,
    pub prose: Style,
    pub key: Style,
    pub selected: Style,
    pub good: Style,
    pub bad: Style,
    pub notable: Style,
    pub alert: Style,
    pub primary: Style,
    pub secondary: Style,
}

impl Theme {
    pub fn of(palette: Palette) -> Self {
        // Under NO_COLOR crossterm drops bold and reverse along with any colour, so monochrome sets none.
        let ink = |dark, light| match palette {
            Palette::Dark => Style::new().fg(dark),
            Palette::Light => Style::new().fg(light),
            Palette::Monochrome => Style::new(),
        };
        let (accent, warm) = (ink(Color::Cyan, Color::Blue), ink(Color::Yellow, Color::Magenta));
        let red = ink(Color::LightRed, Color::Red);
        Self {
            palette,
            border: Style::new().dim(),
            focus: accent,
            title: Style::new().bold(),
            dim: Style::new().dim(),
            prose: Style::new().italic(),
            key: accent.bold(),
            selected: Style::new().bold(),
            good: ink(Color::Green, Color::Green),
            bad: red,
            notable: warm,
            alert: red.bold(),
            primary: accent.bold(),
            secondary: warm.bold(),
        }
    }

    /// A level's own colour. Yellow and pale grey cannot be read on a light terminal.
    pub fn of_hue(&self, hue: Option<Hue>) -> Style {
        let (Some(hue), Palette::Dark | Palette::Light) = (hue, self.palette) else { return Style::new() };
        Style::new().fg(match (hue, self.palette == Palette::Light) {
            (Hue::Red, _) => Color::Red,
            (Hue::Yellow, false) => Color::Yellow,
            (Hue::Green, _) => Color::Green,
            (Hue::Cyan, _) => Color::Cyan,
            (Hue::Blue, false) => Color::LightBlue,
            (Hue::Blue, true) => Color::Blue,
            (Hue::Magenta, _) => Color::Magenta,
            (Hue::Grey, false) => Color::Gray,
            (Hue::Yellow | Hue::Grey, true) => Color::DarkGray,
        })
    }
}
