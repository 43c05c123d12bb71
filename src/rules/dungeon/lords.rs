//! The last level of a book campaign. Its large rooms hold the lords in turn, and killing the last completes it.
//! A codex with that level in it says the same with a sequence and a finale.

use crate::codex::{Id, Row, Script};
use crate::rules::scripts::script::{self, Scope};
use crate::rules::{BookPage, Context, Flow, paper};

const SEQUENCE: &str = "lords";

pub fn rule_here(cx: &Context<'_>) -> bool {
    cx.codex.figures(cx.state.area()).lords > 0 && cx.codex.level(cx.state.area()).is_none()
}

/// Asks for the room of the next lord, unless all have been met.
pub fn next(cx: &mut Context<'_>) -> Flow<Option<Row>> {
    let lords = usize::from(cx.codex.figures(cx.state.area()).lords);
    let met = cx.state.run.level.sequences.entry(Id::of(SEQUENCE)).or_default();
    if *met >= lords {
        return Ok(None);
    }
    *met += 1;
    let nth = *met;
    let row = paper::room(cx, BookPage::Lord(nth))?;
    // Some step must follow each fight, or the next lord would join it.
    let after = Script::of_effects(if nth == lords { "complete the level" } else { "nothing" })?;
    Ok(Some(Row { script: row.script.steps().iter().chain(after.steps()).cloned().collect(), ..row }))
}

/// Those not yet met when the last room is reached are fought there in turn.
pub fn bring_the_rest(cx: &mut Context<'_>) -> Flow {
    while let Some(row) = next(cx)? {
        script::run_when_quiet(cx, &row.script, &Scope::room(cx))?;
    }
    Ok(())
}
