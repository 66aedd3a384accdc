//! The words of an answer, and quoting users' words in messages.

/// The words of a list, with or without commas and JSON's punctuation.
pub(crate) fn listed_words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '[' | ']' | '"' | '\'');
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// As much of a word as a message should quote.
pub(crate) fn excerpt(word: &str) -> String {
    word.chars().take(20).collect()
}
