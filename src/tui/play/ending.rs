//! The picture beside the last page of a campaign: a gravestone, or a plinth at sunrise.

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Text;
use unicode_truncate::{Alignment, UnicodeTruncateStr};

use crate::game::Game;
use crate::state::Ending;
use crate::tui::theme::Theme;

pub const WIDTH: u16 = 29;
/// The columns that an inscription has.
const CARVED: usize = 20;

pub fn draw(frame: &mut Frame<'_>, area: Rect, game: &Game, theme: &Theme) {
    let (state, adventurer) = (game.state(), game.state().adventurer());
    let (picture, style) = match state.campaign.ending {
        Some(Ending::Legend) => (include_str!("../../../assets/legend.txt"), theme.secondary),
        Some(Ending::Death { .. }) | None => (include_str!("../../../assets/grave.txt"), theme.title),
    };
    let carved = |words: &str| words.unicode_pad(CARVED, Alignment::Center, true).into_owned();
    let picture = picture
        .replace("{rank}", &carved(&game.codex().rules.rank(adventurer.level).title))
        .replace("{depth}", &carved(&format!("fell on level {}", state.depth())))
        .replace("{name}", &carved(&adventurer.name.to_uppercase()));
    let picture = Text::styled(picture, style);
    let area = area.centered_vertically(Constraint::Max(picture.height() as u16));
    frame.render_widget(picture, area);
}
