//! The figures beside each option. They are worked out on a thread of their own, so that no key waits for them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};

use crate::bot::odds::{self, Chance, Effort, Offence, Worth};
use crate::game::Game;
use crate::rules::{Opt, Question};
use crate::tui::Wake;
use crate::tui::widgets::Entry;

/// A gain too small to spend something on, or to trust in an estimate.
const SLIGHT: f64 = 0.005;

#[derive(Clone, Copy, PartialEq)]
enum Figure {
    None,
    Awaited,
    Chance(Chance),
    Worth(Worth),
}

/// The figures for one prompt. Dropping it stops the work.
pub struct Odds {
    question: Question,
    options: Vec<Opt>,
    figures: Vec<Figure>,
    arrivals: Receiver<(usize, Figure)>,
    stop: Arc<AtomicBool>,
}

impl Odds {
    /// None if no option has a figure.
    pub fn begin(game: &Game, waker: Sender<Wake>) -> Option<Self> {
        let (question, options) = (game.posed().question()?.clone(), game.posed().options().to_vec());
        let has_figure = |option: &Opt| odds::is_weighed(&question, option) || odds::is_gear(game.state(), option);
        let work: Vec<_> = options.iter().cloned().enumerate().filter(|(_, option)| has_figure(option)).collect();
        if work.is_empty() {
            return None;
        }
        let figures = options.iter().map(|it| if has_figure(it) { Figure::Awaited } else { Figure::None }).collect();
        let (results, arrivals) = mpsc::channel();
        let odds = Self { question: question.clone(), options, figures, arrivals, stop: Arc::default() };
        let (codex, state, stop) = (game.codex().clone(), game.state().clone(), odds.stop.clone());
        std::thread::spawn(move || {
            work.into_iter().try_for_each(|(index, option)| {
                let figure = match odds::worth(&codex, &state, &question, &option) {
                    Some(worth) => Figure::Worth(worth),
                    None => odds::after(&codex, &state, &question, &option, Effort::brisk(&stop))
                        .map_or(Figure::None, Figure::Chance),
                };
                results.send((index, figure)).ok()?;
                waker.send(Wake::Redraw).ok()
            })
        });
        Some(odds)
    }

    /// Writes the figures that have arrived beside their options.
    pub fn annotate(&mut self, entries: &mut [Entry]) {
        for (index, figure) in self.arrivals.try_iter() {
            self.figures[index] = figure;
        }
        let best = self.best();
        let offence = |it: Offence| format!("{:.0}% {:.1}", it.hit * 100.0, it.damage);
        for (index, (entry, figure)) in entries.iter_mut().zip(&self.figures).enumerate() {
            entry.aside = match *figure {
                Figure::None => String::new(),
                Figure::Awaited => format!("{:>6}", "…"),
                Figure::Chance(chance) => {
                    format!("{} {:>4}", if best == Some(index) { '★' } else { ' ' }, chance.to_string())
                }
                Figure::Worth(Worth::Manoeuvre { alone, together: None }) => offence(alone),
                Figure::Worth(Worth::Manoeuvre { alone, together: Some(all) }) => {
                    format!("{} → {}", offence(alone), offence(all))
                }
                Figure::Worth(Worth::Armour { blocks, saves }) => format!("{:.0}% {saves:+.2}", blocks * 100.0),
            };
        }
    }

    /// What the figures are, unless none could be had.
    pub fn heading(&self) -> Option<&'static str> {
        let any = |wanted: fn(&Figure) -> bool| self.figures.iter().any(wanted);
        any(|figure| *figure != Figure::None).then_some(match self.question {
            Question::Fight | Question::Strike { .. } => {
                let is_estimate = |figure: &Figure| matches!(figure, Figure::Chance(it) if it.estimate.is_some());
                if any(is_estimate) { "to win (~ estimated)" } else { "to win" }
            }
            _ if any(|figure| matches!(figure, Figure::Worth(Worth::Manoeuvre { together: Some(_), .. }))) => {
                "hits, mean damage: alone → with the rest"
            }
            Question::Learn { .. } | Question::Swap => "hits, mean damage an attack",
            _ => "this level's blows blocked, HP saved a blow",
        })
    }

    /// Known once all the chances are in, if there are several. Of those that tie, the first is best.
    fn best(&self) -> Option<usize> {
        let chance =
            |(index, figure): (usize, &Figure)| if let Figure::Chance(it) = *figure { Some((index, it)) } else { None };
        let chances: Vec<_> = self.figures.iter().enumerate().filter_map(chance).collect();
        if chances.len() < 2 || self.figures.contains(&Figure::Awaited) {
            return None;
        }
        let better = |best: (usize, Chance), next: (usize, Chance)| {
            let spends = matches!(self.options[next.0], Opt::Use(_) | Opt::Throw(_) | Opt::Call(_));
            let is_exact = best.1.estimate.is_none() && next.1.estimate.is_none();
            let by = if is_exact && !spends { odds::NOISE } else { SLIGHT };
            if next.1.win > best.1.win + by { next } else { best }
        };
        chances.into_iter().reduce(better).map(|(index, _)| index)
    }
}

impl Drop for Odds {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
