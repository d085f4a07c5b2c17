//! The quotes that people put around a string, whether or not its language has them.

pub(crate) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '“' | '”' | '‘' | '’')
}

/// Whether `character` ends a string that `opener` began. An editor may have curled only one of the two.
pub(crate) fn closes(opener: char, character: char) -> bool {
    match opener {
        '“' | '”' => matches!(character, '“' | '”' | '"'),
        '‘' | '’' => matches!(character, '‘' | '’' | '\''),
        _ => character == opener,
    }
}
