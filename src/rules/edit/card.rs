//! Correcting a mistyped card in the middle of its fight.

use std::sync::Arc;

use super::command::{Correction, NewFigure};
use crate::codex::Creature;
use crate::codex::notation::Misread;
use crate::rules::{Context, Flow, paper};

/// Every foe with the same card takes the new one, and keeps its wounds and its letter.
pub fn correct(cx: &mut Context<'_>, foe: usize, correction: Correction) -> Flow {
    let old = cx.foe(foe).card.clone();
    let new = Arc::new(corrected(&old, correction)?);
    for foe in cx.fight_mut().foes.iter_mut().filter(|foe| foe.card == old) {
        if foe.is_standing() {
            foe.hp = (foe.hp + new.hp - old.hp).max(1);
        }
        foe.name = foe.name.replacen(&*old.name, &new.name, 1).into();
        foe.card = new.clone();
    }
    Ok(())
}

fn corrected(old: &Creature, correction: Correction) -> Result<Creature, Misread> {
    let changed =
        |figure: Option<i32>, change: NewFigure| Some(figure.unwrap_or(0)).map(|it| it + change.step_from(it));
    let card = match correction {
        Correction::Xp(change) => Creature { xp: changed(old.xp, change), ..old.clone() },
        Correction::Shift(change) => Creature { shift: changed(old.shift, change), ..old.clone() },
        Correction::Whole(form) => {
            let card = paper::read_card(&form, &old.name)?.ok_or_else(|| Misread("a creature needs its HP".into()))?;
            // The form has no field for these.
            Creature { text: old.text, on: old.on.clone(), ..card }
        }
    };
    card.within_limits().map(|()| card)
}
