//! Model-written conversations. Each scenario is played twice: over mocked ports, and against the real binary.

/// Makes two tests of each list of `"utterance" => expected reply`, over the bicycles.
macro_rules! scenarios {
    ($($name:ident { $($said:literal => $expected:expr,)+ })+) => {$(
        mod $name {
            use $crate::conversations::play;
            use $crate::conversations::reply::*;

            fn turns() -> Vec<(&'static str, Reply)> {
                vec![$(($said, $expected)),+]
            }

            #[tokio::test]
            async fn over_mocks() {
                play::over_mocks(turns()).await;
            }

            #[test]
            fn against_the_binary() {
                play::against_the_binary(turns());
            }
        }
    )+};
}

mod any_text;
mod comparatives;
mod demo;
mod play;
mod references;
mod refinements;
mod repairs;
mod reply;
