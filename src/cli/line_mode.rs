//! Play by lines: a prompt out, a reply in.

use std::io::{self, BufRead, Read};

use anyhow::Result;
use serde_json::json;

use super::output::{complain, say, say_json};
use super::{report, show};
use crate::codex::Id;
use crate::game::{Asked, Given, Kind, Line, MOST_TEXT, REVISIONS, Record, Refusal, Seq};
use crate::rules::edit::COMMANDS;
use crate::session::Session;
use crate::text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    Json,
}

pub fn play(mut session: Session, style: Style) -> Result<()> {
    let mut events = std::mem::take(&mut session.notices);
    let mut error = None;
    if let Some(recap) = session.recap.take() {
        events.extend(recap.iter().map(|(label, words)| format!("{label}: {words}")));
    }
    loop {
        insist_on_saving(&mut session, style)?;
        match style {
            Style::Plain => prompt_plainly(&session, &events, error.as_ref())?,
            Style::Json => prompt_in_json(&session, &events, error.as_ref())?,
        }
        let Some(line) = read_line()? else { break };
        if style == Style::Plain && look(&session, line.trim())? {
            (events, error) = (Vec::new(), None);
            continue;
        }
        let reply = match line.trim().strip_prefix(':') {
            Some(command) => Line::command(command),
            None => read_answer(&session, line.trim(), style).map(Line::Answer),
        };
        error = match reply {
            Ok(Line::Quit) => break,
            Ok(Line::Revise(revise)) => session.revise(revise).err(),
            Ok(Line::Star(seq, is_on)) => session.star(seq, is_on).err(),
            Ok(Line::Fix(seq, answer)) => fix(&mut session, seq, &answer).err(),
            Ok(Line::Answer(given)) => session.answer(given).err(),
            Err(refusal) => Some(refusal),
        };
        let news = session.news().iter().filter(|record| error.is_none() && record.kind != Kind::Choice);
        events =
            news.map(|record| if style == Style::Plain { numbered(record) } else { record.text.clone() }).collect();
        events.append(&mut session.notices);
    }
    session.close()?.iter().for_each(|notice| complain(&text::safe(notice)));
    Ok(())
}

/// A roll has its record's number, which is what `:fix` needs.
fn numbered(record: &Record) -> String {
    if record.kind == Kind::Roll { format!("{} [{}]", record.text, record.seq) } else { record.text.clone() }
}

fn fix(session: &mut Session, seq: Seq, answer: &str) -> Result<(), Refusal> {
    let fixable = session.fixable(seq)?;
    if answer.is_empty() {
        return Err(Refusal(format!("give the answer too, as in `fix {seq} {}`", fixable.given)));
    }
    session.fix(&fixable, &fixable.read(answer)?)
}

/// No prompt is shown before it is saved. A person may make room and try again; a script gets an error.
fn insist_on_saving(session: &mut Session, style: Style) -> Result<()> {
    while let Some(trouble) = session.trouble() {
        let retry = style == Style::Plain && {
            say(format!("Not saved: {trouble}. Enter tries again; :quit leaves the last good save."))?;
            read_line()?.is_some_and(|line| !line.trim().starts_with(":q"))
        };
        if !retry {
            return session.ensure_saved();
        }
        session.save_now();
    }
    Ok(())
}

/// Keeps enough of an endless line to refuse it, and no more.
fn read_line() -> Result<Option<String>> {
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    let read = input.by_ref().take(8 * MOST_TEXT as u64).read_until(b'\n', &mut bytes)?;
    if read > 0 && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((read > 0).then(|| String::from_utf8_lossy(&bytes).into_owned()))
}

/// A person may give an option's number, or nothing for the first. Nothing also takes what the book pack recalls.
fn read_answer(session: &Session, line: &str, style: Style) -> Result<Given, Refusal> {
    let waiting = session.game().waiting();
    match (&waiting.asked, line) {
        (Asked::Form(_), "") => return Ok(Given::Text(session.recall().unwrap_or_default())),
        (Asked::Form(_), "-") => return Ok(Given::Text(String::new())),
        _ => {}
    }
    let nth = if line.is_empty() { Some(1) } else { line.parse::<usize>().ok() };
    match nth.and_then(|nth| waiting.choices().get(nth.checked_sub(1)?)).filter(|_| style == Style::Plain) {
        Some(choice) => Ok(Given::Option(choice.id.clone())),
        None => waiting.read(line),
    }
}

/// Answers the commands that only look. Returns whether the line was one.
fn look(session: &Session, line: &str) -> Result<bool> {
    match line {
        ":sheet" => show::sheet(session.game())?,
        ":map" => show::map(session.game())?,
        ":help" | "?" => {
            say(
                "Give an option's number or id; nothing takes the first. :sheet, :map and :quit always work, and so do these:",
            )?;
            REVISIONS.iter().chain(COMMANDS).try_for_each(|(_, usage, what)| say(format!("  :{usage}  {what}")))?;
        }
        _ => return Ok(false),
    }
    Ok(true)
}

fn prompt_plainly(session: &Session, events: &[String], error: Option<&Refusal>) -> Result<()> {
    let (waiting, state) = (session.game().waiting(), session.game().state());
    events.iter().try_for_each(say)?;
    if let Some(error) = error {
        say(text::sentence(&format!("Not done: {error}")))?;
    }
    say("")?;
    if state.adventurer().is_made() {
        let foes = state.foes().iter().filter(|foe| foe.is_standing()).map(|foe| format!("{} {} HP", foe.name, foe.hp));
        say(text::joined(
            [format!("HP {} of {}", state.run.hp, state.adventurer().baseline_hp)].into_iter().chain(foes),
            "; ",
        ))?;
    }
    say(&waiting.text)?;
    match &waiting.asked {
        Asked::Choice { choices, .. } => (1..).zip(choices).try_for_each(|(nth, choice)| {
            say(format!("  {nth}. {}", text::joined([&choice.label.text, &choice.label.detail], ": ")))
        }),
        Asked::Roll { dice, total_will_do, .. } => {
            let total = if *total_will_do { ", or = and the total" } else { "" };
            say(format!("  Type {}{total}. Nothing lets the app roll.", text::counted(dice.count, "face")))
        }
        Asked::Form(form) => {
            say(format!("  {}", text::joined(text::fields(form).iter().map(|field| field.label), " | ")))?;
            let known = known(session);
            match session.recall() {
                Some(recalled) => say(format!("  From your book pack: {recalled}\n  Nothing takes that; - skips it.")),
                None if known.is_empty() => Ok(()),
                None => say(format!("  In your book pack, by name: {}", known.join("; "))),
            }
        }
        Asked::Over => {
            let epitaph = text::sheet::epitaph(session.game().codex(), state);
            epitaph.iter().try_for_each(|(label, value)| say(format!("  {label}: {value}")))?;
            let review = format!("Was it the dice? d66 fight {} last", Id::of(session.name()));
            if session.died_fighting() { say(review) } else { Ok(()) }
        }
    }
}

/// The player's own entries that could go in the first field of the waiting form.
fn known(session: &Session) -> Vec<String> {
    let (Some(book), Asked::Form(form)) = (session.book(), &session.game().waiting().asked) else { return Vec::new() };
    book.known(text::fields(form)[0].topic).into_iter().map(|known| known.name).collect()
}

fn prompt_in_json(session: &Session, events: &[String], error: Option<&Refusal>) -> Result<()> {
    let game = session.game();
    let mut object =
        json!({ "events": events, "prompt": report::prompt(game.waiting()), "state": report::state(game) });
    if let Asked::Form(_) = game.waiting().asked {
        (object["prompt"]["recall"], object["prompt"]["known"]) = (session.recall().into(), known(session).into());
    }
    if let Some(error) = error {
        object["error"] = error.0.as_str().into();
    }
    say_json(&object)
}
