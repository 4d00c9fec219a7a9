//! What a player has earned and made, in a form in which a loss is a missing entry.

use super::device::Device;
use chefdash_app::store::Save;
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Thing {
    /// At least this many orders have been served and paid for.
    Orders(u32),
    /// At least this many upgrades have been bought.
    Upgrades(u32),
    /// The pack with this id has a level with stars.
    Stars(String),
    Pack(String),
    /// A draft has this text.
    Draft(String),
    /// The Food Truck run with this seed can be continued.
    Run(u32),
}

pub type Holdings = BTreeSet<Thing>;

pub fn in_save(save: &Save) -> Holdings {
    let (progress, library) = (save.progress(), save.works.library());
    let mut things = Holdings::new();
    things.extend((1..=progress.totals.orders).map(Thing::Orders));
    things.extend((1..=progress.stock.iter().sum()).map(Thing::Upgrades));
    for record in progress.records.iter().filter(|record| record.stars > 0) {
        things.insert(Thing::Stars(record.pack.clone()));
    }
    for pack in library.packs {
        things.insert(Thing::Pack(pack.id));
    }
    for draft in library.drafts {
        things.insert(Thing::Draft(draft.json.to_string()));
    }
    let parked = save.parked().and_then(|parked| parked.round());
    for round in [save.current_round.round(), parked].into_iter().flatten() {
        if round.run().is_some() {
            things.insert(Thing::Run(round.options().seed));
        }
    }
    things
}

/// What the devices hold, together with what restoring any of their earlier saves would return.
pub fn within_reach(devices: &[Device]) -> Holdings {
    let (mut things, mut all_progress) = (Holdings::new(), Save::default());
    for device in devices {
        let save = device.save();
        let mut versions = vec![save.clone()];
        for earlier in save.earlier() {
            let mut restored = save.clone();
            restored.replace(&earlier, device.moment());
            versions.push(restored);
        }
        for version in versions {
            things.extend(in_save(&version));
            std::rc::Rc::make_mut(&mut all_progress.career).merge(&version.career);
        }
    }
    // Orders and upgrades add up over the saves.
    things.extend(in_save(&all_progress));
    things
}
