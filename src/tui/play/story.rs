//! What has happened in this room, or this fight, with the latest news the brightest.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::codex::Slot;
use crate::game::Incident::{Event, Lair, Ruling};
use crate::game::{EventName as E, HappeningName as H, Kind, QuestionName as Q, ReasonName as R, Record, RulingName};
use crate::session::Session;
use crate::text::sentence;
use crate::tui::theme::Theme;
use crate::tui::widgets::{clipped, hanging, wrapped};

const MOST_RECORDS: usize = 80;

/// The story in this scene, and what came before it.
pub struct Story<'s> {
    session: &'s Session,
    /// The roll log is on the screen, so dice and sums need not be told again.
    has_a_log: bool,
    /// Where the scene begins among the recent records, and where the news does.
    scene: usize,
    news: usize,
}

impl<'s> Story<'s> {
    pub fn of(session: &'s Session, has_a_log: bool) -> Self {
        let recent = session.recent();
        let before = |end: usize| recent[..end].iter().rposition(is_a_key).map_or(0, |choice| choice + 1);
        let scene = match recent.iter().rposition(starts_a_scene) {
            // What happened at a room's door is part of its story.
            Some(at) if matches!(recent[at].event, Some(Event(E::Entered | E::LevelCompleted | E::Returned))) => {
                before(at)
            }
            arrival => arrival.unwrap_or(0),
        };
        Self { session, has_a_log, scene, news: before(recent.len()).max(scene) }
    }

    pub fn lines(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let (recent, state) = (self.session.recent(), self.session.game().state());
        // A room's description heads the pane, unless it has none or there is a fight.
        let is_described = state.seen_room().is_some_and(|room| state.run.fight.is_none() && !room.text.is_empty());
        let arrival = recent.iter().rposition(|record| record.place.is_some()).filter(|_| is_described);
        let shown = self.scene.max(recent.len().saturating_sub(MOST_RECORDS))..recent.len();
        shown.filter(|&index| Some(index) != arrival).flat_map(|index| self.told(index, width, theme)).collect()
    }

    /// The end of the scenes before this one, to fill so many rows.
    pub fn earlier(&self, (width, rows): (u16, usize), theme: &Theme) -> Vec<Line<'static>> {
        let backwards = (0..self.scene).rev().flat_map(|index| self.told(index, width, theme).into_iter().rev());
        let mut lines: Vec<_> = backwards.chain(std::iter::repeat(Line::default())).take(rows).collect();
        lines.reverse();
        lines
    }

    fn is_wanted(&self, index: usize) -> bool {
        let (recent, record) = (self.session.recent(), &self.session.recent()[index]);
        let last_choice = || recent[..index].iter().rfind(|it| it.kind == Kind::Choice);
        match record.kind {
            // A change of tables is said in the bar, and a step that is asked again matters only as it happens.
            Kind::Resume => record.stamp.is_none() && self.session.news().contains(record),
            Kind::Undo | Kind::Redo | Kind::Fix | Kind::Star => index + 1 == recent.len(),
            Kind::Choice if record.is_obvious() => false,
            Kind::Roll if matches!(record.purpose(), Some(R::Shaft | R::Listen)) => {
                !last_choice().is_some_and(Record::is_obvious)
            }
            _ if record.place.is_some() && is_passed_through(&recent[index + 1..]) => false,
            // Twins have the same prose, and one lever lifts every portcullis.
            _ if matches!(record.event, Some(Event(E::Told | E::ExitOpened))) => {
                recent[..index].iter().rev().take_while(|it| it.kind != Kind::Choice).all(|it| it.text != record.text)
            }
            _ if matches!(record.event, Some(Event(E::WoreOff | E::Modified | E::FoeHp)))
                && recent[..index].last().is_some_and(|before| before.text == record.text) =>
            {
                false
            }
            _ if record.event == Some(Event(E::WoreOff)) => record.fight.is_none(),
            // The foe's card shows it.
            _ if record.event == Some(Event(E::Modified)) && record.creature.is_some() => {
                self.session.game().state().is_book()
            }
            _ => is_told(record),
        }
    }

    fn told(&self, index: usize, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let record = &self.session.recent()[index];
        let style = if index < self.news { theme.dim } else { style_of(record, theme) };
        match (&record.roll, record.kind) {
            _ if !self.is_wanted(index) => Vec::new(),
            (_, Kind::Choice) => hanging(Span::styled("> ", theme.dim), &record.text, width, theme.dim),
            (_, Kind::Undo | Kind::Redo) => vec![Line::styled(clipped(&record.text, width.into()), style)],
            (Some(roll), _) if matches!(record.purpose(), Some(R::Damage | R::FoeDamage)) => {
                let how_much = if self.has_a_log { format!("{} damage", roll.result) } else { roll.working.clone() };
                hanging(Span::raw("  "), &format!("{how_much}, {}", roll.outcome), width, style)
            }
            (Some(roll), _) if self.has_a_log && !roll.outcome.is_empty() => {
                wrapped(&sentence(&format!("{}: {}", roll.reason, roll.outcome)), width, style)
            }
            (Some(_), _) if self.has_a_log => Vec::new(),
            _ => wrapped(&record.text, width, style),
        }
    }
}

/// Whether the app has walked on from a space by itself, going by what followed entering it.
fn is_passed_through(after: &[Record]) -> bool {
    after.iter().take_while(|record| !is_a_key(record)).any(|record| record.place.is_some())
}

fn is_a_key(record: &Record) -> bool {
    record.kind == Kind::Choice && !record.is_obvious()
}

fn starts_a_scene(record: &Record) -> bool {
    matches!(
        record.event,
        Some(Event(E::Entered | E::Returned | E::ArrivedInTown | E::LeftTown | E::LevelCompleted) | Lair(H::SetOut))
    )
}

fn is_told(record: &Record) -> bool {
    match record.kind {
        Kind::Roll => !record.purpose().is_some_and(shows_for_itself) || is_a_gamble(record),
        // The rulings that change what the player can do. The rest are in the roll log.
        Kind::Ruling => matches!(
            record.event,
            Some(Ruling(
                RulingName::SecretDoor
                    | RulingName::WayBack
                    | RulingName::StairsComeHere
                    | RulingName::BossNeedsRoom
                    | RulingName::OneTryAtSlab
            ))
        ),
        Kind::Choice => matches!(
            record.question(),
            Some(Q::Explore | Q::Lair | Q::Complete | Q::Which | Q::Decide | Q::Barred | Q::Boon)
        ),
        _ => !matches!(
            record.event,
            Some(Event(E::Returned | E::FightBegun | E::LevelBegun | E::Died | E::Legend) | Lair(H::Lesson))
        ),
    }
}

/// Whether it is a table that the player chose to take their chance on.
fn is_a_gamble(record: &Record) -> bool {
    let table = record.roll.as_ref().and_then(|roll| roll.table.as_ref()).filter(|_| record.room.is_none());
    table.is_some_and(|table| [Slot::ArmWrestling, Slot::Tavern].iter().any(|slot| *slot.id() == **table))
}

/// Whether the map or the prose already shows what a roll came to.
fn shows_for_itself(roll: R) -> bool {
    matches!(roll, R::EntranceSize | R::Size | R::Expansion | R::Exits | R::Wall)
        || matches!(roll, R::Table | R::Book | R::Amount | R::CoinCount | R::Lot | R::Chance)
}

pub fn style_of(record: &Record, theme: &Theme) -> Style {
    match (record.purpose(), &record.event) {
        (Some(R::FoeDamage), _) => theme.bad,
        (Some(R::Damage), _) => theme.good,
        (_, Some(Event(event))) => match event {
            E::Hp if record.taken.is_some() => theme.bad,
            E::Died | E::Afflicted | E::Sickened | E::WentHungry | E::Broke => theme.bad,
            E::FoeAppears | E::Stole | E::WindsUp | E::Enraged => theme.bad,
            E::Hp | E::Slain | E::LevelUp | E::Legend | E::QuestDone => theme.good,
            E::ShaftFound | E::StairsFound | E::ExitOpened => theme.good,
            E::BurntDown | E::LeftLair => theme.notable,
            E::Got | E::Coins | E::Received | E::Xp | E::Favour => theme.notable,
            E::QuestBegun | E::Objective | E::Shrine | E::Stocked | E::Learned => theme.notable,
            E::Omen => theme.bad.patch(theme.prose),
            _ => Style::new(),
        },
        (_, Some(Lair(H::Ended))) => theme.good,
        (_, Some(Lair(H::Received | H::Bagged | H::Discovered))) => theme.notable,
        _ => Style::new(),
    }
}
