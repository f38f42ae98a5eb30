//! `segue chat` on pipes.

use std::fs::{self, File};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const CHAIRS: &str = "name,colour,price\nAlder,red,120\nBirch,red,80\nCedar,blue,60\n";

struct Chat(TempDir);

impl Chat {
    fn over(csv: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("chairs.csv"), csv).unwrap();
        Self(folder)
    }

    fn command(&self, flags: &[&str], input: impl AsRef<[u8]>) -> Command {
        let lines = self.0.path().join("lines");
        fs::write(&lines, input).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_segue"));
        command.current_dir(self.0.path()).args(["chat", "--data", "chairs.csv", "--state-dir", "state"]).args(flags);
        command.env("SEGUE_EMBEDDING_MODEL", "off").stdin(File::open(lines).unwrap());
        command
    }

    fn run(&self, flags: &[&str], input: impl AsRef<[u8]>) -> Output {
        self.command(flags, input).output().unwrap()
    }
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

fn replies(output: &Output) -> Vec<Value> {
    text(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn records_are_a_numbered_table_and_one_is_a_card() {
    let output = Chat::over(CHAIRS).run(&[], "red chairs\nthe second one\n");
    let stdout = text(&output.stdout);
    assert!(stdout.contains("#  Chair  Colour  Price\n1  Alder  red       120\n2  Birch  red        80\n"), "{stdout}");
    assert!(stdout.contains("Birch\nColour  red\nPrice   80\n"), "{stdout}");
    assert!(output.status.success());
}

#[test]
fn a_filtered_field_is_kept_when_others_do_not_fit() {
    let headers: String = (0..40).map(|number| format!("remark {number},")).collect();
    let blurb = "well made,".repeat(40);
    let csv = format!("name,{headers}price\nAlder,{blurb}120\nBirch,{blurb}80\nCedar,{blurb}60\n");
    let output = Chat::over(&csv).run(&[], "chairs with price under 100\n");
    let headings = text(&output.stdout).lines().find(|line| line.starts_with('#')).unwrap();
    assert!(headings.ends_with("Price") && !headings.contains("39"), "{headings}");
}

#[test]
fn a_blob_is_left_out_of_tables_and_cards() {
    let blob = "C0FFEE".repeat(40);
    let chat = Chat::over(&format!("name,price,photo\nAlder,120,0x1{blob}\nBirch,80,0x2{blob}\n"));
    let output = chat.run(&[], "chairs\nthe second one\n");
    let stdout = text(&output.stdout);
    assert!(stdout.contains("#  Chair  Price\n") && stdout.contains("Price  80\n"), "{stdout}");
    assert!(!stdout.contains("C0FFEE"), "{stdout}");
}

#[test]
fn grouped_figures_keep_their_unit() {
    let chat = Chat::over("name,colour,price\nAlder,red,£1200\nBirch,red,£1800\nCedar,blue,£60\n");
    let output = chat.run(&[], "average price by colour\n");
    let stdout = text(&output.stdout);
    assert!(stdout.lines().any(|line| line.starts_with("red") && line.ends_with("£1,500")), "{stdout}");
}

#[test]
fn the_id_shown_on_exit_resumes_the_session() {
    let chat = Chat::over(CHAIRS);
    let first = chat.run(&[], "red chairs\n/quit\nblue chairs\n");
    let id = text(&first.stderr).split_whitespace().last().unwrap();
    let replies = replies(&chat.run(&["--json", "--session", id], "the second one\n"));
    assert_eq!(replies[0]["session_id"], id);
    assert_eq!(replies[0]["result"]["items"][0]["label"], "Birch");
}

#[test]
fn bad_lines_are_reported_and_the_rest_are_answered() {
    let input = [b"chairs\n\xFF\n\n".as_slice(), &[b'x'; 2001], b"\n/halp\n/help\nchairs"].concat();
    let output = Chat::over(CHAIRS).run(&["--json"], input);
    let stderr = text(&output.stderr);
    assert_eq!(replies(&output).len(), 2);
    for report in ["line 2: the line is not UTF-8", "line 4: ", "line 5: the commands", "3 of 5 lines"] {
        assert!(stderr.contains(report), "{stderr}");
    }
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn escapes_in_data_never_reach_the_output() {
    let chat = Chat::over("name,col\x1B[2Jour\nAl\x1B]0;x\x07der,r\u{9B}5med\nBirch,\"bl\rue\"\n");
    for flags in [&[][..], &["--json"]] {
        let output = chat.run(flags, "/help\nchairs\nthe first one\n");
        let all = [text(&output.stdout), text(&output.stderr)].concat();
        assert!(all.contains("Birch") && !all.contains(|c: char| c.is_control() && c != '\n'), "{all:?}");
    }
}

#[test]
fn a_closed_output_ends_the_chat_quietly() {
    let chat = Chat::over(CHAIRS);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = chat.command(&[], "chairs\n".repeat(500)).stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
}
