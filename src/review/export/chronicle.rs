//! What a chronicle tells, and in what order. How it looks is up to a [`Markup`].

use std::collections::HashSet;
use std::io;

use anyhow::Result;

use super::Exportable;
use crate::game::Incident::{self, Event, Lair};
use crate::game::{EventName as E, HappeningName as H, Kind, LairPlace, QuestionName as Q, Record};
use crate::review::interventions::Interventions;
use crate::review::stats::FightSummary;
use crate::review::undone::Undone;
use crate::review::{DungeonPlace, Location, Stats, maps};
use crate::state::State;
use crate::text::lair::Shown;
use crate::text::sheet::{self, SheetField, SheetHeading, SheetLine};
use crate::text::{self, joined, things};

/// Every text is plain, and the page must escape it.
pub enum Piece<'a> {
    Title {
        name: &'a str,
        fate: &'a str,
    },
    Chapter(&'a str),
    Section(&'a str),
    Facts(&'a [SheetLine]),
    Prose(&'a str),
    /// What was gained, lost and done.
    Deeds(&'a str),
    Note(&'a str),
    Fight {
        fight: &'a FightSummary,
        blows: &'a [String],
    },
    /// With the campaign's name.
    Map(&'a str, &'a Shown<'a>),
    Dice(&'a Stats),
    End,
}

pub trait Markup {
    fn put(&mut self, passage: Piece<'_>) -> io::Result<()>;
}

pub fn write(subject: Exportable<'_>, page: &mut dyn Markup) -> Result<()> {
    let Exportable { name, codex, state, history } = subject;
    page.put(Piece::Title { name, fate: &format!("{}: {}.", state.adventurer().name, sheet::fate(state)) })?;
    if state.adventurer().is_made() {
        page.put(Piece::Facts(&[sheet::epitaph(codex, state), text::lair::progress(codex, state)].concat()))?;
        page.put(Piece::Chapter("The adventurer"))?;
        page.put(Piece::Facts(&adventurer(state)))?;
    }
    let mut teller = Teller { subject, page, story: Story::default() };
    Undone::each_standing(history, |record| Ok(teller.tell(record)?))?;
    let last = teller.story.fight.take();
    teller.finish_fight(last)?;
    teller.flush()?;
    let interventions = teller.story.interventions;
    page.put(Piece::Chapter("The dice"))?;
    page.put(Piece::Dice(&Stats::of(history)?))?;
    page.put(Piece::Deeds(&format!("Played with {interventions}.")))?;
    Ok(page.put(Piece::End)?)
}

/// The sheet, for a reader who cannot look anything up.
fn adventurer(state: &State) -> Vec<SheetLine> {
    let line = |mut field: SheetField| {
        if field.heading == SheetHeading::Effects {
            let effects = state.run.modifiers.iter().map(|it| joined([&*it.source, &things::modifier(it)], ": "));
            field.values = effects.collect();
        }
        field.line()
    };
    sheet::explained(state).into_iter().map(line).collect()
}

struct Teller<'a> {
    subject: Exportable<'a>,
    page: &'a mut dyn Markup,
    story: Story,
}

#[derive(Default)]
struct Story {
    levels_begun: usize,
    /// Where the last thing was told.
    place: Option<DungeonPlace>,
    lair: Option<Box<LairPlace>>,
    /// The lairs whose maps have been shown, the places in them that have been told of, and each description given.
    mapped: HashSet<Box<str>>,
    visited: HashSet<LairPlace>,
    described: HashSet<(LairPlace, String)>,
    /// These two are held back until something happens there, so that walking through leaves no mark.
    chapter: Option<String>,
    heading: Option<String>,
    /// The last thing chosen, held back in case prose follows that would make no sense without it.
    choice: Option<String>,
    /// Whether the last choice in the town square was one of its places.
    was_visiting: bool,
    deeds: Vec<String>,
    fight: Option<FightSummary>,
    blows: Vec<String>,
    /// What is told once the fight has been.
    aftermath: Vec<Record>,
    interventions: Interventions,
}

/// Whether a reader of the story can do without it.
fn is_untold(event: &Incident) -> bool {
    match event {
        Event(E::Returned | E::ArrivedInTown | E::LeftTown | E::FightBegun | E::FightWon | E::WoreOff | E::Gated) => {
            true
        }
        // The tutorial, the comings and goings of others, and commands that came to nothing.
        Lair(H::Lesson | H::TutorialHolds | H::Came | H::Went | H::Carrying | H::Travelled) => true,
        Lair(H::NoWay | H::NoPath | H::TooDark | H::TooDarkToEnter | H::Locked | H::Beyond) => true,
        Lair(H::Already | H::InVain | H::Idle | H::NoUse | H::DoneBefore) => true,
        _ => false,
    }
}

/// Whether it is told even in a fight, where the rest are only among its blows.
fn outlasts_a_fight(event: &Incident) -> bool {
    matches!(event, Event(E::LevelUp | E::Learned | E::Died | E::Fled | E::QuestBegun | E::QuestDone))
}

impl Teller<'_> {
    fn tell(&mut self, record: &Record) -> io::Result<()> {
        self.story.interventions.count(record);
        let over = FightSummary::follow(&mut self.story.fight, record);
        self.finish_fight(over)?;
        let fighting = record.fight.is_some();
        match (record.kind, &record.event) {
            (Kind::Choice, _) if record.question() == Some(Q::Town) => self.cross_the_square(record)?,
            (Kind::Choice, _) => {
                let is_a_deed =
                    matches!(record.question(), Some(Q::Explore | Q::Decide | Q::Lair | Q::Complete | Q::Which));
                self.story.choice = is_a_deed.then(|| format!("You choose: {}.", record.text.trim_end_matches('.')));
            }
            (Kind::Event | Kind::Note | Kind::Edit, _) if !fighting => self.narrate(record)?,
            (_, Some(Event(E::FoeAppears))) => self.narrate(record)?,
            (_, Some(Event(E::FightBegun))) => {}
            (Kind::Event, Some(event)) if outlasts_a_fight(event) => self.story.aftermath.push(record.clone()),
            (Kind::Note | Kind::Edit, _) => self.story.aftermath.push(record.clone()),
            (Kind::Roll | Kind::Event, _) if fighting => self.story.blows.push(record.text.clone()),
            _ => {}
        }
        Ok(())
    }

    fn narrate(&mut self, record: &Record) -> io::Result<()> {
        let choice = self.story.choice.take().filter(|_| record.event == Some(Event(E::Told)));
        match (&record.event, &record.lair) {
            (Some(Event(E::LevelBegun)), _) => return self.begin_level(record),
            (Some(Lair(H::SetOut)), Some(lair)) => return self.begin_lair(lair),
            _ => self.move_to(record)?,
        }
        self.story.deeds.extend(choice);
        match (record.kind, &record.event) {
            (Kind::Note, _) => self.say(Piece::Note(record.prose()))?,
            (Kind::Edit, _) => self.story.deeds.push(format!("By hand: {}.", record.prose())),
            (_, Some(Lair(H::Looked))) => {
                let place = record.lair.as_deref().cloned().unwrap_or_default();
                if self.story.described.insert((place, record.prose().to_owned())) {
                    self.say(Piece::Prose(record.prose()))?;
                }
            }
            (
                _,
                Some(Event(E::Entered | E::Told | E::FoeAppears | E::Created | E::Died | E::Legend) | Lair(H::Ended)),
            ) => {
                self.say(Piece::Prose(record.prose()))?;
            }
            (_, Some(event)) if is_untold(event) => {}
            _ => self.story.deeds.push(record.text.clone()),
        }
        Ok(())
    }

    /// Each place in town has a heading of its own.
    fn cross_the_square(&mut self, choice: &Record) -> io::Result<()> {
        self.move_to(choice)?;
        self.story.choice = None;
        if choice.is_a_visit() {
            self.flush()?;
            self.story.heading = Some(format!("In town: {}", choice.text.to_lowercase()));
        } else if self.story.was_visiting {
            self.flush()?;
            self.story.heading = Some("In town".into());
        }
        self.story.was_visiting = choice.is_a_visit();
        Ok(())
    }

    /// Makes the headings ready, if a record is of another place than the last.
    fn move_to(&mut self, record: &Record) -> io::Result<()> {
        let (place, is_entered) = (DungeonPlace::of(record), record.event == Some(Event(E::Entered)));
        if !is_entered && self.story.place == Some(place) && self.story.lair == record.lair {
            return Ok(());
        }
        self.flush()?;
        let story = &mut self.story;
        let name = Location::of(record).room_name(self.subject.state).or(record.place.as_deref());
        story.heading = match (Location::of(record), name) {
            (Location::Lair(_), None) => None,
            (Location::Lair(lair), Some(name)) if story.visited.insert(lair.clone()) => Some(name.to_owned()),
            (Location::Lair(_), Some(name)) => Some(format!("Back in {name}")),
            (_, name) if let Some(number) = place.room => {
                Some(format!("{}{number}. {}", if is_entered { "" } else { "Back in " }, name.unwrap_or("Room")))
            }
            _ => (record.event == Some(Event(E::ArrivedInTown))).then(|| "In town".into()),
        };
        if let (Some(lair), None) = (&story.lair, &record.lair) {
            story.chapter = Some(format!("After {}", lair.name));
        }
        (story.place, story.lair) = (Some(place), record.lair.clone());
        Ok(())
    }

    fn begin_chapter(&mut self, title: &str) -> io::Result<()> {
        self.flush()?;
        (self.story.chapter, self.story.heading, self.story.place, self.story.lair) = (None, None, None, None);
        self.page.put(Piece::Chapter(title))
    }

    fn begin_level(&mut self, record: &Record) -> io::Result<()> {
        let Exportable { name, codex, state, .. } = self.subject;
        self.begin_chapter(record.text.trim_end_matches('.'))?;
        if let Some(map) = maps(state).nth(self.story.levels_begun).filter(|map| !map.undrawn) {
            self.page.put(Piece::Map(name, &Shown::level(codex, state, map)))?;
        }
        self.story.levels_begun += 1;
        Ok(())
    }

    fn begin_lair(&mut self, lair: &LairPlace) -> io::Result<()> {
        let Exportable { name, codex, state, .. } = self.subject;
        if !self.story.mapped.insert(lair.name.clone()) {
            return self.begin_chapter(&format!("{}, again", lair.name));
        }
        self.begin_chapter(&lair.name)?;
        let ids = codex.lairs.iter().filter(|(_, known)| *known.name == *lair.name).map(|(id, _)| id);
        ids.flat_map(|id| Shown::floors(codex, state, id)).try_for_each(|map| self.page.put(Piece::Map(name, &map)))
    }

    fn finish_fight(&mut self, fight: Option<FightSummary>) -> io::Result<()> {
        let Some(fight) = fight else { return Ok(()) };
        let blows = std::mem::take(&mut self.story.blows);
        self.say(Piece::Fight { fight: &fight, blows: &blows })?;
        std::mem::take(&mut self.story.aftermath).iter().try_for_each(|record| self.narrate(record))
    }

    fn say(&mut self, passage: Piece<'_>) -> io::Result<()> {
        self.flush()?;
        if matches!(passage, Piece::Prose("") | Piece::Note("")) {
            return Ok(());
        }
        self.head()?;
        self.page.put(passage)
    }

    fn head(&mut self) -> io::Result<()> {
        if let Some(chapter) = self.story.chapter.take() {
            self.page.put(Piece::Chapter(&chapter))?;
        }
        self.story.heading.take().map_or(Ok(()), |heading| self.page.put(Piece::Section(&heading)))
    }

    /// Tells the deeds so far, as one paragraph.
    fn flush(&mut self) -> io::Result<()> {
        if self.story.deeds.is_empty() {
            return Ok(());
        }
        self.head()?;
        self.page.put(Piece::Deeds(&joined(self.story.deeds.drain(..), " ")))
    }
}
