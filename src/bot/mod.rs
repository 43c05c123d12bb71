//! Players that are not people, and the odds that they and people play by. None of it sees the dice to come.

pub mod odds;
