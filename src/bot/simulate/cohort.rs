//! Campaigns that are played side by side: all explore until each is in a fight, then all fight, and so on down.
//!
//! None affects another. Taking turns like this keeps one level's tables and one part of the rules in the processor's
//! caches, where a lone campaign would pass through them all and meet each row about once.

use super::Report;
use crate::bot::Patience;
use crate::codex::Codex;
use crate::dice::Stream;
use crate::rules::{self, Context, Event, Outcome, Player, Prompt, Reason, Reply};
use crate::state::{Phase, Settings, State};

/// Larger cohorts are no quicker.
pub const MOST_CAMPAIGNS: u64 = 50;

/// Plays a campaign from each seed until it ends or sticks, adds it to a report, and shows how it was left.
pub fn play<P: Player>(
    codex: &Codex,
    settings: &Settings,
    seeds: impl Iterator<Item = u64>,
    bot: impl Fn(u64) -> P,
    report: &mut Report,
    mut ended: impl FnMut(&State),
) {
    let begin = |seed| Campaign {
        seed,
        state: State::new("Bot", settings.clone()),
        stream: Stream::new(seed, 0),
        bot: bot(seed),
        patience: Patience::default(),
    };
    let mut cohort: Vec<_> = seeds.map(begin).map(Box::new).collect();
    while let Some(hindmost) = cohort.iter().map(|campaign| stage(&campaign.state)).min() {
        cohort.retain_mut(|campaign| {
            let goes_on = campaign.outlasts(hindmost, codex, report);
            if !goes_on {
                report.end(campaign.seed, &campaign.state);
                ended(&campaign.state);
            }
            goes_on
        });
    }
}

/// A dungeon level, and what is being done there.
type Stage = (u8, Phase);

fn stage(state: &State) -> Stage {
    (state.depth(), state.phase())
}

struct Campaign<P> {
    seed: u64,
    state: State,
    stream: Stream,
    bot: P,
    patience: Patience,
}

impl<P: Player> Campaign<P> {
    /// Plays for as long as it is at a stage, and says whether there is more to play.
    fn outlasts(&mut self, wanted: Stage, codex: &Codex, report: &mut Report) -> bool {
        let mut watched = Watched { bot: &mut self.bot, patience: &mut self.patience, report };
        let mut cx = Context::new(codex, &mut self.state, &mut self.stream, &mut watched);
        while stage(cx.state) == wanted {
            if rules::act(&mut cx).is_err() || cx.state.phase() == Phase::Over {
                return false;
            }
        }
        true
    }
}

/// A bot, with someone taking notes. The bots go by the state alone, so they need not hear events.
struct Watched<'a, P> {
    bot: &'a mut P,
    patience: &'a mut Patience,
    report: &'a mut Report,
}

impl<P: Player> Player for Watched<'_, P> {
    fn reply(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply> {
        self.report.decisions += u64::from(matches!(prompt, Prompt::Choice { .. }));
        self.patience.lasts(state).then(|| self.bot.reply(codex, state, prompt))?
    }

    fn hear(&mut self, codex: &Codex, state: &State, _: u8, event: Event) {
        match &event {
            Event::Rolled(roll, outcome) => {
                self.report.decisions += u64::from(roll.dice.count > 0);
                if let (Reason::Table { id, .. }, false) = (&roll.reason, *outcome == Outcome::Again) {
                    self.report.reach_row(codex, id, roll.result);
                }
            }
            Event::LevelBegun => self.report.reach_level(state),
            _ => {}
        }
    }
}
