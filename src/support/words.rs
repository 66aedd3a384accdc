//! The words of an answer, and quoting users' words in messages.

/// The words of a list, with or without commas and JSON's punctuation.
pub(crate) fn listed_words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || ",;[]()\"'>".contains(c);
    let words = text.split(is_gap).map(|word| word.trim_end_matches(['-', '=']));
    words.filter(|word| !word.is_empty())
}

/// The length or cost that an answer states, and its moves. It stands before them, as in `2 DR`, or
/// on a line of a report, as in `path_to_goal: ['Down', 'Right']` above `cost_of_path: 2`.
pub(crate) fn stated_figure(answer: &str) -> (Option<f64>, &str) {
    let figure =
        |word: &str| word.trim().parse().ok().filter(|_| word.trim().starts_with(char::is_numeric));
    if let Some((_, report)) = answer.split_once(':') {
        let is_length =
            |name: &str| ["cost", "length"].iter().any(|word| name.to_lowercase().contains(word));
        let mut fields = report.lines().filter_map(|line| line.split_once(':'));
        let stated = fields.find(|(name, _)| is_length(name)).and_then(|(_, value)| figure(value));
        return (stated, report.lines().next().unwrap_or(""));
    }
    let (first, moves) = answer.split_once([' ', '\t', ',', ';']).unwrap_or((answer, ""));
    figure(first).map_or((None, answer), |figure| (Some(figure), moves))
}

/// As much of a word as a message should quote.
pub(crate) fn excerpt(word: &str) -> String {
    word.chars().take(20).collect()
}
