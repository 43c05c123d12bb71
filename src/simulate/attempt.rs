//! One act in a written lair, played out by the careful bot with real dice.

use crate::bot::Careful;
use crate::codex::notation::Effect;
use crate::codex::{Codex, Id, ItemKind, Text};
use crate::dice::Stream;
use crate::rules::adventurer::items;
use crate::rules::{self, Context, Event, Halt, Opt, Player, Prompt, Reply};
use crate::state::{Act, Phase, Settings, State};

/// No fight takes this many actions, unless a pack has made a loop.
const MOST_ACTIONS: usize = 1_000;

pub struct Attempt<'c> {
    codex: &'c Codex,
    bot: Careful,
    stream: Stream,
    pub state: State,
}

impl<'c> Attempt<'c> {
    /// A new adventurer of some level at a lair's gate, with the starting kit and manoeuvres.
    pub fn new(codex: &'c Codex, bot: &Careful, lair: &Id, level: u8, seed: u64) -> Self {
        let (mut bot, mut stream) = (bot.for_seed(seed), Stream::new(seed, 0));
        let mut state = State::new("", Settings::default());
        state.set_out_for(*lair);
        // Even if the codex is too bare to finish making one, what there is will do.
        rules::act(&mut Context::new(
            codex,
            &mut state,
            &mut stream,
            &mut Prompted { bot: &mut bot, picks: &[], has_fallen: false },
        ))
        .ok();
        let (adventurer, rank) = (&mut state.campaign.adventurer, codex.rules.rank(level));
        adventurer.apply_rank(codex.rules.rank(adventurer.level), -1);
        adventurer.apply_rank(rank, 1);
        (adventurer.level, adventurer.xp, state.run.hp) = (level, rank.xp, adventurer.baseline_hp);
        Self { codex, bot, stream, state }
    }

    /// Plays an act, or with none the arrival, and any fight that follows. Says whether the adventurer lives.
    /// To fall to 0 HP is to fail, whatever the recovery table might say. Where it is asked, it picks the options with these labels.
    pub fn lives_through(&mut self, act: Option<&Act>, picks: &[Text]) -> bool {
        let mut player = Prompted { bot: &mut self.bot, picks, has_fallen: false };
        let mut cx = Context::new(self.codex, &mut self.state, &mut self.stream, &mut player);
        if !matches!(rules::act_in_lair(&mut cx, act), Ok(()) | Err(Halt::Finished)) {
            return false;
        }
        let is_done = (0..MOST_ACTIONS).any(|_| cx.state.phase() != Phase::Fighting || rules::act(&mut cx).is_err());
        is_done && !player.has_fallen && self.state.phase() != Phase::Over
    }

    /// Drinks a healing potion, if there is one and half the HP are gone.
    pub fn see_to_wounds(&mut self) {
        let heals = |effect: &Effect| matches!(effect, Effect::Heal(_) | Effect::HealFully);
        let mut potions =
            self.state.run.pack.of_kind(ItemKind::Potion).filter(|(_, it)| it.item.script.any_effect(heals));
        let potion = potions.next().map(|(index, _)| index);
        drop(potions);
        if let Some(potion) = potion.filter(|_| self.state.run.hp * 2 <= self.state.adventurer().baseline_hp) {
            let mut cx = Context::new(self.codex, &mut self.state, &mut self.stream, &mut self.bot);
            cx.begin_action();
            items::use_thing(&mut cx, potion, None).ok();
        }
    }
}

struct Prompted<'a> {
    bot: &'a mut Careful,
    picks: &'a [Text],
    has_fallen: bool,
}

impl Player for Prompted<'_> {
    fn hear(&mut self, _: &Codex, _: &State, _: u8, event: Event) {
        self.has_fallen |= matches!(event, Event::Hp { to: 0, .. });
    }

    fn reply(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply> {
        let is_picked = |option: &Opt| matches!(option, Opt::Do(action) if self.picks.contains(&action.label));
        match prompt {
            Prompt::Choice { options, .. } if let Some(index) = options.iter().position(is_picked) => {
                Some(Reply::Pick(index))
            }
            Prompt::Form(_) => Some(Reply::Text(String::new())),
            _ => self.bot.reply(codex, state, prompt),
        }
    }
}
