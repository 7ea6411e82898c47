//! What a pattern becomes.
