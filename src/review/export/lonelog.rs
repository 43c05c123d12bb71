//! The campaign in Lonelog 1.6, with its combat add-on: a session for each sitting, and a scene for each place.

use std::io::{self, Write};
use std::mem::take;

use anyhow::{Result, ensure};

use super::markdown::{Markdown, escaped};
use super::obsidian::front_matter;
use super::selection::Selected;
use super::{COLOPHON, Depth, Exportable};
use crate::game::Incident::{Event, Lair};
use crate::game::{EventName as E, HappeningName as H, Kind, QuestionName as Q, ReasonName as R, Record};
use crate::review::{FightSummary, Location, Moment};
use crate::text::joined;

pub fn write(subject: Exportable<'_>, out: &mut dyn Write) -> Result<()> {
    let mut scribe = Scribe { subject, hero: plain(&subject.state.adventurer().name), log: Log::default() };
    subject.select(|selected| {
        scribe.take_down(&selected);
        Ok(())
    })?;
    let last = scribe.log.fight.take();
    scribe.finish_fight(last);
    let scenes = scribe.log.scenes;
    ensure!(!scenes.is_empty() || subject.request.cut.is_whole(), subject.nothing_to_tell());

    let day = |at: Option<_>| at.map(|at: crate::game::Time| at.date_naive().to_string());
    out.write_all(&front_matter(&[
        ("title", subject.name.into()),
        ("ruleset", "2D6 Dungeon".into()),
        ("pcs", format!("{0} [PC:{0}]", scribe.hero).into()),
        ("start_date", day(scenes.first().and_then(|scene| scene.moment.at)).into()),
        ("last_update", day(scenes.last().and_then(|scene| scene.last.at)).into()),
        ("tools", "d66".into()),
    ]))?;
    writeln!(out, "# {}\n\n{}", escaped(subject.name), escaped(&subject.subtitle()))?;
    let mut written = 0;
    for session in scenes.chunk_by(|one, next| one.moment.sitting == next.moment.sitting) {
        write_session(session, written + 1, out)?;
        written += session.len();
    }
    Ok(writeln!(out, "\n*{COLOPHON}*")?)
}

fn write_session(scenes: &[Scene], first: usize, out: &mut dyn Write) -> io::Result<()> {
    let (begun, ended) = (scenes[0].moment, scenes[scenes.len() - 1].last);
    let times = begun.at.zip(ended.at).map(|(from, to)| {
        let minutes = (to - from).num_minutes().max(0);
        format!("Date: {} | Duration: {}h{:02}", from.date_naive(), minutes / 60, minutes % 60)
    });
    let range = format!("Scenes: S{first}-S{}", first + scenes.len() - 1);
    writeln!(out, "\n## Session {}\n*{}*", begun.sitting, joined([times.unwrap_or_default(), range], " | "))?;
    for (number, scene) in (first..).zip(scenes) {
        writeln!(out, "\n### S{number} *{}*", escaped(&scene.place))?;
        Markdown(out).picture(&scene.lines)?;
    }
    Ok(())
}

struct Scribe<'a> {
    subject: Exportable<'a>,
    hero: String,
    log: Log,
}

#[derive(Default)]
struct Log {
    scenes: Vec<Scene>,
    has_set_out: bool,
    /// As the last tag gave it.
    hp: Option<i32>,
    fight: Option<FightSummary>,
    round: Option<u32>,
    /// The fight so far, and those of its lines that are told even if it is not.
    combat: Option<Scene>,
    highlights: Vec<String>,
    is_starred: bool,
}

#[derive(Clone)]
struct Scene {
    place: String,
    moment: Moment,
    last: Moment,
    lines: Vec<String>,
}

impl Scribe<'_> {
    fn take_down(&mut self, selected: &Selected) {
        let Selected { record, moment, is_in_the_cut, is_starred } = selected;
        let over = FightSummary::follow(&mut self.log.fight, record, *moment);
        self.finish_fight(over);
        self.log.has_set_out |= record.room.is_some() || record.lair.is_some();
        if !is_in_the_cut || !record.is_part_of_an_action() {
            return;
        }
        let depth = self.subject.request.depth;
        let is_wanted = match depth {
            Depth::Highlights => selected.is_a_highlight() || is_the_gist(record),
            Depth::Story => *is_starred || !is_routine(record),
            Depth::Full => true,
        };
        let Some(line) = self.line(record).filter(|_| is_wanted) else { return };
        let mut lines = vec![self.with_hp(line, record)];
        lines.extend(is_starred.then(|| "(note: starred)".to_owned()));
        let place =
            if self.log.has_set_out { Location::of(record).title(self.subject.state) } else { "Setting out".into() };
        let scene = Scene { place, moment: *moment, last: *moment, lines };
        if record.fight.is_none() {
            return self.add(scene);
        }
        self.log.is_starred |= is_starred;
        self.log.highlights.extend(scene.lines.iter().filter(|_| selected.is_a_highlight()).cloned());
        let combat = self.log.combat.get_or_insert_with(|| Scene { lines: vec!["[COMBAT]".into()], ..scene.clone() });
        let is_a_move = matches!(record.kind, Kind::Choice | Kind::Roll);
        if let Some(round) = record.round.filter(|_| is_a_move && record.round != self.log.round) {
            combat.lines.extend([String::new(), format!("Rd{round}")]);
            self.log.round = record.round;
        }
        combat.lines.extend(scene.lines);
        combat.last = *moment;
    }

    fn finish_fight(&mut self, fight: Option<FightSummary>) {
        let Some((fight, mut scene)) = fight.and_then(|fight| Some((fight, self.log.combat.take()?))) else { return };
        let (highlights, is_starred) = (take(&mut self.log.highlights), take(&mut self.log.is_starred));
        scene.lines.push("[/COMBAT]".into());
        self.log.round = None;
        let lines = if is_starred || self.subject.tells(&fight) { scene.lines } else { highlights };
        self.add(Scene { lines, ..scene });
    }

    fn add(&mut self, scene: Scene) {
        match self.log.scenes.last_mut() {
            _ if scene.lines.is_empty() => {}
            Some(last) if last.place == scene.place && last.moment.sitting == scene.moment.sitting => {
                last.lines.extend(scene.lines);
                last.last = scene.last;
            }
            _ => self.log.scenes.push(scene),
        }
    }

    fn with_hp(&mut self, line: String, record: &Record) -> String {
        let is_alive_yet = record.hp > 0 || self.log.hp.is_some();
        if record.kind == Kind::Note || !is_alive_yet || self.log.hp.replace(record.hp) == Some(record.hp) {
            return line;
        }
        format!("{line} [PC:{}|HP {}]", self.hero, record.hp)
    }

    fn line(&self, record: &Record) -> Option<String> {
        let (words, foe) = (plain(record.prose()), plain(record.creature.as_deref().unwrap_or_default()));
        let harm =
            record.dealt.filter(|&dealt| dealt > 0).map(|dealt| format!("[F:{foe}|HP-{dealt}]")).unwrap_or_default();
        let tag = match (record.kind, &record.event, &record.roll) {
            (_, _, Some(roll)) => {
                let outcome = if roll.outcome.is_empty() { roll.result.to_string() } else { plain(&roll.outcome) };
                let (reason, working) = (plain(&roll.reason), plain(&roll.working));
                let opening = match record.purpose() {
                    _ if roll.table.is_some() => format!("tbl: {reason}"),
                    Some(R::FoeAttack) => format!("@({foe}) Attack\nd:"),
                    Some(R::Attack) => "d:".into(),
                    _ => format!("d: {reason},"),
                };
                return Some(joined([format!("{opening} {working} -> {outcome}"), harm], " => "));
            }
            (_, Some(Event(E::Entered)), _) => format!("[L:{}]", plain(record.place.as_deref()?)),
            (Kind::Input, ..) | (_, Some(Event(E::FightBegun | E::FightWon)), _) => return None,
            _ if words.is_empty() => return None,
            (Kind::Choice, ..) => {
                let asked = record.asked.as_deref().filter(|_| record.question() == Some(Q::Decide));
                return Some(joined(
                    [asked.map(|asked| format!("=> {}", plain(asked))).unwrap_or_default(), format!("@ {words}")],
                    "\n",
                ));
            }
            (Kind::Note, ..) => {
                let lines = record.prose().lines().filter(|line| !line.trim().is_empty());
                return Some(joined(
                    lines.map(|line| format!("(note: {})", plain(line).replace('(', "❨").replace(')', "❩"))),
                    "\n",
                ));
            }
            (Kind::Edit, ..) => return Some(format!("=> By hand: {words}")),
            (Kind::Ruling, ..) => return Some(format!("(house rule: {})", words.trim_start_matches("Ruling: "))),
            (_, Some(Event(E::Counted)), _) if words.contains('/') => return Some(format!("=> [Clock:{words}]")),
            (_, Some(Event(E::Counted)), _) => return Some(format!("=> [PC:{}|{words}]", self.hero)),
            (_, Some(Event(E::FoeAppears)), _) => {
                record.amount.map_or(format!("[F:{foe}]"), |hp| format!("[F:{foe}|HP {hp}]"))
            }
            (_, Some(Event(E::Slain)), _) => format!("[F:{foe}|dead]"),
            (_, Some(Event(E::FoeFled)), _) => format!("[F:{foe}|fled]"),
            (_, Some(Event(E::Died)), _) => format!("[PC:{}|dead]", self.hero),
            _ => harm,
        };
        Some(joined(["=>", &words, &tag], " "))
    }
}

/// Who was fought, and what became of them.
fn is_the_gist(record: &Record) -> bool {
    record.fight.is_some() && matches!(record.event, Some(Event(E::FoeAppears | E::Slain | E::FoeFled | E::Fled)))
}

/// The drawing of the map, and the steps that nobody chose.
fn is_routine(record: &Record) -> bool {
    matches!(record.purpose(), Some(R::EntranceSize | R::Size | R::Expansion | R::Exits | R::Wall | R::Lot | R::Shaft))
        || matches!(record.event, Some(Event(E::WoreOff | E::Returned | E::Gated) | Lair(H::Lesson)))
        || record.kind == Kind::Ruling
        || record.is_obvious()
}

/// Lonelog has no way to escape its marks, so in text they become ones that only look like them.
fn plain(text: &str) -> String {
    let text = crate::text::safe(text).replace("->", "→").replace("=>", "⇒");
    text.trim().replace('\n', " ").replace('[', "⟦").replace(']', "⟧").replace('|', "¦")
}
