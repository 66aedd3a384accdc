//! State-space search for sliding tiles, Sudoku, mazes and match boards, and for any problem of
//! your own: see [`search`].

pub mod direction;
pub mod scene;
pub mod search;
