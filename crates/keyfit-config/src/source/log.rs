//! What terminals and CI systems put around a line.

const ESCAPE: char = '\u{1b}';

/// The lines of a text with their offsets. Each keeps its line break.
pub(crate) fn lines(text: &str, start: usize) -> impl Iterator<Item = (usize, &str)> {
    text.get(start..).unwrap_or_default().split_inclusive('\n').scan(start, |next, line| {
        *next += line.len();
        Some((*next - line.len(), line))
    })
}

/// The end of a line that follows its timestamp and its first colour codes.
pub(crate) fn after_stamp(line: &str) -> &str {
    let line = after_colours(line);
    let (word, rest) =
        line.split_at_checked(line.bytes().take(40).position(|byte| byte == b' ').unwrap_or(0)).unwrap_or_default();
    let is_time =
        word.matches(':').count() >= 2 && word.bytes().all(|byte| byte.is_ascii_digit() || b"-:.+TZ[]".contains(&byte));
    if is_time { after_colours(rest.get(1..).unwrap_or_default()) } else { line }
}

/// The text after the blanks and colour codes at its start.
pub(crate) fn after_padding(mut text: &str) -> &str {
    loop {
        let rest = after_colours(text.trim_start_matches([' ', '\t']));
        if rest.len() == text.len() {
            return rest;
        }
        text = rest;
    }
}

/// The text after the colour codes at its start. Copying often loses the escape character, so that may be missing.
pub(crate) fn after_colours(mut text: &str) -> &str {
    loop {
        let code = text.strip_prefix(ESCAPE).unwrap_or(text).strip_prefix('[').unwrap_or_default();
        let end = code.trim_start_matches(|character: char| character.is_ascii_digit() || character == ';');
        match end.strip_prefix('m') {
            Some(rest) if end.len() < code.len() || text.starts_with(ESCAPE) => text = rest,
            _ => return text,
        }
    }
}

/// The text with no colour code anywhere in it.
pub(crate) fn without_colours(mut text: &str) -> String {
    let mut plain = String::new();
    loop {
        let mut characters = after_colours(text).chars();
        let Some(character) = characters.next() else { return plain };
        plain.push(character);
        text = characters.as_str();
    }
}

/// The text after a shell's prompt, such as `$`, `me@host:~$` or `PS C:\>`, and whether that is PowerShell's.
pub(crate) fn after_prompt(line: &str) -> (&str, bool) {
    const LONGEST_PROMPT: usize = 160;
    let is_powershell = line.starts_with("PS ") || line.starts_with("PS>");
    let is_windows = is_powershell || line.get(1..3) == Some(":\\");
    for (at, character) in line.char_indices().take(LONGEST_PROMPT) {
        let before = line.get(..at).unwrap_or_default();
        let rest = line.get(at + character.len_utf8()..).unwrap_or_default();
        let is_end = match character {
            '"' | '\'' | '=' | '\n' => break,
            '>' if is_windows => true,
            '$' | '%' | '#' | '>' | '+' | '❯' | '➜' | '»' if rest.starts_with(' ') => {
                let names_a_place = before.contains(['@', '~']) && !before.contains(" -");
                if matches!(before, "" | ">" | "+") { character != '#' } else { names_a_place }
            }
            _ => false,
        };
        if is_end {
            return (rest.trim_start_matches(' '), is_powershell);
        }
    }
    (line, false)
}
