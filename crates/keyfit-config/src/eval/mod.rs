//! Values, and the expressions that make them.
