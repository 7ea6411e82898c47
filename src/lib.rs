//! A Game of Life laboratory.
