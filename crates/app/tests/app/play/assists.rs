use crate::browser::Browser;
use crate::page::Page;
use chefdash_app::store::Command;
use chefdash_rules::modes::campaign;
use chefdash_rules::round::assists::Assists;

#[test]
fn with_no_clock_the_round_waits_and_ends_at_its_target_with_three_stars() {
    let mut page = Page::past_level_1(&Browser::default());
    page.set_assists(Assists {
        clock_pct: Assists::NO_CLOCK,
        ..Assists::default()
    });
    page.start(campaign::stage(2));
    page.wait(50_000);
    page.cook_until(|_| false);
    assert_eq!(page.results().score().orders(), 4);
    assert_eq!(page.progress().stars(campaign::ID, 2), 3);
}

#[test]
fn a_still_grid_and_a_kept_stack_hold_through_a_mistake_whatever_another_tab_changes() {
    let browser = Browser::default();
    let mut page = Page::past_level_1(&browser);
    page.set_assists(Assists {
        still_grid: true,
        keep_stack: true,
        ..Assists::default()
    });
    page.start(campaign::stage(2));
    Page::open(&browser).set_assists(Assists::default());
    page.command(Command::Reread);
    assert_eq!(page.app.saved().settings.assists, Assists::default());

    let grid = page.round().grid().to_vec();
    page.tap_next_layer();
    page.make_mistake();
    assert_eq!(
        (page.round().grid(), page.round().stack().len()),
        (&*grid, 1)
    );
    page.serve(1);
    assert_eq!(page.round().score().orders(), 1);
}
