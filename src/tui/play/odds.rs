//! The figures beside each option. They are worked out on a thread of their own, so that no key waits for them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};

use crate::game::Game;
use crate::odds::{self, Chance, Effort, Offence, Worth};
use crate::rules::{Opt, Question};
use crate::state::State;
use crate::text::joined;
use crate::tui::Wake;

#[derive(Clone, Copy, PartialEq)]
enum Figure {
    None,
    Awaited,
    Chance(Chance),
    Worth(Worth),
    /// The manoeuvres that the adventurer knows, together.
    Known(Offence),
}

/// The figures for one prompt. Dropping it stops the work.
pub struct OddsWorker {
    question: Question,
    state: Arc<State>,
    options: Vec<Opt>,
    figures: Vec<Figure>,
    arrivals: Receiver<(usize, Figure)>,
    stop: Arc<AtomicBool>,
}

impl OddsWorker {
    /// None if no option has a figure.
    pub fn begin(game: &Game, options: Vec<Opt>, waker: Sender<Wake>) -> Option<Self> {
        let question = game.waiting().question()?.clone();
        let has_figure = |option: &Opt| {
            odds::is_weighed(game.state(), &question, option)
                || odds::is_gear(game.codex(), game.state(), option)
                || *option == Opt::Skip
        };
        let work: Vec<_> = options.iter().cloned().enumerate().filter(|(_, option)| has_figure(option)).collect();
        if work.is_empty() {
            return None;
        }
        let figures = options.iter().map(|it| if has_figure(it) { Figure::Awaited } else { Figure::None }).collect();
        let (results, arrivals) = mpsc::channel();
        let state = Arc::new(game.state().clone());
        let odds =
            Self { question: question.clone(), state: state.clone(), options, figures, arrivals, stop: Arc::default() };
        let (codex, stop) = (game.codex().clone(), odds.stop.clone());
        std::thread::spawn(move || {
            work.into_iter().try_for_each(|(index, option)| {
                let figure = match odds::worth(&codex, &state, &question, &option) {
                    Some(worth) => Figure::Worth(worth),
                    None if option == Opt::Skip => {
                        odds::as_things_stand(&codex, &state).map_or(Figure::None, Figure::Known)
                    }
                    None => odds::after(&codex, &state, &question, &option, Effort::brisk(&stop))
                        .map_or(Figure::None, Figure::Chance),
                };
                results.send((index, figure)).ok()?;
                waker.send(Wake::Redraw).ok()
            })
        });
        Some(odds)
    }

    /// Takes in the figures that have arrived.
    pub fn catch_up(&mut self) {
        for (index, figure) in self.arrivals.try_iter() {
            self.figures[index] = figure;
        }
    }

    fn of(&self, option: &Opt) -> Figure {
        self.options.iter().position(|it| it == option).map_or(Figure::None, |index| self.figures[index])
    }

    /// For the right-hand edge of an option's row.
    pub fn figure(&self, option: &Opt) -> String {
        let offence = |it: Offence| format!("{:.0}% {:.1}", it.hit * 100.0, it.damage);
        match self.of(option) {
            Figure::None => String::new(),
            Figure::Awaited => format!("{:>6}", "…"),
            Figure::Chance(chance) => {
                format!("{} {:>4}", if self.best() == Some(option) { '★' } else { ' ' }, chance.to_string())
            }
            Figure::Known(all) => format!("now {}", offence(all)),
            Figure::Worth(Worth::Manoeuvre { alone, together: None }) => offence(alone),
            Figure::Worth(Worth::Manoeuvre { alone, together: Some(all) }) => {
                format!("{} → {}", offence(alone), offence(all))
            }
            Figure::Worth(Worth::Armour { blocks, saves }) => {
                let gain = match saves * 10.0 {
                    ..=-0.05 => "worse than yours".into(),
                    saves @ 0.05.. => format!("saves {saves:.1} HP"),
                    _ => "no gain".into(),
                };
                format!("covers {:.0}%, {gain}", blocks * 100.0)
            }
        }
    }

    /// A manoeuvre's figures, spelt out.
    pub fn in_words(&self, option: &Opt) -> Option<String> {
        let offence =
            |it: Offence| format!("{:.0}% of attacks hit, averaging {:.1} damage an attack", it.hit * 100.0, it.damage);
        match self.of(option) {
            Figure::Known(all) => Some(format!("With all that you know now, {}.", offence(all))),
            Figure::Worth(Worth::Manoeuvre { alone, together: None }) => {
                Some(format!("With this alone, {}.", offence(alone)))
            }
            Figure::Worth(Worth::Manoeuvre { together: Some(all), .. }) => {
                Some(format!("With this and your others, {}.", offence(all)))
            }
            _ => None,
        }
    }

    /// What the figures are, unless none could be had. `hidden` is where the best option is, if it is out of sight.
    pub fn heading(&self, hidden: Option<&str>) -> Option<String> {
        let any = |wanted: fn(&Figure) -> bool| self.figures.iter().any(wanted);
        any(|figure| *figure != Figure::None).then(|| match self.question {
            _ if odds::is_a_move(&self.question) => {
                let best = self.best().map(|_| format!("★ {}", hidden.unwrap_or("best")));
                let is_estimate = |figure: &Figure| matches!(figure, Figure::Chance(it) if it.estimate.is_some());
                match joined(best.as_deref().into_iter().chain(any(is_estimate).then_some("~ estimated")), ", ") {
                    marks if marks.is_empty() => "chance to win".into(),
                    marks => format!("chance to win ({marks})"),
                }
            }
            _ if any(|figure| matches!(figure, Figure::Worth(Worth::Manoeuvre { together: Some(_), .. }))) => {
                "hits, mean damage: alone → with the rest".into()
            }
            Question::Learn { .. } | Question::Swap => "hits, mean damage an attack".into(),
            _ => "blows that it covers here; HP saved in ten".into(),
        })
    }

    /// Known once all the chances are in, if there are several. Of those that tie, the first is best.
    pub fn best(&self) -> Option<&Opt> {
        if self.figures.contains(&Figure::Awaited) {
            return None;
        }
        odds::best(
            &self.state,
            self.options.iter().zip(&self.figures).filter_map(|(option, figure)| match *figure {
                Figure::Chance(chance) => Some((option, chance)),
                _ => None,
            }),
        )
    }
}

impl Drop for OddsWorker {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
