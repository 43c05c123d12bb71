//! The notation that players bring from other games: `2d8+1d4`, `4d6kh3`, `d%`, `4dF`, `(D6+1)x10`.

use std::fmt;
use std::str::FromStr;

use super::sum::MOST_DICE;
use super::{Dice, Die, MOST_POINTS, plain};

const MOST_SIDES: u16 = 10_000;
const MOST_CHARACTERS: usize = 200;

/// A sum of products.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula(Vec<(Sign, Vec<Factor>)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sign {
    Plus,
    Minus,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Factor {
    Number(i32),
    Pool(Pool),
    Bracket(Formula),
}

/// Dice of one kind that are thrown together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pool {
    pub count: u8,
    pub shape: Shape,
    keep: Option<Keep>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The game's D3 and D66, which are thrown with six-sided dice.
    OfTheGame(Die),
    Sides(u16),
    /// -1, 0 or 1.
    Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Keep {
    Highest(u8),
    Lowest(u8),
}

/// What a formula came to, and how: `4D6kh3 [6 5 (1) 3] + 2`.
pub struct Worked {
    pub working: String,
    pub total: i64,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormulaError {
    #[error("`{0}` is not dice: write such as 3D6+5, 2d8+1d4, 4d6kh3, d%, 4dF or 2D6x10")]
    Unreadable(String),
    #[error("`{0}` is past the limit of {MOST_DICE} dice, {MOST_SIDES} sides and {MOST_POINTS} points")]
    TooLarge(String),
}

impl Formula {
    /// Whether some text was meant for dice, readable or not. `d6-traps` is a name.
    pub fn is_meant(text: &str) -> bool {
        let text = text.to_lowercase();
        let is_a_name = text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 3);
        let past_numbers = text.trim_start_matches(|c: char| c.is_ascii_digit() || "( +-x×*".contains(c));
        let is_a_die = |sides: &str| {
            sides.starts_with(|c: char| c.is_ascii_digit() || c == '%')
                || sides.split(|c: char| !c.is_alphabetic()).next() == Some("f")
        };
        let lacks_its_sides = past_numbers == "d" && text != "d";
        lacks_its_sides || !is_a_name && past_numbers.strip_prefix('d').is_some_and(is_a_die)
    }

    pub fn pools(&self) -> Vec<Pool> {
        let pools = |factor: &Factor| match factor {
            Factor::Number(_) => Vec::new(),
            Factor::Pool(pool) => vec![*pool],
            Factor::Bracket(inner) => inner.pools(),
        };
        self.0.iter().flat_map(|(_, factors)| factors).flat_map(pools).collect()
    }

    /// `throw` gives the value of each die of a pool.
    pub fn work<E>(&self, throw: &mut dyn FnMut(Pool) -> Result<Vec<i32>, E>) -> Result<Worked, E> {
        let mut sum = Worked { working: String::new(), total: 0 };
        for (sign, factors) in &self.0 {
            let factors = factors.iter().map(|factor| factor.work(throw)).collect::<Result<Vec<_>, E>>()?;
            let product = factors.iter().fold(1, |product: i64, it| product.saturating_mul(it.total));
            sum.working += match (sign, sum.working.is_empty()) {
                (Sign::Plus, true) => "",
                (Sign::Plus, false) => " + ",
                (Sign::Minus, true) => "-",
                (Sign::Minus, false) => " - ",
            };
            sum.working += &Vec::from_iter(factors.into_iter().map(|it| it.working)).join(" × ");
            sum.total =
                if *sign == Sign::Plus { sum.total.saturating_add(product) } else { sum.total.saturating_sub(product) };
        }
        Ok(sum)
    }
}

impl Factor {
    fn work<E>(&self, throw: &mut dyn FnMut(Pool) -> Result<Vec<i32>, E>) -> Result<Worked, E> {
        Ok(match self {
            Self::Number(number) => Worked { working: number.to_string(), total: (*number).into() },
            Self::Pool(pool) => pool.work(&throw(*pool)?),
            Self::Bracket(inner) => {
                let Worked { working, total } = inner.work(throw)?;
                Worked { working: format!("({working})"), total }
            }
        })
    }
}

impl Pool {
    /// The six-sided dice that stand for it, if any do.
    pub fn as_six_sided(self) -> Option<Dice> {
        match self.shape {
            Shape::OfTheGame(Die::D66) => Some(Dice::D66),
            Shape::OfTheGame(die) => Some(Dice::of(self.count, die)),
            Shape::Sides(6) | Shape::Fate => Some(Dice::of(self.count, Die::D6)),
            Shape::Sides(_) => None,
        }
    }

    /// What those dice's faces are worth.
    pub fn values(self, faces: &[u8]) -> Vec<i32> {
        match self.shape {
            Shape::OfTheGame(Die::D66) => vec![Dice::D66.sum(faces)],
            Shape::OfTheGame(die) => faces.iter().map(|&face| Dice::of(1, die).sum(&[face])).collect(),
            Shape::Sides(_) => faces.iter().map(|&face| face.into()).collect(),
            Shape::Fate => faces.iter().map(|&face| i32::from(face.div_ceil(2)) - 2).collect(),
        }
    }

    fn work(self, values: &[i32]) -> Worked {
        let mut order = Vec::from_iter(0..values.len());
        order.sort_by_key(|&die| values[die]);
        let kept = match self.keep {
            None => &order[..],
            Some(Keep::Lowest(count)) => &order[..count.into()],
            Some(Keep::Highest(count)) => &order[values.len() - usize::from(count)..],
        };
        let shown = |(die, &value): (usize, &i32)| {
            let face = if self.shape == Shape::Fate {
                ["-", "0", "+"][(value + 1) as usize].into()
            } else {
                value.to_string()
            };
            if kept.contains(&die) { face } else { format!("({face})") }
        };
        let faces = Vec::from_iter(values.iter().enumerate().map(shown)).join(" ");
        Worked { working: format!("{self} [{faces}]"), total: kept.iter().map(|&die| i64::from(values[die])).sum() }
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count > 1 {
            write!(f, "{}", self.count)?;
        }
        match self.shape {
            Shape::OfTheGame(die) => write!(f, "{die:?}")?,
            Shape::Sides(sides) => write!(f, "D{sides}")?,
            Shape::Fate => f.write_str("DF")?,
        }
        match self.keep {
            Some(Keep::Highest(count)) => write!(f, "kh{count}"),
            Some(Keep::Lowest(count)) => write!(f, "kl{count}"),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Worked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.working, self.total)
    }
}

impl FromStr for Formula {
    type Err = FormulaError;

    fn from_str(text: &str) -> Result<Self, FormulaError> {
        let lower = plain(text).to_lowercase();
        let mut reader = Reader { rest: &lower, is_too_large: text.len() > MOST_CHARACTERS };
        let formula = if reader.is_too_large { None } else { reader.sum().filter(|_| reader.rest.trim().is_empty()) };
        let dice = formula.iter().flat_map(Self::pools).map(|pool| usize::from(pool.count)).sum::<usize>();
        match formula {
            _ if reader.is_too_large || dice > MOST_DICE.into() => Err(FormulaError::TooLarge(format!("{text:.40}"))),
            Some(formula) if dice > 0 => Ok(formula),
            _ => Err(FormulaError::Unreadable(text.to_owned())),
        }
    }
}

struct Reader<'t> {
    rest: &'t str,
    is_too_large: bool,
}

impl Reader<'_> {
    fn takes(&mut self, mark: &str) -> bool {
        self.rest.trim_start().strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn number(&mut self, most: i32) -> Option<i32> {
        let (digits, rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        let number = digits.parse().ok().filter(|&number| number <= most);
        self.is_too_large |= number.is_none() && !digits.is_empty();
        self.rest = rest;
        number
    }

    fn sign(&mut self) -> Option<Sign> {
        if self.takes("-") { Some(Sign::Minus) } else { self.takes("+").then_some(Sign::Plus) }
    }

    fn sum(&mut self) -> Option<Formula> {
        let (mut terms, mut next) = (Vec::new(), self.sign().or(Some(Sign::Plus)));
        while let Some(sign) = next {
            let mut factors = vec![self.factor()?];
            while ["x", "×", "*"].iter().any(|times| self.takes(times)) {
                factors.push(self.factor()?);
            }
            terms.push((sign, factors));
            next = self.sign();
        }
        Some(Formula(terms))
    }

    fn factor(&mut self) -> Option<Factor> {
        if self.takes("(") {
            return self.sum().filter(|_| self.takes(")")).map(Factor::Bracket);
        }
        self.rest = self.rest.trim_start();
        let number = self.number(MOST_POINTS);
        if !self.takes("d") {
            return number.map(Factor::Number);
        }
        self.is_too_large |= number > Some(MOST_DICE.into());
        let count = u8::try_from(number.unwrap_or(1)).ok().filter(|&count| count > 0)?;
        let shape = self.shape().filter(|&shape| count == 1 || shape != Shape::OfTheGame(Die::D66))?;
        let keep = match ["kh", "kl", "k", "dh", "dl"].into_iter().find(|mark| self.takes(mark)) {
            None => None,
            Some(mark) => {
                let some =
                    Some(self.number(MOST_DICE.into()).unwrap_or(1) as u8).filter(|some| (1..=count).contains(some))?;
                Some(match mark {
                    "kl" => Keep::Lowest(some),
                    "dh" => Keep::Lowest(count - some),
                    "dl" => Keep::Highest(count - some),
                    _ => Keep::Highest(some),
                })
            }
        };
        Some(Factor::Pool(Pool { count, shape, keep }))
    }

    fn shape(&mut self) -> Option<Shape> {
        if self.takes("f") {
            return Some(Shape::Fate);
        }
        match if self.takes("%") { 100 } else { self.number(MOST_SIDES.into())? } {
            ..=1 => None,
            3 => Some(Shape::OfTheGame(Die::D3)),
            66 => Some(Shape::OfTheGame(Die::D66)),
            sides => Some(Shape::Sides(sides as u16)),
        }
    }
}
