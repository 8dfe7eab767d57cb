//! Refuses, at compile time, the two constructs that `hdl_gen` mistranslates without a trace in
//! its syntax tree.
//!
//! An inclusive range would lose its last turn:
//!
//! ```compile_fail,E0080
//! const _: () = verite::rtl::hdl::vet("for i in 0..=7 { }");
//! ```
//!
//! A match guard would be dropped:
//!
//! ```compile_fail,E0080
//! const _: () = verite::rtl::hdl::vet("match state { State::Idle if start => {} }");
//! ```

use rust_hdl::core::prelude::{Logic, Verilog};

/// A block whose `impl Logic` has `#[apply(logic)]` on it.
#[diagnostic::on_unimplemented(message = "`impl Logic for {Self}` needs `#[apply(logic)]`")]
pub trait Vetted: Logic {
    /// The syntax tree of `update`.
    fn vetted_hdl(&self) -> Verilog {
        self.hdl()
    }
}

/// Panics if `source` has an inclusive range or a match guard.
pub const fn vet(source: &str) {
    let mut rest = source.as_bytes();
    let mut in_condition = false;
    while let [_, tail @ ..] = rest {
        match rest {
            [b'.', b'.', b'=', ..] => panic!("an inclusive range does not translate: use `a..b`"),
            [b'=', b'>', ..] if in_condition => panic!("a match guard does not translate"),
            [b' ' | b'\n', b'i', b'f', b' ' | b'\n', ..] => in_condition = true,
            [b'{' | b'"', ..] => in_condition = false,
            _ => {}
        }
        rest = tail;
    }
}

/// Goes on a block's `impl Logic`, and vets its source.
#[doc(hidden)]
#[macro_export]
macro_rules! verite_logic {
    (impl $(<$generic:ident: $bound:ident>)? Logic for $block:ty { $($items:tt)* }) => {
        impl $(<$generic: $bound>)? Logic for $block { $($items)* }

        impl $(<$generic: $bound>)? Vetted for $block {}

        const _: () = vet(stringify!($($items)*));
    };
}
