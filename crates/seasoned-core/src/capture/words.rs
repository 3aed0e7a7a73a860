//! Lists of words, which the tables write with spaces between them.

/// Programs that run code from their command line, and the flags that give it.
pub(crate) const INTERPRETERS: &str = "python node ruby perl php";

/// Whether `word` is one of the words of `list`.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    // This is the hottest function of capture, and splitting the list is several times slower.
    let (word, list) = (word.as_bytes(), list.as_bytes());
    let Some(&first) = word.first() else { return false };
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|byte| *byte == b' ');
    memchr::memchr_iter(first, list).any(|at| {
        is_edge(list[..at].last())
            && is_edge(list.get(at + word.len()))
            && list[at..].starts_with(word)
            && !word.contains(&b' ')
    })
}
