//! Text to spanned trees, past damage.
