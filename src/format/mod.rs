//! Pattern files.
