//! Each kind of fault in a pack is reported with its file, its line and, where there is one, the likely fix.

use crate::codex::fault::Severity;
use crate::codex::{Fault, MOST_FILE_BYTES};
use crate::rules::tests::load;

/// Everything that is said of a pack.
fn faults(pack: &str) -> Vec<Fault> {
    let all = load(pack).map_or_else(|faults| faults, |(_, faults)| faults).0;
    let is_news = |fault: &Fault| fault.file == "mine.toml" || fault.severity == Severity::Error;
    all.into_iter().filter(is_news).collect()
}

/// A pack, the line of its one fault, and words from the message and from the fix.
type Case<'a> = (&'a str, usize, &'a str, &'a str);

fn assert_each(severity: Severity, cases: &[Case<'_>]) {
    for &(pack, line, message, fix) in cases {
        let found: Vec<_> = faults(pack).into_iter().filter(|fault| fault.severity == severity).collect();
        let shown = found.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n");
        let [fault] = &found[..] else { panic!("{pack}\nhas not one fault:\n{shown}") };
        let says = fault.message.contains(message) && fault.fix.as_deref().unwrap_or_default().contains(fix);
        assert!(says && shown.contains(&format!("mine.toml:{line}:")), "{pack}\n{shown}");
        assert_eq!(load(pack).is_ok(), severity == Severity::Warning, "{pack}");
    }
}

#[test]
fn faults_of_form() {
    assert_each(
        Severity::Error,
        &[
            ("[item.cord]\nname = 'Cord'\nname = 'Twine'", 3, "duplicate key", ""),
            ("\n[tabel.x]", 2, "cannot read `tabel`", "did you mean `table`?"),
            ("item = 3", 1, "write each entry as `[item.ID]`", ""),
            ("[item.cord]\nname = 'Cord'\nprise = '1 GC'", 3, "unknown key `prise`", "did you mean `price`?"),
            ("[item.cord]\nname = 'Cord'\nkind = 'poton'", 3, "`poton`", "did you mean `potion`?"),
            ("[creature.imp]\nname = 'Imp'\nhp = 'ten'", 3, "invalid type", ""),
            ("\n[creature.imp]\nname = 'Imp'", 2, "missing key `hp`", ""),
            ("[item.cord]\nname = 'A'\n[item.Cord]\nname = 'B'", 3, "`cord` is also in mine.toml", "rename or remove"),
            ("[rules.limits]\npotons = 7", 2, "unknown key `potons`", "did you mean `potions`?"),
            ("[rules]\nranks = []", 1, "from 1 to 99 entries", ""),
            ("[rules.rest]\nhunger_percent = 100", 1, "under 100", ""),
        ],
    );
}

#[test]
fn faults_of_notation() {
    let imp = |line: &str| format!("[creature.imp]\nname = 'Imp'\nhp = 3\n{line}");
    assert_each(
        Severity::Error,
        &[
            (&imp("manoeuvres = [\n'1-2 Jab D6',\n'7-2 Jab D6']"), 6, "as in `4-3 Cudgel D6-1`", ""),
            (&imp("manoeuvres = ['6-6 Jab D6']"), 4, "cannot be manoeuvres", ""),
            (&imp("interrupts = ['Duck on primary 9 -1']"), 4, "faces from 1 to 6", ""),
            (&imp("prime = 'Ow. [lose 2 HP'"), 4, "brackets do not match", ""),
            (&imp("prime = 'Ow. [loose 2 HP]'"), 4, "effects are like", ""),
            (&imp("xp = -1"), 1, "XP must be from 0", ""),
            ("[action.a]\nlabel = 'A'\ndo = 'The door creaks'", 3, "end it with a full stop", ""),
            ("[action.a]\nlabel = 'A'\nif = 'level about 3'", 3, "a condition is like", ""),
            ("[action.a]\nlabel = 'A'\ndo = [\n{ test = 'PC' }]", 4, "such as `PC9`", ""),
            ("[action.a]\nlabel = 'A'\ndo = 'get 1000001 GC'", 3, "past the limit", ""),
            ("[table.t]\ndice = 'D1'\nrows = { 1-7 = 'die' }", 2, "is not dice", ""),
        ],
    );
}

#[test]
fn faults_of_tables() {
    let table = |rows: &str| format!("[table.t]\ndice = 'D6'\n[table.t.rows]\n{rows}");
    assert_each(
        Severity::Error,
        &[
            (&table("1-2 = 'die'\n5 = 'die'"), 1, "no row for 3, 4, 6", "add the row"),
            (&table("1-6 = 'die'\n9 = 'die'"), 1, "no row for 7, 8", "add the row"),
            ("[table.t]\ndice = 'D66'\nrows = { 11-16 = 'die', 22-66 = 'die' }", 1, "no row for 21", "add the row"),
            (&table("1-4 = 'die'\n4-6 = 'die'"), 5, "rows 1-4 and 4-6 overlap", "give each result to one row"),
            (&table("1-6 = 'die'\n9-8 = 'die'"), 5, "a row is like", ""),
            ("[table.t]\ndice = 'D6'", 1, "has no rows", "`[table.t.rows]`"),
            (&table("1-6 = 'Again. [roll t]'"), 1, "rolling on `t` never ends", "does not roll again"),
            (&table("1-6 = { exits = 'trapdoors' }"), 4, "exits are archways", ""),
            ("[level.12]", 1, "from 1 to 11", ""),
        ],
    );
}

#[test]
fn faults_of_reference() {
    let action = |line: &str| format!("[action.a]\nlabel = 'A'\n{line}");
    assert_each(
        Severity::Error,
        &[
            (&action("do = 'roll purs'"), 3, "no table `purs`", "did you mean `purse`?"),
            (&action("do = 'fight 2 fencre'"), 3, "no creature `fencre`", "did you mean `fencer`?"),
            (&action("do = 'get xylophone'"), 3, "no item `xylophone`", "add `[item.xylophone]`"),
            (&action("if = 'has lantren'"), 3, "no item `lantren`", "did you mean `lantern`?"),
            (&action("do = 'shrine to mothe'"), 3, "no god `mothe`", "did you mean `moth`?"),
            (&action("do = 'start quest zed'"), 3, "no quest `zed`", "add `[quest.zed]`"),
            ("[level.1]\nlarge_rooms = 'zed'", 2, "no sequence `zed`", "add `[sequence.zed]`"),
            ("[creature.imp]\nname = 'Imp'\nhp = 3\ntreasure = 'get ropey'", 4, "no item `ropey`", "`rope`"),
            ("[creature.imp]\nname = 'Imp'\nhp = 3\nprime = '[foe performs Jab]'", 4, "no manoeuvre `Jab`", ""),
            ("[item.coat]\nname = 'Coat'\nkind = 'armour'", 1, "needs `blocks`", ""),
            ("[item.coat]\nname = 'Coat'\nstock = 1", 1, "needs a `price`", ""),
        ],
    );
}

#[test]
fn warnings_leave_a_pack_playable() {
    let exits = "[table.level-1-exits]\ndice = 'D66'\n[table.level-1-exits.rows]\n11-66 = { exits = 'barrier' }";
    assert_each(
        Severity::Warning,
        &[
            ("[table.t]\ndice = 'D6'\nrows = { 1-6 = 'die' }", 1, "nothing leads to the table `t`", ""),
            ("[creature.imp]\nname = 'Imp'\nhp = 3", 1, "nothing leads to the creature `imp`", ""),
            ("[item.cord]\nname = 'Cord'", 1, "nothing leads to the item `cord`", ""),
            ("[action.a]\nlabel = 'A'\nif = 'wrestling-champ'", 3, "read but never set", "`wrestling-champion`"),
            ("[action.a]\nlabel = 'A'\ndo = 'set rung'", 3, "set but never read", ""),
            (exits, 4, "nothing opens this barrier", "open the way"),
        ],
    );
}

#[test]
fn every_fault_is_reported_at_once_and_none_twice() {
    let pack = "[table.level-1-patrols]\ndice = 'D6'\n[table.level-1-patrols.rows]\n1 = 'fihgt rat'\n2 = 'fight imp'
        3 = 'fight gnome'\n4-5 = 'fight rat'\n[creature.imp]\nname = 'Imp'";
    assert_eq!(faults(pack).iter().map(|fault| fault.line).collect::<Vec<_>>(), [1, 4, 6, 8]);
}

#[test]
fn a_file_with_a_byte_order_mark_and_crlf_reads_the_same() {
    let pack = "[action.a]\nlabel = 'A'\ndo = '''\nOne.\nTwo. [get rope;\nget 1 GC]'''\n";
    let action = |pack: &str| load(pack).unwrap().0.actions[&crate::codex::Id::of("a")].clone();
    assert_eq!(action(&format!("\u{feff}{}", pack.replace('\n', "\r\n"))), action(pack));
}

#[test]
fn input_past_a_limit_is_refused() {
    let nested =
        |depth| format!("[action.a]\nlabel = 'A'\ndo = {}'die'{}", "{ then = ".repeat(depth), " }".repeat(depth));
    assert!(load(&nested(12)).is_ok());
    assert_each(
        Severity::Error,
        &[
            (&nested(13), 3, "branches are nested past the limit of 12", ""),
            (&nested(5_000), 3, "nested past the limit of 64", ""),
            (&format!("{}a = 1", "a.".repeat(5_000)), 1, "nested past the limit of 64", ""),
            (&"#".repeat(MOST_FILE_BYTES + 1), 1, "past the limit of 8 MB", ""),
        ],
    );
}

#[test]
fn a_flood_of_faults_is_cut_short() {
    for row in ["fight gnome", "set rung"] {
        let rows: String = (1..500).map(|n| format!("{n} = '{row}'\n")).collect();
        let found = faults(&format!("[table.t]\ndice = '1'\n[table.t.rows]\n{rows}"));
        assert!((100..=210).contains(&found.len()), "{row}: {}", found.len());
    }
}
