use std::path::Path;

use leveret_sheets::{FlagTypes, Sheet};

fn example(size: &str) -> (Sheet, FlagTypes) {
    let corpus = std::env::var("LEVERET_CORPUS").expect("set LEVERET_CORPUS to the corpus's folder");
    let path = Path::new(&corpus).join(format!("narrative/sheets/Artemis Debug {size} Example.csv"));
    let mut types = FlagTypes::default();
    let sheet = Sheet::read(&std::fs::read(path).unwrap(), &mut types);
    assert_eq!((&sheet.faults[..], &types.near_duplicates()[..]), (&[][..], &[][..]));
    (sheet, types)
}

#[test]
#[ignore = "needs the corpus"]
fn the_scrappy_example() {
    let (sheet, types) = example("Scrappy");
    assert_eq!((sheet.rows.len(), types.flags().count(), sheet.warnings.len()), (4, 4, 0));
    assert_eq!(sheet.rows[3].payload, ["Test 2", "ERROR", "0.3"]);
}

#[test]
#[ignore = "needs the corpus"]
fn the_large_example() {
    let (sheet, types) = example("Large");
    assert_eq!((sheet.rows.len(), types.flags().count(), sheet.warnings.len()), (32, 29, 1));
    assert_eq!([5, 6, 11].map(|row| sheet.rows[row].priority), [6; 3]);
    assert_eq!(sheet.rows[31].rule.criteria().len(), 11);
}
