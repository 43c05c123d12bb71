//! A lair's places, the routes between them, and where each lies on its floor.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess};
use serde::{Deserialize, Deserializer, Serialize};

use super::Lair;
use super::scenery::Scenery;
use crate::codex::notation::{Condition, Written};
use crate::codex::{Action, Id, Script, Text};

/// Where a route that leaves the lair leads.
pub const TOWN: &str = "town";

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Site {
    pub name: Text,
    #[serde(default)]
    pub text: Script,
    #[serde(default)]
    pub floor: Text,
    #[serde(default)]
    pub dark: bool,
    pub lit_if: Option<Written<Condition>>,
    pub music: Option<Id>,
    #[serde(default)]
    pub listen: Script,
    #[serde(default)]
    pub smell: Script,
    /// Runs on the first arrival.
    #[serde(rename = "do", default)]
    pub script: Script,
    #[serde(default, deserialize_with = "routes")]
    #[cfg_attr(test, schemars(schema_with = "crate::codex::tests::schema::routes"))]
    pub exits: BTreeMap<Heading, Route>,
    #[serde(default)]
    pub actions: Vec<Arc<Action>>,
    /// The table that a hunt here rolls on.
    pub hunt: Option<Id>,
    #[serde(default)]
    pub scenery: Scenery,
    #[serde(default)]
    pub ignore: Vec<Id>,
}

impl Site {
    /// The exit that a heading means, which may be another's `also`.
    pub fn way(&self, heading: Heading) -> Option<Heading> {
        let also = || self.exits.iter().find(|(_, route)| route.also == Some(heading)).map(|(way, _)| *way);
        self.exits.contains_key(&heading).then_some(heading).or_else(also)
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Heading {
    North,
    East,
    South,
    West,
    Up,
    Down,
}

impl Heading {
    pub fn word(self) -> &'static str {
        self.into()
    }

    pub fn opposite(self) -> Self {
        [Self::South, Self::West, Self::North, Self::East, Self::Down, Self::Up][self as usize]
    }

    /// None for up and down.
    pub fn offset(self) -> Option<(i32, i32)> {
        [(0, -1), (1, 0), (0, 1), (-1, 0)].get(self as usize).copied()
    }
}

/// One direction of a way between two places.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Route {
    pub to: Id,
    /// Stairs that climb north are a way `up` too.
    pub also: Option<Heading>,
    pub lock: Option<Id>,
    /// Neither drawn nor open until the place that it leads to has been found.
    #[serde(default)]
    pub hidden: bool,
    #[serde(default)]
    pub one_way: bool,
    pub turns: Option<u8>,
    pub ambush: Option<Ambush>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Ambush {
    pub percent: u8,
    pub pool: Id,
}

impl Route {
    pub fn leaves(&self) -> bool {
        *self.to == *TOWN
    }
}

/// Reads each route as a place's id or as a table. An untagged enum would lose TOML's line numbers.
fn routes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<Heading, Route>, D::Error> {
    struct Either;
    impl<'de> de::Visitor<'de> for Either {
        type Value = Route;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a place's id in quotes, or `{ to = … }`")
        }

        fn visit_str<E: de::Error>(self, to: &str) -> Result<Route, E> {
            Ok(Route { to: Id::of(to), ..Route::default() })
        }

        fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Route, A::Error> {
            Route::deserialize(MapAccessDeserializer::new(map))
        }
    }
    struct Read(Route);
    impl<'de> Deserialize<'de> for Read {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_any(Either).map(Self)
        }
    }
    Ok(BTreeMap::<Heading, Read>::deserialize(deserializer)?.into_iter().map(|(way, read)| (way, read.0)).collect())
}

impl Lair {
    /// Every route, with the place that it starts from.
    pub fn routes(&self) -> impl Iterator<Item = (&Id, Heading, &Route)> {
        self.sites.iter().flat_map(|(id, site)| site.exits.iter().map(move |(&heading, route)| (id, heading, route)))
    }

    /// The square that each place of a floor takes. Places that no compass exit joins are set side by side.
    pub fn plan(&self, floor: &str) -> IndexMap<&Id, (i32, i32)> {
        let is_here = |id: &Id| self.sites.get(id).is_some_and(|site| *site.floor == *floor);
        let mut joins: BTreeMap<&Id, Vec<_>> = BTreeMap::new();
        for (from, heading, route) in self.routes().filter(|(from, _, route)| is_here(from) && is_here(&route.to)) {
            let Some((dx, dy)) = heading.offset() else { continue };
            joins.entry(from).or_default().push((&route.to, dx, dy));
            joins.entry(&route.to).or_default().push((from, -dx, -dy));
        }
        let mut plan = IndexMap::new();
        for first in self.sites.keys().filter(|id| is_here(id)) {
            if plan.contains_key(first) {
                continue;
            }
            let mut group = IndexMap::from([(first, (0, 0))]);
            let mut next = 0;
            while let Some((&id, &(x, y))) = group.get_index(next) {
                for &(to, dx, dy) in joins.get(id).into_iter().flatten() {
                    group.entry(to).or_insert((x + dx, y + dy));
                }
                next += 1;
            }
            let (left, top) = group.values().fold((0, 0), |least, &(x, y)| (x.min(least.0), y.min(least.1)));
            let margin = plan.values().map(|&(x, _)| x + 1).max().unwrap_or(0);
            plan.extend(group.into_iter().map(|(id, (x, y))| (id, (x - left + margin, y - top))));
        }
        plan
    }
}
