//! A name by which a player can tell their devices apart.

/// A `User-Agent` also names what its browser descends from, so the first match in each list wins.
const SYSTEMS: [(&str, &str); 7] = [
    ("iPhone", "iPhone"),
    ("iPad", "iPad"),
    ("Android", "Android"),
    ("Windows", "Windows"),
    ("Macintosh", "Mac"),
    ("CrOS", "Chromebook"),
    ("Linux", "Linux"),
];
const BROWSERS: [(&str, &str); 7] = [
    ("SamsungBrowser/", "Samsung Internet"),
    ("Whale/", "Whale"),
    ("Edg", "Edge"),
    ("OPR/", "Opera"),
    ("Firefox/", "Firefox"),
    ("Chrome/", "Chrome"),
    ("Safari/", "Safari"),
];

/// It is empty if neither the system nor the browser is known.
pub fn of(user_agent: &str) -> String {
    let find = |list: [(&str, &'static str); 7]| {
        list.into_iter().find(|(mark, _)| user_agent.contains(mark)).map(|(_, name)| name)
    };
    [SYSTEMS, BROWSERS].into_iter().filter_map(find).collect::<Vec<_>>().join(" · ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_most_specific_name_wins() {
        let cases = [
            ("(Linux; Android 14) Chrome/130.0 Mobile Safari/537.36", "Android · Chrome"),
            ("(Linux; Android 14) SamsungBrowser/27.0 Chrome/125.0", "Android · Samsung Internet"),
            ("(iPhone; CPU iPhone OS 17_5 like Mac OS X) Safari/604.1", "iPhone · Safari"),
            ("(Windows NT 10.0) Chrome/130.0 Safari/537.36 Edg/130.0", "Windows · Edge"),
            ("Firefox/133.0", "Firefox"),
            ("<b>mine</b>", ""),
        ];
        for (user_agent, name) in cases {
            assert_eq!(super::of(user_agent), name);
        }
    }
}
