//! What `check` and `simulate` say of lairs.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use strum::VariantArray;

use super::output::{say, say_json};
use crate::codex::lair::{Lair, Verb};
use crate::codex::{Codex, Id};
use crate::proof::{Access, Look, Proof};
use crate::rules::lair::{Response, response};
use crate::simulate::{Hunt, Raids};
use crate::text::{self, counted};

pub fn find<'c>(codex: &'c Codex, id: &Id) -> Result<&'c Lair> {
    ensure!(!codex.rolled_lairs.contains_key(id), "`{id}` is a rolled lair, which has no things or puzzles");
    codex.lairs.get(id).map(AsRef::as_ref).with_context(|| text::lair::unknown(codex, id))
}

/// `with_looks` adds each description of each place.
pub fn report(id: &Id, proof: &Proof<'_>, with_looks: bool) -> Result<()> {
    let states = counted(proof.states as i64, "state");
    let verdict = match proof.errors() {
        _ if !proof.is_complete => format!("NOT PROVED; it passed the limit at {states}"),
        0 => format!("proved fair, in {states}"),
        faults => format!("{}, in {states}", counted(faults as i64, "fault")),
    };
    say(format!("Lair {id}, {}: {verdict}.", proof.lair.name))?;
    for (id, ending, walkthrough) in &proof.endings {
        let way = match walkthrough {
            Some(moves) => format!("{}: {}", counted(moves.len() as i64, "move"), moves.join(", ")),
            None => if proof.is_complete { "unreachable" } else { "not found" }.to_owned(),
        };
        say(format!(
            "  Ending {id}, {} ({}), {way}",
            ending.name,
            if ending.victory { "a victory" } else { "no victory" }
        ))?;
    }
    for access in Access::VARIANTS {
        let places = text::joined(proof.places.iter().filter(|it| it.1 == *access).map(|it| &**it.0), ", ");
        let class = if *access == Access::Conditional { "reachable on a condition".into() } else { access.to_string() };
        if !places.is_empty() {
            say(format!("  {}: {places}", text::capitalised(&class)))?;
        }
    }
    for (place, looks) in proof.looks.iter().filter(|(_, looks)| with_looks && !looks.is_empty()) {
        say(format!("  Place {place}, in {}:", counted(looks.len() as i64, "state")))?;
        for Look { text, commands } in looks {
            let way =
                if commands.is_empty() { "at the start".into() } else { format!("after: {}", commands.join(", ")) };
            say(text::safe(&format!("    “{text}” {way}")))?;
        }
    }
    proof.advice.iter().try_for_each(|advice| say(format!("  Advice: {}", advice.text)))?;
    say("")
}

pub fn json(id: &Id, proof: &Proof<'_>) -> Value {
    let endings = proof.endings.iter().map(|(id, ending, walkthrough)| {
        json!({ "id": id, "name": ending.name, "victory": ending.victory, "walkthrough": walkthrough })
    });
    let places = proof.places.iter().map(|(id, access)| (id.to_string(), access.to_string()));
    json!({
        "id": id,
        "name": proof.lair.name,
        "proved": proof.errors() == 0,
        "complete": proof.is_complete,
        "states": proof.states,
        "endings": endings.collect::<Value>(),
        "places": places.collect::<Value>(),
        "descriptions": proof.looks.iter().map(|(id, looks)| (id.to_string(), json!(looks))).collect::<Value>(),
        "advice": proof.advice,
    })
}

/// Each thing against each verb, so that an author can see where players will get only a stock answer.
pub fn responses(lair: &Lair) -> Result<()> {
    let verbs = || Verb::VARIANTS.iter().copied().filter(|verb| verb.takes_a_thing());
    let width = lair.props.keys().map(|id| id.len()).max().unwrap_or(0);
    say(format!("{:width$} {}", "", text::joined(verbs().map(<&str>::from), " ")))?;
    for id in lair.props.keys() {
        let cell = |verb: Verb| {
            let Response { works, is_written } = response(lair, id, verb);
            let mark = [[".", "W"], ["+", "+W"]][usize::from(works)][usize::from(is_written)];
            format!("{mark:0$}", <&str>::from(verb).len())
        };
        say(format!("{id:width$} {}", text::joined(verbs().map(cell), " ").trim_end()))?;
    }
    say("\n+ it does something   W a written answer   . the stock answer")
}

pub fn hunts(codex: &Codex, id: &Id, seeds: std::ops::Range<u64>, as_json: bool) -> Result<()> {
    if codex.rolled_lairs.contains_key(id) {
        return raids(codex, id, seeds, as_json);
    }
    let lair = find(codex, id)?;
    let hunts = Hunt::all(codex, id, seeds);
    let command = |hunt: &Hunt<'_>| text::lair::command(&hunt.act, Id::to_string);
    if as_json {
        let row = |it: &Hunt<'_>| json!({ "place": it.site, "command": command(it), "level": it.level, "won": it.won, "cost": it.cost });
        return say_json(&json!({ "fights": hunts.iter().map(row).collect::<Value>() }));
    }
    if hunts.is_empty() {
        return say(format!("{} has no hunts, and no actions that start a fight.", lair.name));
    }
    say("Level     Won  HP lost")?;
    hunts.iter().try_for_each(|it| {
        let (won, cost, place) = (it.won * 100.0, it.cost * 100.0, &lair.sites[it.site].name);
        say(format!("{:5}{won:7.1}%{cost:8.0}%  {place}: {}", it.level, command(it)))
    })
}

fn raids(codex: &Codex, id: &Id, seeds: std::ops::Range<u64>, as_json: bool) -> Result<()> {
    let all = Raids::all(codex, id, seeds);
    if as_json {
        return say_json(&json!({ "by_level": all }));
    }
    say("Level  Tries     Won  Retreated    Died  Rooms  Fights")?;
    all.iter().try_for_each(|(level, it)| {
        let each = |sum: u64| sum as f64 / it.tries as f64;
        let [won, retreated, died] = [it.won, it.retreated, it.died].map(|count| each(count) * 100.0);
        let (tries, rooms, fights) = (it.tries, each(it.rooms), each(it.fights));
        say(format!("{level:5}{tries:7}{won:7.1}%{retreated:10.1}%{died:7.1}%{rooms:7.1}{fights:8.1}"))
    })
}
