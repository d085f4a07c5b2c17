//! Small pieces of English that several stages need.

/// "a", "a and b", "a, b and c".
pub(crate) fn list(items: &[&str]) -> String {
    match items {
        [] => String::new(),
        [only] => (*only).into(),
        [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
    }
}

/// "1 key", "10,000 keys".
pub(crate) fn count(number: usize, noun: &str) -> String {
    let digits = match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", number / 1000, number % 1000),
    };
    format!("{digits} {noun}{}", if number == 1 { "" } else { "s" })
}
