//! What a chronicle tells, and in what order. How it looks is up to a [`Page`].

use std::io;

use anyhow::Result;

use super::Subject;
use crate::game::{Kind, Record};
use crate::review::stats::Bout;
use crate::review::undone::Undone;
use crate::review::{Place, Stats, maps};
use crate::state::Level;
use crate::text::sheet::{self, Line};
use crate::text::{self, counted};

/// Events that a reader of the story can do without.
const UNTOLD: &[&str] =
    &["level-begun", "returned", "arrived-in-town", "left-town", "fight-begun", "fight-won", "wore-off", "gated"];
/// Events that are told even in a fight, where the rest are only among its blows.
const TOLD_IN_FIGHTS: &[&str] = &["level-up", "learned", "died", "fled", "quest-begun", "quest-done"];

/// Every text is plain, and the page must escape it.
pub enum Passage<'a> {
    Title {
        name: &'a str,
        fate: &'a str,
    },
    Chapter(&'a str),
    Section(&'a str),
    Facts(&'a [Line]),
    Prose(&'a str),
    /// What was gained, lost and done.
    Deeds(&'a str),
    Note(&'a str),
    Fight {
        bout: &'a Bout,
        blows: &'a [String],
    },
    Map(Subject<'a>, &'a Level),
    Dice(&'a Stats),
    End,
}

pub trait Page {
    fn put(&mut self, passage: Passage<'_>) -> io::Result<()>;
}

pub fn write(subject: Subject<'_>, page: &mut dyn Page) -> Result<()> {
    let Subject { name, codex, state, history } = subject;
    page.put(Passage::Title { name, fate: &format!("{}: {}.", state.adventurer().name, sheet::fate(state)) })?;
    if state.adventurer().is_made() {
        page.put(Passage::Facts(&sheet::epitaph(codex, state)))?;
        page.put(Passage::Chapter("The adventurer"))?;
        page.put(Passage::Facts(&sheet::lines(state)))?;
    }
    let mut teller = Teller { subject, page, story: Story::default() };
    Undone::each_standing(history, |record| Ok(teller.tell(record)?))?;
    let last = teller.story.bout.take();
    teller.finish_fight(last)?;
    teller.flush()?;
    let Story { undos, edits, bot_answers, .. } = teller.story;
    page.put(Passage::Chapter("The dice"))?;
    page.put(Passage::Dice(&Stats::of(history)?))?;
    let [undos, edits, answers] =
        [(undos, "undo"), (edits, "hand edit"), (bot_answers, "answer")].map(|(count, noun)| counted(count, noun));
    page.put(Passage::Deeds(&format!("Played with {undos}, {edits} and {answers} by the bot.")))?;
    Ok(page.put(Passage::End)?)
}

struct Teller<'a> {
    subject: Subject<'a>,
    page: &'a mut dyn Page,
    story: Story,
}

#[derive(Default)]
struct Story {
    levels_begun: usize,
    place: Option<Place>,
    /// Held back until something happens there, so that walking through leaves no mark.
    heading: Option<String>,
    /// The last thing chosen, held back in case prose follows that would make no sense without it.
    choice: Option<String>,
    deeds: Vec<String>,
    bout: Option<Bout>,
    blows: Vec<String>,
    /// What is told once the fight has been.
    aftermath: Vec<Record>,
    undos: u32,
    edits: u32,
    bot_answers: u32,
}

impl Teller<'_> {
    fn tell(&mut self, record: &Record) -> io::Result<()> {
        let story = &mut self.story;
        story.undos += u32::from(record.kind == Kind::Undo);
        story.edits += u32::from(record.kind == Kind::Edit);
        story.bot_answers += u32::from(record.is_bots());
        let over = Bout::follow(&mut story.bout, record);
        self.finish_fight(over)?;
        let (event, fighting) = (record.event.as_deref().unwrap_or_default(), record.fight.is_some());
        match record.kind {
            Kind::Choice => {
                let is_a_deed = record.answer.as_ref().is_some_and(|it| ["explore", "decide"].contains(&&*it.key));
                self.story.choice = is_a_deed.then(|| format!("You choose: {}.", record.text.trim_end_matches('.')));
            }
            Kind::Event if !fighting || event == "foe-appears" => self.narrate(record)?,
            Kind::Note | Kind::Edit if !fighting => self.narrate(record)?,
            Kind::Event if TOLD_IN_FIGHTS.contains(&event) => self.story.aftermath.push(record.clone()),
            Kind::Note | Kind::Edit => self.story.aftermath.push(record.clone()),
            Kind::Roll | Kind::Event if fighting && event != "fight-begun" => {
                self.story.blows.push(record.text.clone())
            }
            _ => {}
        }
        Ok(())
    }

    fn narrate(&mut self, record: &Record) -> io::Result<()> {
        let (event, place) = (record.event.as_deref().unwrap_or_default(), Place::of(record));
        let choice = self.story.choice.take().filter(|_| event == "told");
        if event == "level-begun" {
            return self.begin_level(record);
        }
        if event == "entered" || self.story.place != Some(place) {
            self.flush()?;
            let name = place.room_name(self.subject.state).or(record.place.as_deref()).unwrap_or("Room");
            self.story.heading = match (place.room, event) {
                (Some(number), "entered") => Some(format!("{number}. {name}")),
                (Some(number), _) => Some(format!("Back in {number}. {name}")),
                (None, "arrived-in-town") => Some("In town".into()),
                (None, _) => None,
            };
            self.story.place = Some(place);
        }
        self.story.deeds.extend(choice);
        match (record.kind, event) {
            (Kind::Note, _) => self.say(Passage::Note(record.text.strip_prefix("Note: ").unwrap_or(&record.text))),
            (_, "entered") => {
                let opening = format!("You enter: {}.", record.place.as_deref().unwrap_or_default());
                record.text.strip_prefix(&opening).map_or(Ok(()), |prose| self.say(Passage::Prose(prose.trim())))
            }
            (_, "told" | "foe-appears" | "created" | "died" | "legend") => self.say(Passage::Prose(&record.text)),
            _ => {
                self.story.deeds.extend((!UNTOLD.contains(&event)).then(|| record.text.clone()));
                Ok(())
            }
        }
    }

    fn begin_level(&mut self, record: &Record) -> io::Result<()> {
        self.flush()?;
        self.page.put(Passage::Chapter(record.text.trim_end_matches('.')))?;
        if let Some(map) = maps(self.subject.state).nth(self.story.levels_begun).filter(|map| !map.undrawn) {
            self.page.put(Passage::Map(self.subject, map))?;
        }
        (self.story.levels_begun, self.story.heading) = (self.story.levels_begun + 1, None);
        Ok(())
    }

    fn finish_fight(&mut self, bout: Option<Bout>) -> io::Result<()> {
        let Some(bout) = bout else { return Ok(()) };
        let blows = std::mem::take(&mut self.story.blows);
        self.say(Passage::Fight { bout: &bout, blows: &blows })?;
        std::mem::take(&mut self.story.aftermath).iter().try_for_each(|record| self.narrate(record))
    }

    fn say(&mut self, passage: Passage<'_>) -> io::Result<()> {
        self.flush()?;
        self.head()?;
        if matches!(passage, Passage::Prose("") | Passage::Note("")) { Ok(()) } else { self.page.put(passage) }
    }

    fn head(&mut self) -> io::Result<()> {
        self.story.heading.take().map_or(Ok(()), |heading| self.page.put(Passage::Section(&heading)))
    }

    /// Tells the deeds so far, as one paragraph.
    fn flush(&mut self) -> io::Result<()> {
        if self.story.deeds.is_empty() {
            return Ok(());
        }
        self.head()?;
        self.page.put(Passage::Deeds(&text::joined(self.story.deeds.drain(..), " ")))
    }
}
