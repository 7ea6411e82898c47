//! HashLife.
