//! What a chronicle tells, and in what order. How it looks is up to a [`Markup`].

use std::collections::HashSet;
use std::io;
use std::mem::take;

use anyhow::{Result, ensure};

use super::selection::Selected;
use super::{Depth, Exportable};
use crate::game::Incident::{self, Event, Lair};
use crate::game::{EventName as E, HappeningName as H, Kind, LairPlace, QuestionName as Q, Record};
use crate::review::interventions::Interventions;
use crate::review::{DungeonPlace, FightSummary, Location, Moment, Stats, maps};
use crate::state::State;
use crate::text::lair::Shown;
use crate::text::sheet::{self, SheetField, SheetHeading, SheetLine};
use crate::text::{self, joined, things};

/// Every text is plain, and the page must escape it.
pub enum Piece<'a> {
    Title {
        name: &'a str,
        subtitle: &'a str,
    },
    Sitting(Moment),
    Chapter(&'a str),
    Section(&'a str),
    Facts(&'a [SheetLine]),
    Prose(&'a str),
    /// What was gained, lost and done.
    Deeds(&'a str),
    Note(&'a str),
    /// With `is_open`, the blows are part of the story.
    Fight {
        fight: &'a FightSummary,
        blows: &'a [String],
        is_open: bool,
    },
    /// With the campaign's name.
    Map(&'a str, &'a Shown<'a>),
    /// The story is over, and the rest is about the whole of it.
    Afterword,
    Dice(&'a Stats),
    End,
}

pub trait Markup {
    fn put(&mut self, passage: Piece<'_>) -> io::Result<()>;

    /// Whether each sitting must say afresh where it is.
    fn keeps_sittings_apart(&self) -> bool {
        false
    }
}

pub fn write(subject: Exportable<'_>, page: &mut dyn Markup) -> Result<()> {
    let Exportable { name, codex, state, request, .. } = subject;
    page.put(Piece::Title { name, subtitle: &subject.subtitle() })?;
    let mut teller = Teller { subject, page, story: Story::default() };
    teller.story.chapter.hold(Some("Setting out".into()));
    subject.select(|selected| Ok(teller.tell(selected)?))?;
    let last = teller.story.fight.take();
    teller.finish_fight(last)?;
    teller.flush()?;
    let Story { interventions, stats, has_begun, .. } = teller.story;
    ensure!(has_begun || request.cut.is_whole(), subject.nothing_to_tell());

    page.put(Piece::Afterword)?;
    // The sheet is today's, so it would give away what comes after a cut.
    if request.cut.is_whole() {
        page.put(Piece::Chapter(if state.campaign.ending.is_some() { "How it ended" } else { "How it stands" }))?;
        page.put(Piece::Prose(&format!("{}: {}.", state.adventurer().name, sheet::fate(state))))?;
    }
    if request.cut.is_whole() && state.adventurer().is_made() {
        page.put(Piece::Facts(&[sheet::epitaph(codex, state), text::lair::progress(codex, state)].concat()))?;
        if request.depth != Depth::Highlights {
            page.put(Piece::Chapter("The adventurer"))?;
            page.put(Piece::Facts(&adventurer(state)))?;
        }
    }
    if request.depth != Depth::Highlights {
        page.put(Piece::Chapter("The dice"))?;
        page.put(Piece::Dice(&stats))?;
    }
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
    sheet::explained(state).into_iter().filter(|field| field.heading != SheetHeading::Notes).map(line).collect()
}

struct Teller<'a> {
    subject: Exportable<'a>,
    page: &'a mut dyn Markup,
    story: Story<'a>,
}

#[derive(Default)]
struct Story<'a> {
    /// What is being followed is not to be told.
    is_muted: bool,
    has_begun: bool,
    levels_begun: usize,
    /// Where the last thing happened.
    place: Option<DungeonPlace>,
    lair: Option<Box<LairPlace>>,
    /// The lairs whose maps have been shown, the places that have had a heading, and each description given.
    mapped: HashSet<Box<str>>,
    headed: HashSet<(String, String)>,
    described: HashSet<(LairPlace, String)>,
    sitting: Held<Moment>,
    chapter: Held<String>,
    maps: Vec<Shown<'a>>,
    heading: Held<Heading>,
    /// The last thing chosen, held back in case prose follows that would make no sense without it.
    choice: Option<String>,
    /// Whether the last choice in the town square was one of its places.
    was_visiting: bool,
    deeds: Vec<String>,
    fight: Option<FightSummary>,
    /// Whether the fight has a record in the cut, and one with a star.
    is_fight_wanted: bool,
    is_fight_starred: bool,
    /// The prose that leads into the fight, where that depends on the fight's being told.
    prelude: Vec<String>,
    blows: Vec<String>,
    /// What is told once the fight has been.
    aftermath: Vec<Selected>,
    interventions: Interventions,
    stats: Stats,
}

/// A heading is held back until something is told under it, so that walking through leaves no mark.
#[derive(Default)]
struct Held<T> {
    value: Option<T>,
    is_due: bool,
}

impl<T: Clone> Held<T> {
    fn hold(&mut self, value: Option<T>) {
        *self = Self { value, is_due: true };
    }

    fn take_if_due(&mut self) -> Option<T> {
        take(&mut self.is_due).then(|| self.value.clone())?
    }
}

#[derive(Clone, Default)]
struct Heading {
    words: String,
    /// On a later visit it is `Back in` there.
    is_a_room: bool,
    /// The highlights describe a room only if they tell of something there.
    description: String,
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

impl<'a> Teller<'a> {
    fn tell(&mut self, selected: Selected) -> io::Result<()> {
        let Selected { record, moment, is_in_the_cut, is_starred } = &selected;
        let over = FightSummary::follow(&mut self.story.fight, record, *moment);
        self.finish_fight(over)?;
        if *is_in_the_cut {
            self.story.interventions.count(record);
            self.story.stats.add(record);
        }
        if !record.is_part_of_an_action() || record.kind == Kind::Input {
            return Ok(());
        }
        self.story.has_begun |= is_in_the_cut;
        self.sit_down(*moment)?;
        if record.fight.is_none() {
            return self.narrate(&selected);
        }
        self.story.is_fight_wanted |= is_in_the_cut;
        self.story.is_fight_starred |= is_starred;
        match (record.kind, &record.event) {
            (_, Some(Event(E::FightBegun))) => self.move_to(record)?,
            (_, Some(Event(E::FoeAppears))) => self.story.prelude.push(starred(record.prose(), *is_starred)),
            (Kind::Event, Some(event)) if outlasts_a_fight(event) => self.story.aftermath.push(selected),
            (Kind::Note | Kind::Edit, _) => self.story.aftermath.push(selected),
            (kind, _) => {
                if *is_in_the_cut && (matches!(kind, Kind::Roll | Kind::Event) || self.is_at(Depth::Full)) {
                    self.story.blows.extend(Some(in_full(record)).filter(|blow| !blow.is_empty()));
                }
                if *is_starred {
                    self.story.aftermath.push(selected);
                }
            }
        }
        Ok(())
    }

    fn is_at(&self, depth: Depth) -> bool {
        self.subject.request.depth == depth
    }

    fn sit_down(&mut self, moment: Moment) -> io::Result<()> {
        if self.story.sitting.value.is_none_or(|last| last.sitting != moment.sitting) {
            self.flush()?;
            self.story.sitting.hold(Some(moment));
            if self.page.keeps_sittings_apart() {
                (self.story.chapter.is_due, self.story.heading.is_due) = (true, true);
            }
        }
        Ok(())
    }

    fn narrate(&mut self, selected: &Selected) -> io::Result<()> {
        let Selected { record, is_starred, .. } = selected;
        self.story.is_muted = !selected.is_in_the_cut || (self.is_at(Depth::Highlights) && !selected.is_a_highlight());
        match (record.kind, &record.event, &record.lair) {
            (_, Some(Event(E::LevelBegun)), _) => return self.begin_level(record),
            (_, Some(Lair(H::SetOut)), Some(lair)) => return self.begin_lair(lair),
            (Kind::Choice, ..) if record.question() == Some(Q::Town) => self.cross_the_square(record)?,
            (Kind::Choice, ..) if !self.story.prelude.is_empty() && record.question() == Some(Q::Explore) => {
                self.story.prelude.clear()
            }
            (Kind::Choice, ..) => {
                self.story.choice = as_a_deed(record).filter(|_| !self.is_at(Depth::Full) && !is_starred)
            }
            _ => {}
        }
        if matches!(record.kind, Kind::Roll | Kind::Choice | Kind::Ruling) {
            if *is_starred || self.is_at(Depth::Full) || record.question() == Some(Q::Decide) {
                self.move_to(record)?;
                self.add_deed(starred(&in_full(record), *is_starred));
            }
            return Ok(());
        }
        let leads_here = record.event == Some(Event(E::Told)) && self.story.place == Some(DungeonPlace::of(record));
        let choice = self.story.choice.take().filter(|_| leads_here);
        self.move_to(record)?;
        self.add_deed(choice.unwrap_or_default());
        let prose = starred(record.prose(), *is_starred);
        match (record.kind, &record.event) {
            (Kind::Note, _) => self.say(Piece::Note(&prose))?,
            (Kind::Edit, _) => self.add_deed(format!("By hand: {prose}.")),
            (_, Some(Lair(H::Looked))) => {
                let place = record.lair.as_deref().cloned().unwrap_or_default();
                if !self.story.is_muted && self.story.described.insert((place, prose.clone())) {
                    self.say(Piece::Prose(&prose))?;
                }
            }
            (_, Some(Event(E::Entered))) if self.story.is_muted && selected.is_in_the_cut => {
                self.story.heading.value.iter_mut().for_each(|heading| heading.description = prose.clone());
            }
            (_, Some(Event(E::Told))) if self.story.is_muted && selected.is_in_the_cut => {
                self.story.prelude.push(prose)
            }
            (_, Some(Event(E::Entered | E::Told | E::Omen | E::Created | E::Died | E::Legend) | Lair(H::Ended))) => {
                self.say(Piece::Prose(&prose))?;
            }
            (_, Some(event)) if is_untold(event) && !is_starred => {}
            _ => self.add_deed(starred(&record.text, *is_starred)),
        }
        Ok(())
    }

    fn add_deed(&mut self, deed: String) {
        if !self.story.is_muted && !deed.is_empty() {
            self.story.deeds.push(deed);
        }
    }

    /// Each place in town has a heading of its own.
    fn cross_the_square(&mut self, choice: &Record) -> io::Result<()> {
        self.move_to(choice)?;
        self.story.choice = None;
        if choice.is_a_visit() || self.story.was_visiting {
            self.flush()?;
            let place = if choice.is_a_visit() { choice.text.to_lowercase() } else { String::new() };
            self.story.heading.hold(Some(Heading { words: joined(["In town", &place], ": "), ..Heading::default() }));
        }
        self.story.was_visiting = choice.is_a_visit();
        Ok(())
    }

    /// Makes the headings ready, if a record is of another place than the last.
    fn move_to(&mut self, record: &Record) -> io::Result<()> {
        let place = DungeonPlace::of(record);
        let is_in_town = record.event == Some(Event(E::ArrivedInTown));
        if self.story.place == Some(place) && self.story.lair == record.lair && !is_in_town {
            return Ok(());
        }
        self.flush()?;
        let story = &mut self.story;
        let name = Location::of(record).room_name(self.subject.state).or(record.place.as_deref());
        let words = match (&record.lair, place.room) {
            (Some(_), _) => name.map(str::to_owned),
            (None, Some(number)) => Some(format!("{number}. {}", name.unwrap_or("Room"))),
            (None, None) => is_in_town.then(|| "In town".into()),
        };
        story.heading.hold(words.map(|words| Heading { words, is_a_room: !is_in_town, description: String::new() }));
        if let (Some(lair), None) = (&story.lair, &record.lair) {
            story.chapter.hold(Some(format!("After {}", lair.name)));
            story.maps.clear();
        }
        (story.place, story.lair) = (Some(place), record.lair.clone());
        story.prelude.clear();
        Ok(())
    }

    fn begin_chapter(&mut self, title: String, maps: Vec<Shown<'a>>) -> io::Result<()> {
        self.flush()?;
        self.story.maps = if self.is_at(Depth::Highlights) { Vec::new() } else { maps };
        self.story.chapter.hold(Some(title));
        self.story.heading.hold(None);
        (self.story.place, self.story.lair) = (None, None);
        if self.story.is_muted { Ok(()) } else { self.head() }
    }

    fn begin_level(&mut self, record: &Record) -> io::Result<()> {
        let Exportable { codex, state, .. } = self.subject;
        let map = maps(state).nth(self.story.levels_begun).filter(|map| !map.undrawn);
        self.story.levels_begun += 1;
        self.begin_chapter(
            record.text.trim_end_matches('.').into(),
            Vec::from_iter(map.map(|map| Shown::level(codex, state, map))),
        )
    }

    fn begin_lair(&mut self, lair: &LairPlace) -> io::Result<()> {
        let Exportable { codex, state, .. } = self.subject;
        if !self.story.mapped.insert(lair.name.clone()) {
            return self.begin_chapter(format!("{}, again", lair.name), Vec::new());
        }
        let ids = codex.lairs.iter().filter(|(_, known)| *known.name == *lair.name).map(|(id, _)| id);
        self.begin_chapter(lair.name.to_string(), ids.flat_map(|id| Shown::floors(codex, state, id)).collect())
    }

    fn finish_fight(&mut self, fight: Option<FightSummary>) -> io::Result<()> {
        let Some(fight) = fight else { return Ok(()) };
        let story = &mut self.story;
        let (is_wanted, is_starred) = (take(&mut story.is_fight_wanted), take(&mut story.is_fight_starred));
        let (prelude, blows, aftermath) =
            (take(&mut story.prelude), take(&mut story.blows), take(&mut story.aftermath));
        story.is_muted = !is_wanted || !(is_starred || self.subject.tells(&fight));
        prelude.iter().try_for_each(|prose| self.say(Piece::Prose(prose)))?;
        let blows = if self.is_at(Depth::Highlights) { &[] } else { &blows[..] };
        self.say(Piece::Fight { fight: &fight, blows, is_open: self.is_at(Depth::Full) })?;
        self.story.stats.weigh(is_wanted.then_some(fight));
        aftermath.iter().try_for_each(|selected| self.narrate(selected))
    }

    fn say(&mut self, passage: Piece<'_>) -> io::Result<()> {
        if self.story.is_muted || matches!(passage, Piece::Prose("")) {
            return Ok(());
        }
        self.flush()?;
        self.head()?;
        self.page.put(passage)
    }

    fn head(&mut self) -> io::Result<()> {
        let Self { story, page, subject } = self;
        if let Some(moment) = story.sitting.take_if_due() {
            page.put(Piece::Sitting(moment))?;
        }
        if let Some(chapter) = story.chapter.take_if_due() {
            page.put(Piece::Chapter(&chapter))?;
            take(&mut story.maps).iter().try_for_each(|map| page.put(Piece::Map(subject.name, map)))?;
        }
        let Some(Heading { words, is_a_room, description }) = story.heading.take_if_due() else { return Ok(()) };
        let region =
            story.lair.as_ref().map_or(story.levels_begun.to_string(), |lair| format!("{} {}", lair.name, lair.floor));
        let is_back = is_a_room && !story.headed.insert((region, words.clone()));
        page.put(Piece::Section(&if is_back { format!("Back in {words}") } else { words }))?;
        if is_back || description.is_empty() { Ok(()) } else { page.put(Piece::Prose(&description)) }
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

fn starred(words: &str, is_starred: bool) -> String {
    if is_starred && !words.is_empty() { format!("★ {words}") } else { words.to_owned() }
}

/// A choice that the story makes no sense without. Only a question that has words of its own is told.
fn as_a_deed(choice: &Record) -> Option<String> {
    match choice.question()? {
        Q::Which | Q::Complete => Some(in_full(choice)),
        Q::Explore | Q::Lair => Some(in_full(&Record { asked: None, ..choice.clone() })),
        _ => None,
    }
}

fn in_full(record: &Record) -> String {
    match record.kind {
        _ if record.text.is_empty() => String::new(),
        Kind::Choice => joined(
            [
                record.asked.as_deref().unwrap_or_default(),
                &format!("You choose: {}.", record.text.trim_end_matches('.')),
            ],
            " ",
        ),
        Kind::Roll if record.fight.is_none() => text::sentence(&record.text),
        _ => record.text.clone(),
    }
}
