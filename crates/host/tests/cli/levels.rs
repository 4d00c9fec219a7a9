use crate::{chefdash, fixture};

#[test]
fn the_json_agrees_with_the_conformance_file() {
    let listed = chefdash(&["levels", "--json"]).json();
    assert_eq!(listed.as_array(), Some(&fixture("campaign.json")));
}

#[test]
fn the_table_has_a_row_for_each_level() {
    let table = chefdash(&["levels"]).output();
    let rows: Vec<String> = table
        .lines()
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(rows.len(), 21);
    assert_eq!(rows[0], "Level Name Ingredients Target Time");
    assert_eq!(rows[1], "1 Burger Station 3 3 40 s");
    assert_eq!(rows[20], "20 Kitchen Arcade Expo 20 8 14 30 s");
}
