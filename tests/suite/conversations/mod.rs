//! Model-written conversations. Each scenario is played twice: over mocked ports, and against the real binary.

/// Makes two tests of each list of `"utterance" => expected reply`, over the bicycles unless other data is named.
macro_rules! scenarios {
    ($($name:ident $turns:tt)+) => {
        scenarios! { [BIKES] $($name $turns)+ }
    };
    ([$data:ident] $($name:ident { $($said:literal => $expected:expr,)+ })+) => {$(
        mod $name {
            use $crate::conversations::reply::*;
            use $crate::conversations::{data, play};

            fn turns() -> Vec<(&'static str, Reply)> {
                vec![$(($said, $expected)),+]
            }

            #[tokio::test]
            async fn over_mocks() {
                play::over_mocks(data::$data, turns()).await;
            }

            #[test]
            fn against_the_binary() {
                play::against_the_binary(data::$data, turns());
            }
        }
    )+};
}

mod actions;
mod any_text;
mod comparatives;
mod corpus;
pub mod data;
mod demo;
mod exports;
mod going_further;
mod hops;
mod play;
mod references;
mod refinements;
mod relations;
mod repairs;
mod reply;
