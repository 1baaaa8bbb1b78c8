//! Operations on many texts, which `_batch.py` wraps. They run without the global interpreter lock.

// A module imports only from the groups above its own.
mod arrow;

mod output;
mod rows;

mod functions;

pub use arrow::ArrowArray;
pub use functions::{normalize_rows, parse_rows, validate_rows};
