//! Which page of a list to show.

use super::input::whole_number;

#[derive(Clone, Copy, Debug)]
pub struct Pages {
    pub current: i64,
    pub last: i64,
    pub size: i64,
}

impl Pages {
    /// The real page nearest to the one asked for.
    pub fn new(asked: &str, items: i64, size: i64) -> Self {
        Self::nearest(whole_number(asked).unwrap_or(1), items, size)
    }

    pub fn nearest(page: i64, items: i64, size: i64) -> Self {
        let last = ((items + size - 1) / size).max(1);
        Self { current: page.clamp(1, last), last, size }
    }

    pub fn offset(&self) -> i64 {
        (self.current - 1) * self.size
    }
}

/// A list reads one row more than its page holds. This drops that row, and says if it was there.
pub fn cut_to_page<T>(rows: &mut Vec<T>, page_size: i64) -> bool {
    let has_more = rows.len() > page_size as usize;
    rows.truncate(page_size as usize);
    has_more
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_request_lands_on_a_real_page() {
        let cases = [("2", 2), (" ２ ", 2), ("", 1), ("x", 1), ("0", 1), ("-4", 1), ("4", 3)];
        for (asked, page) in cases {
            assert_eq!(Pages::new(asked, 9, 4).current, page, "{asked:?}");
        }
        assert_eq!(Pages::new(&"9".repeat(40), 9, 4).current, 3);
        assert_eq!(Pages::new("5", 0, 4).current, 1);
    }
}
