//! The table of a match's results, in which equals share a place.

use chefdash_formats::room::Placing;

/// Numbers the places of a sorted list from 1. Neighbours with equal keys share a place, and the
/// places after them are skipped, as in 1, 2, 2, 4.
pub fn shared_places<K: PartialEq>(sorted_keys: impl Iterator<Item = K>) -> Vec<u32> {
    let mut places = Vec::new();
    let (mut place, mut previous) = (0, None);
    for (position, key) in (1..).zip(sorted_keys) {
        if previous.as_ref() != Some(&key) {
            place = position;
        }
        places.push(place);
        previous = Some(key);
    }
    places
}

/// Sorts the results by `key`, smallest first, and gives them their places.
pub fn rank_by<K: Ord>(results: &mut [Placing], key: impl Fn(&Placing) -> K) {
    results.sort_by_key(&key);
    let places = shared_places(results.iter().map(&key));
    for (placing, place) in results.iter_mut().zip(places) {
        placing.place = place;
    }
}

/// Moves the chefs who were knocked out or have left below the others, and closes any gaps in the
/// places.
pub fn renumber(results: &mut [Placing]) {
    rank_by(results, |placing| (placing.out, placing.place));
}

/// The earlier placings of the chefs who did not play `round`.
pub fn absent_from(round: &[Placing], mut earlier: Vec<Placing>) -> Vec<Placing> {
    earlier.retain(|old| round.iter().all(|new| new.chef.seat != old.chef.seat));
    earlier
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equals_share_a_place_and_the_next_places_are_skipped() {
        assert_eq!(shared_places("abbcdd".chars()), [1, 2, 2, 4, 5, 5]);
        assert_eq!(shared_places("aaa".chars()), [1, 1, 1]);
    }
}
