//! A cell that was read from a picture, and may have been misread.

use serde::{Deserialize, Serialize};

use super::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Doubt {
    /// The file and the page.
    pub from: Text,
    /// The card or the row, and the heading.
    pub cell: Text,
    pub read: Text,
}
