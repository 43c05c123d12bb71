//! A pack over the bundled codex changes what it gives, and nothing else.

use crate::codex::{Area, Bundled, Codex, Faults, Id, Layer, Slot, Source, Standard};

fn layer(pack: &str) -> Layer {
    Layer { standard: Standard::Pack, sources: vec![Source::new("mine.toml", pack.to_owned())] }
}

fn checked(pack: &str) -> Result<(Codex, Faults), Faults> {
    let [core, content] = Layer::core_and_content(Source::bundled());
    Codex::load(&[core, content, layer(pack)])
}

/// As it is read to be checked, and as it is read when a save is opened.
fn both_ways(pack: &str) -> [Codex; 2] {
    let (codex, warnings) = checked(pack).unwrap_or_else(|faults| panic!("{faults}"));
    assert_eq!(warnings.to_string(), "");
    [codex, Codex::unchecked(Bundled::All, &[layer(pack)]).0.unwrap()]
}

#[test]
fn the_manuals_pack_changes_one_row_and_one_key() {
    let manual = include_str!("../../../docs/tables.md").split("## Changing what is there").nth(1).unwrap();
    let bundled = Codex::bundled();
    let row = |codex: &Codex, result| codex.table(Slot::Rooms(Area::Level(1))).unwrap().row(result).unwrap().clone();
    let card = |codex: &Codex| codex.creatures[&Id::of("gate-loafer")].clone();
    for codex in both_ways(manual.split("```").nth(1).unwrap().trim_start_matches("toml")) {
        assert_eq!((&*row(&codex, 25).name, row(&codex, 25).script.is_empty()), ("Broom Cupboard", true));
        assert_eq!((row(&codex, 26).name, row(&codex, 26).dark), (row(&bundled, 26).name, true));
        assert_eq!(row(&codex, 24).script, row(&bundled, 24).script);
        assert_eq!((card(&codex).hp, &card(&codex).manoeuvres), (12, &card(&bundled).manoeuvres));
    }
}

#[test]
fn a_new_row_takes_its_results_from_the_middle_of_an_old_one() {
    for codex in both_ways("table.level-1-exits.rows.16-21 = { exits = 'slab' }") {
        let ranges = codex.tables[&Id::of("level-1-exits")].rows.iter().take(3).map(|row| row.range.to_string());
        assert_eq!(ranges.collect::<Vec<_>>(), ["11-15", "16-21", "22-23"]);
    }
}

#[test]
fn a_whole_entry_still_replaces_unless_it_says_otherwise() {
    let pack = "[item.candle]\nname = 'Dip'\nprice = '1 CC'\ntext = 'Wax.'\nlarge = false\n[item.lamp-oil]\nname = 'Grease'\nprice = '1 CC'\namend = true\n\
        [item.ration]\nname = 'Pie'";
    for codex in both_ways(pack) {
        let item = |id| &codex.items[&Id::of(id)];
        assert!(item("candle").script.is_empty() && !item("lamp-oil").script.is_empty());
        assert_eq!((&*item("ration").name, item("ration").stock), ("Pie", Some(1)));
    }
}

#[test]
fn a_fault_in_a_change_is_at_its_own_line() {
    let pack = "\n[creature.gate-loafer]\nhp = 'many'\n[table.level-1-rooms.rows.25]\ndo = 'fight nobody'\n\
        [table.level-1-roms.rows.25]\nname = 'Lost'\n[lair.manor.place.hall]\nexits.up = 'attic'\n[level.12]\nintro = 'Deep.'";
    let faults = checked(pack).map(drop).unwrap_err();
    let places: Vec<_> = faults.errors().map(|fault| (&*fault.file, fault.line)).collect();
    assert_eq!(places, [3, 5, 6, 9, 10].map(|line| ("mine.toml", line)), "{faults}");
    assert!(faults.to_string().contains("did you mean `level-1-rooms`?"), "{faults}");
}

#[test]
fn a_pack_sets_the_number_of_levels() {
    let three = "rules.depths = [{ name = 'A', grid = 20, small = 6 }, { name = 'B', grid = 20, small = 6 }, { name = 'C', grid = 20, small = 6 }]";
    for pack in ["rules.levels = 3", three] {
        assert_eq!(both_ways(pack).map(|codex| (codex.rules.depths.len(), codex.levels.len())), [(3, 3); 2]);
    }
    assert!(checked("rules.levels = 11").map(drop).unwrap_err().to_string().contains("no `[level.11]`"));
}

#[test]
fn line_ends_change_neither_a_codex_nor_its_hash() {
    let pack = "[item.cord]\nname = 'Cord'\ntext = \"\"\"\nTwo\nlines.\"\"\"\n";
    let [unix, windows] = [pack.to_owned(), pack.replace('\n', "\r\n")]
        .map(|it| Codex::unchecked(Bundled::Core, &[layer(&it)]).0.unwrap());
    assert_eq!((&unix.hash, &unix.items[&Id::of("cord")]), (&windows.hash, &windows.items[&Id::of("cord")]));
}
