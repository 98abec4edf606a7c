//! Inserting into and removing from a long list at many places, which rise, in one pass.

/// Moves each later item once, however many are inserted.
pub fn insert_at<T: Clone>(list: &mut Vec<T>, places: &[usize], items: Vec<T>) {
    if let [place] = *places {
        list.splice(place..place, items);
        return;
    }
    let mut end = list.len();
    list.extend(items.iter().cloned());
    for (earlier, (&place, item)) in places.iter().zip(items).enumerate().rev() {
        let start = place - earlier;
        (start..end).rev().for_each(|old| list.swap(old, old + earlier + 1));
        list[place] = item;
        end = start;
    }
}

pub fn remove_at<T>(list: &mut Vec<T>, places: &[usize]) -> Vec<T> {
    let range = places[0]..=places[places.len() - 1];
    let (mut wanted, mut place) = (places.iter().peekable(), places[0]);
    let is_wanted = |_: &mut T| {
        place += 1;
        wanted.next_if_eq(&&(place - 1)).is_some()
    };
    list.extract_if(range, is_wanted).collect()
}
