//! Which of the history an export tells, and in whose words.

use anyhow::Result;

use super::{Depth, Exportable};
use crate::game::Incident::{Event, Lair};
use crate::game::{EventName as E, HappeningName as H, Key, Kind, QuestionName as Q, Record};
use crate::review::cut::each_standing;
use crate::review::fights::FightResult;
use crate::review::marks::Marks;
use crate::review::undone::Undone;
use crate::review::{FightSummary, Moment};

pub struct Selected {
    pub record: Record,
    pub moment: Moment,
    /// A teller follows every record, to know where it is, and tells only those in the cut.
    pub is_in_the_cut: bool,
    pub is_starred: bool,
}

impl Selected {
    /// Whether the highlights have it, outside any fight that they have.
    pub fn is_a_highlight(&self) -> bool {
        let is_a_turning_point = matches!(
            self.record.event,
            Some(
                Event(E::Created | E::LevelUp | E::QuestBegun | E::QuestDone | E::Omen | E::Died | E::Legend)
                    | Lair(H::Ended)
            )
        );
        self.is_starred || self.record.kind == Kind::Note || is_a_turning_point
    }
}

impl Exportable<'_> {
    /// Each note is as it now reads, and the book's own words are gone unless they were asked for.
    pub(super) fn select(self, mut visit: impl FnMut(Selected) -> Result<()>) -> Result<()> {
        let mut marks = Marks::of(self.history, &Undone::of(self.history)?)?;
        let hides_the_book = self.state.is_book() && !self.request.has_book_prose;
        each_standing(self.history, |mut record, moment| {
            if record.kind == Kind::Note {
                let Some(words) = marks.notes.remove(&record.seq) else { return Ok(()) };
                record.prose = Some(words);
            }
            // The lairs are ours.
            if hides_the_book && record.lair.is_none() {
                take_out_the_books_words(&mut record);
            }
            let (is_in_the_cut, is_starred) = (self.request.cut.has(moment), marks.stars.has(record.seq));
            visit(Selected { record, moment, is_in_the_cut, is_starred })
        })
    }

    /// The highlights have a boss, a fight that was not won, and one that took over half of the adventurer's HP.
    pub(super) fn tells(self, fight: &FightSummary) -> bool {
        let is_a_boss = fight.cards.iter().any(|id| self.codex.creatures.get(id).is_some_and(|card| card.boss));
        self.request.depth != Depth::Highlights
            || is_a_boss
            || fight.result != FightResult::Won
            || fight.least_hp * 2 < fight.hp
    }
}

/// Names and figures stay.
fn take_out_the_books_words(record: &mut Record) {
    let is_a_form =
        record.kind == Kind::Choice && record.answer.as_ref().is_some_and(|it| matches!(it.key, Key::Other(_)));
    let question = record.question();
    let words = match (&record.event, &mut record.roll) {
        (Some(Event(E::Entered | E::Told)), _) => String::new(),
        (Some(Event(E::FoeAppears)), _) => {
            let hp = record.amount.map(|hp| format!(", {hp} HP")).unwrap_or_default();
            format!("{}{hp}.", record.creature.as_deref().unwrap_or_default())
        }
        (_, Some(roll)) if roll.table.is_some() => {
            roll.outcome.clear();
            format!("{}: {}", roll.reason, roll.working)
        }
        _ if is_a_form => String::new(),
        // What an edit changed may be a card's words.
        _ if record.kind == Kind::Edit => return record.text = format!("Edit `{}`", record.prose()),
        _ if question == Some(Q::Decide) => return record.asked = None,
        _ => return,
    };
    (record.text, record.prose, record.asked) = (words, None, None);
}
