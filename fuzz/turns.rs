//! Each line of the input is a turn: over one table or related ones, and as a follow-up in free text.

#![no_main]

use std::sync::LazyLock;

use segue::{ErrorCode, Message, Reference, Request, Segue, Settings};
use tokio::runtime::{Builder, Runtime};

const DATA: [&str; 3] = ["tests/data/cottages.csv", "apps/cli/demo/agency", "apps/cli/demo/geography"];

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Builder::new_current_thread().build().unwrap());
static SEGUES: LazyLock<[Segue; 3]> = LazyLock::new(|| {
    DATA.map(|path| {
        let settings = Settings::default().with_state_dir(std::env::temp_dir().join("segue-fuzz"));
        let builder = Segue::builder().settings(settings).data(format!("{}/../{path}", env!("CARGO_MANIFEST_DIR")));
        RUNTIME.block_on(builder.in_memory_sessions().build()).unwrap()
    })
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    RUNTIME.block_on(converse(&SEGUES[input.len() % DATA.len()], &text));
    RUNTIME.block_on(rewrite(&SEGUES[0], &text));
});

async fn converse(segue: &Segue, text: &str) {
    let conversation = segue.conversation();
    for said in text.lines() {
        match conversation.ask(Request::new(said).now("2026-03-11T10:00:00Z").explain(said.len() % 4 == 0)).await {
            Ok(reply) => check_spans(said, reply.resolution().references()),
            Err(error) => assert!(matches!(error.code(), ErrorCode::EmptyQuery | ErrorCode::QueryTooLong), "{error}"),
        }
    }
    let export = conversation.export().await.unwrap();
    conversation.restore(export.snapshot().clone()).await.unwrap();
    conversation.erase().await.unwrap();
}

async fn rewrite(segue: &Segue, text: &str) {
    let (earlier, said) = text.rsplit_once('\n').unwrap_or(("", text));
    let speakers = [|line: &str| Message::user(line), |line: &str| Message::assistant(line)].into_iter().cycle();
    if let Ok(resolution) = segue.rewrite(said, speakers.zip(earlier.lines()).map(|(says, line)| says(line))).await {
        check_spans(said, resolution.references());
    }
}

fn check_spans(said: &str, references: &[Reference]) {
    for reference in references {
        let spanned: String = said.chars().skip(reference.position()).take(reference.length()).collect();
        assert_eq!(spanned, reference.text());
    }
}
