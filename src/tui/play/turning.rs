//! Turning the dice of an attack with Shift. It only previews: the answer is one of the engine's strikes.

use ratatui::text::{Line, Span};

use crate::dice::Pair;
use crate::rules::fight::strike::{self, CannotTurn};
use crate::tui::theme::Theme;
use crate::tui::widgets::die;

pub struct Turning {
    pub rolled: Pair,
    pub now: Pair,
    pub shift: i32,
    pub on_secondary: bool,
}

impl Turning {
    pub fn new(rolled: Pair, shift: i32) -> Self {
        Self { rolled, now: rolled, shift, on_secondary: false }
    }

    fn spent(&self) -> i32 {
        self.rolled.pips_to(self.now)
    }

    /// Turns the chosen die by one pip, or says why not.
    pub fn turn(&mut self, pips: i8) -> Result<(), &'static str> {
        let mut next = self.now;
        let face = if self.on_secondary { &mut next.secondary } else { &mut next.primary };
        *face = face.saturating_add_signed(pips);
        strike::may_turn(self.rolled, next, self.shift).map_err(|why| match why {
            CannotTurn::Prime => "A prime needs no turning: pick any manoeuvre by its number.",
            CannotTurn::Mishap => "A 1-1 always misses.",
            CannotTurn::Wraps => "1 and 6 do not wrap.",
            CannotTurn::TooFar => "That would take more Shift than you have.",
        })?;
        self.now = next;
        Ok(())
    }

    /// Six rows with pictures, or two without.
    pub fn lines(&self, pictures: bool, theme: &Theme) -> Vec<Line<'static>> {
        let shown = self.shift.min(9) as usize;
        let spent = (self.spent() as usize).min(shown);
        let shift = format!(
            "Shift {}{} {} of {} spent",
            "●".repeat(spent),
            "○".repeat(shown - spent),
            self.spent(),
            self.shift
        );
        let status = if self.now == self.rolled {
            format!("rolled {}", self.rolled)
        } else {
            format!("rolled {}, now {}", self.rolled, self.now)
        };
        let mark = |secondary| if self.on_secondary == secondary { '▲' } else { ' ' };
        if !pictures {
            let primary = Span::styled(format!("{}primary [{}] ", mark(false), self.now.primary), theme.primary);
            let secondary = Span::styled(format!("{}secondary [{}]", mark(true), self.now.secondary), theme.secondary);
            return vec![Line::from(vec![primary, secondary]), Line::raw(format!(" rolled {}  {shift}", self.rolled))];
        }
        let notes = [String::new(), status, shift, "←→ pick a die  ↑↓ turn it".to_owned(), String::new()];
        let rows = die(Some(self.now.primary)).into_iter().zip(die(Some(self.now.secondary))).zip(notes);
        let row = |(primary, secondary, note): (String, String, String)| {
            Line::from(vec![
                Span::styled(format!("{primary:10}"), theme.primary),
                Span::styled(format!("{secondary:12}"), theme.secondary),
                Span::raw(note),
            ])
        };
        let labels = (format!("{}primary", mark(false)), format!("{}secondary", mark(true)), String::new());
        rows.map(|((primary, secondary), note)| (primary, secondary, note)).chain([labels]).map(row).collect()
    }
}
