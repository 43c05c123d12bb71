//! What a script does, in brief.

use super::joined;
use crate::codex::notation::{Condition, Effect, Fact, Measure, Side, Written};
use crate::codex::{Codex, Script, Step};
use crate::rules::scripts::conditions;
use crate::state::State;

const IN_ROUND: &str = "it is round ";

/// A script's effects without its prose, and with the conditions that they hang on.
pub fn effects(script: &Script) -> String {
    worded(script, as_written, &as_written)
}

/// The same for a foe's card, where `lose 4 HP` would read as the foe's loss.
pub fn foes_effects(script: &Script) -> String {
    worded(script, occasion, &|effect| {
        let subject = match **effect {
            _ if is_bookkeeping(effect) => return String::new(),
            _ if effect.words().to_lowercase().starts_with("you") => "",
            Effect::LoseHp { .. } | Effect::Lose(_) | Effect::LoseAll(_) | Effect::Die => "you ",
            Effect::Attacks { side: Side::Adventurer, .. } | Effect::EachRound { side: Side::Adventurer, .. } => "you ",
            Effect::Modify { side: Side::Adventurer, .. } => "you have ",
            Effect::Suffer { .. } => "you are ",
            Effect::Drain(_) if let Some((_, points)) = effect.words().split_once(' ') => {
                return format!("it drains {points}");
            }
            _ => "",
        };
        format!("{subject}{}", effect.words())
    })
}

/// The same for a god's gift, with tables by their names.
pub fn gift(codex: &Codex, script: &Script) -> String {
    worded(script, as_written, &|effect| match &**effect {
        Effect::Roll { table, .. } if let Some(table) = codex.tables.get(table) => table.name.to_lowercase(),
        _ => effect.words().to_owned(),
    })
}

/// What a script would do if it ran now, with its conditions already weighed.
pub fn prospect(codex: &Codex, state: &State, script: &Script) -> String {
    let step = |step: &Step| match step {
        Step::Do(effect) if !is_bookkeeping(effect) => effect.words().to_owned(),
        Step::Do(_) | Step::Say(_) => String::new(),
        Step::Branch(branch) if branch.is_foregone() => {
            let holds = conditions::allows(codex, state, branch.condition.as_deref(), None);
            prospect(codex, state, if holds { &branch.then } else { &branch.otherwise })
        }
        Step::Branch(branch) => joined(branch.sides().map(|side| prospect(codex, state, side)), " or "),
    };
    joined(script.steps().iter().map(step), " and ")
}

/// Whether it only keeps a flag, whose name would mean nothing to a player.
fn is_bookkeeping(effect: &Effect) -> bool {
    matches!(effect, Effect::Set { .. } | Effect::Count { .. })
}

fn as_written<T>(notation: &Written<T>) -> String {
    notation.words().to_owned()
}

fn worded(
    script: &Script,
    when: fn(&Written<Condition>) -> String,
    words: &dyn Fn(&Written<Effect>) -> String,
) -> String {
    let effects = |script: &Script| worded(script, when, words);
    let step = |step: &Step| match step {
        Step::Say(_) => String::new(),
        Step::Do(effect) => words(effect),
        Step::Branch(branch) => {
            let gate = joined(
                [branch.condition.as_ref().map(when), branch.test.as_ref().map(as_written)].into_iter().flatten(),
                ", ",
            );
            let side = |word: &str, script| {
                Some(effects(script)).filter(|it| !it.is_empty()).map(|it| format!("{word} {gate}: {it}"))
            };
            let options = joined(branch.options.iter().map(|option| effects(&option.script)), " or ");
            joined(
                [side("if", &branch.then), side("unless", &branch.otherwise), Some(options)].into_iter().flatten(),
                "; ",
            )
        }
    };
    joined(script.steps().iter().map(step), "; ")
}

/// A condition on a foe's card. One that asks about anything unusual is left as it was written.
fn occasion(condition: &Written<Condition>) -> String {
    let alternatives = condition.alternatives().map(|clauses| {
        let mut clauses: Vec<_> = clauses.map(clause).collect::<Option<_>>()?;
        clauses.dedup();
        Some(joined(clauses, " and "))
    });
    match alternatives.collect::<Option<Vec<_>>>() {
        Some(alternatives) => match alternatives.iter().map(|it| lone_round(it)).collect::<Option<Vec<_>>>() {
            Some(rounds) => format!("{IN_ROUND}{}", joined(rounds, " or ")),
            None => joined(alternatives, " or "),
        },
        None => condition.words().to_owned(),
    }
}

fn lone_round(alternative: &str) -> Option<&str> {
    alternative.strip_prefix(IN_ROUND).filter(|round| !round.contains(' '))
}

fn clause((fact, wanted): (&Fact, bool)) -> Option<String> {
    Some(match (fact, wanted) {
        // A flag's name would mean nothing, or give a secret away.
        (Fact::Within(Measure::Flag(_), _), _) => "the time is right".into(),
        (Fact::Within(Measure::Round, rounds), true) => match (*rounds.start(), *rounds.end()) {
            (i32::MIN, last) => format!("it is not past round {last}"),
            (first, i32::MAX) => format!("round {first} has come"),
            (round, _) => format!("{IN_ROUND}{round}"),
        },
        (Fact::Within(Measure::FoeHp, hp), true) => match (*hp.start(), *hp.end()) {
            (i32::MIN, most) => format!("it has {most} HP or less"),
            (1, i32::MAX) => "it is standing".into(),
            (least, i32::MAX) => format!("it has {least} HP or more"),
            (hp, _) => format!("it has {hp} HP"),
        },
        (Fact::Suffers(affliction), _) => {
            let not = if wanted { "" } else { "not " };
            format!("you are {not}{}", super::things::affliction(*affliction).to_lowercase())
        }
        (Fact::Here(feature), true) => format!("there is {} here", feature.replace('-', " ")),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_foes_effects_are_told_in_plain_words() {
        for (condition, told) in [
            ("round = 2 or round = 4", "it is round 2 or 4"),
            ("soaked or round = 3", "you are soaked or it is round 3"),
            ("round = 2 or round = 4 and soaked", "it is round 2 or it is round 4 and you are soaked"),
            ("not soaked and round >= 3", "you are not soaked and round 3 has come"),
            ("round <= 4 and foe-hp < 81", "it is not past round 4 and it has 80 HP or less"),
            ("round = 3 and not bell-cut and gate-open", "it is round 3 and the time is right"),
            ("round = 3 and has rope", "round = 3 and has rope"),
        ] {
            let script = serde_json::json!({ "if": condition, "then": "drain D6 HP" });
            assert_eq!(foes_effects(&serde_json::from_value(script).unwrap()), format!("if {told}: it drains D6 HP"));
        }
    }
}
