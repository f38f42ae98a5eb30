use std::fs;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use segue_adapters::documents::{self, Skipped};

/// Each passage as "title > headings: text".
fn passages(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    let passages = documents::parse(name, bytes.as_ref()).unwrap().passages;
    passages.into_iter().map(|p| format!("{}: {}", [vec![p.title], p.headings].concat().join(" > "), p.text)).collect()
}

fn texts(name: &str, text: &str) -> Vec<String> {
    documents::parse(name, text.as_bytes()).unwrap().passages.into_iter().map(|passage| passage.text).collect()
}

fn error(name: &str, bytes: impl AsRef<[u8]>) -> String {
    documents::parse(name, bytes.as_ref()).unwrap_err()
}

fn notes(skipped: &[Skipped]) -> Vec<String> {
    skipped.iter().map(|skipped| format!("{}: {}", skipped.name, skipped.cause)).collect()
}

/// Of ten words each.
fn sentences(count: usize) -> String {
    vec!["Dr. Oak waters the young trees, e.g. Elms, every day."; count].join(" ")
}

/// Pages whose font is `/F`. `/Loop` is a form that draws itself.
fn pdf(pages: &[&str], trailer: &str) -> Vec<u8> {
    let stream =
        |keys: &str, content: &str| format!("<<{keys}/Length {}>>\nstream\n{content}\nendstream", content.len());
    let kids: Vec<_> = (0..pages.len()).map(|page| format!("{} 0 R", 6 + 2 * page)).collect();
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!("<</Type/Pages/Kids[{}]/Count {}/MediaBox[0 0 600 800]>>", kids.join(" "), pages.len()),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>".to_owned(),
        stream("/Subtype/Form", "/Loop Do"),
        format!("<</Filter/Standard/V 1/R 2/P -4/O({0})/U({0})>>", "x".repeat(32)),
    ];
    for content in pages {
        let resources = "/Resources<</Font<</F 3 0 R>>/XObject<</Loop 4 0 R>>>>";
        objects.push(format!("<</Type/Page/Parent 2 0 R{resources}/Contents {} 0 R>>", objects.len() + 2));
        objects.push(stream("", content));
    }
    let (mut file, size) = ("%PDF-1.4\n".to_owned(), objects.len() + 1);
    let mut table = format!("xref\n0 {size}\n0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    format!("{file}{table}trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{}\n%%EOF", file.len()).into_bytes()
}

/// From each line's size, height and text.
fn page(lines: &[(u32, u32, &str)]) -> String {
    lines.iter().map(|(size, height, text)| format!("BT /F {size} Tf 50 {height} Td ({text}) Tj ET\n")).collect()
}

#[test]
fn markdown_keeps_its_structure_and_loses_its_markup() {
    let text = "# Trees\n\nSee *the* [guide](g.md)<br>![map](m.png)and\n`dig`.\n\nPlanting {#p}\n---\n\n\
        1. Dig\n   - deep\n1. Water\n\n### Cost\n\nTree|Price\n-|-\nOak|**3**\n\n~~~sh\nplant oak\n~~~\n";
    let expected = [
        "Trees: See the guide and dig.",
        "Trees > Planting: 1. Dig\n   - deep\n2. Water",
        "Trees > Planting > Cost: | Tree | Price |\n| --- | --- |\n| Oak | 3 |\n\n```sh\nplant oak\n```",
    ];
    for line_end in ["\n", "\r\n", "\r"] {
        assert_eq!(passages("a.MD", text.replace('\n', line_end)), expected);
    }
    let last = documents::parse("x/a.md", text.as_bytes()).unwrap().passages.pop().unwrap();
    assert_eq!((last.id.as_str(), last.document.as_str()), ("x/a.md#3", "x/a.md"));
}

#[test]
fn the_title_comes_from_front_matter_a_heading_or_the_name() {
    assert_eq!(passages("a.md", "---\ntitle: \"Oak: care\"\n---\n# Oak\nWater."), ["Oak: care: Water."]);
    assert_eq!(passages("a.md", "+++\ntitle = 'Oak'\n+++\n# Summer\nWater."), ["Oak > Summer: Water."]);
    assert_eq!(passages("x/oak_tree-care.md", "---\ntags: [a]\n---\nWater."), ["Oak tree care: Water."]);
    assert_eq!(passages("oaks/index.md", "---\n\nWater.\n\n---\nPrune."), ["Oaks: Water.\n\nPrune."]);
}

#[test]
fn a_question_becomes_a_heading_over_its_answer() {
    for (name, text) in [
        ("faq.md", "**When?**\n\nIn May.\n\n**Where**? Here."),
        ("faq.md", "**Q:** When?\n**A:** In May.\nQ: Where?\n\nA: Here."),
        ("faq.md", "<details>\n<summary>When?</summary>\n\nIn May.\n\n</details>\n\n**Where?**\nHere."),
        ("faq.txt", "Q: When?\nA: In May.\nQ: Where?\nA: Here."),
        ("faq.html", "<dl><dt>When?<dd>In May.</dl><details><summary><b>Where?</b></summary>Here.</details>"),
    ] {
        assert_eq!(passages(name, text), ["Faq > When?: In May.", "Faq > Where?: Here."], "{text}");
    }
    assert_eq!(
        passages("a.html", "<details><summary>Why?</summary>Rain.</details>Bye."),
        ["A > Why?: Rain.", "A: Bye."]
    );
}

#[test]
fn plain_text_is_unwrapped_under_its_headings() {
    let text = "Trees\n=====\n\nPlanted since\n2019. All grow.\n\nCARE\n\nDo this:\n1) Dig a\n   hole\n   * deep\n2) Water\n\n\
        1. Pruning\n\nRun::\n\n    cut -a\n\n1.1 Tools\nUse a saw.";
    let expected = [
        "Trees: Planted since 2019. All grow.",
        "Trees > CARE: Do this:\n\n1. Dig a hole\n   - deep\n2. Water",
        "Trees > CARE > 1. Pruning: Run:\n\n```\ncut -a\n```",
        "Trees > CARE > 1. Pruning > 1.1 Tools: Use a saw.",
    ];
    assert_eq!(passages("a.txt", text), expected);
    assert_eq!(passages("a.txt", "1. Dig\n\n2. Water\n\nDone."), ["A: 1. Dig\n2. Water\n\nDone."]);
    assert_eq!(passages("NOTES", b"Caf\xE9"), ["NOTES: Café"]);
}

#[test]
fn html_gives_its_main_content() {
    let text = "<title>Trees &amp; more</title><script src=x /><script>a<b</script><p>Banner<main><nav>Home</nav>\
        <h1>Trees</h1><p>One<p>Two<ol start=3><li>Dig<ul><li>deep</ul><li>Water</ol><h2>Cost</h2>\
        <table><tr><th>Tree<th>Price<tr><td rowspan=2>Oak<td>3<tr><td>4</table><pre>a\n <b>b</b></pre>\
        <dl><dt>Bark</dt> <dd>skin</dd></dl><footer>Legal</footer></main>";
    let expected = [
        "Trees & more: One\n\nTwo\n\n3. Dig\n   - deep\n4. Water",
        "Trees & more > Cost: | Tree | Price |\n| --- | --- |\n| Oak | 3 |\n| Oak | 4 |\n\n```\na\n b\n```\n\nBark: skin",
    ];
    assert_eq!(passages("a.html", text), expected);
    assert_eq!(passages("a.htm", "<table><tr><td><h1>Oak</h1>Tall<td>Old</table>"), ["Oak: Tall\n\nOld"]);
}

#[test]
fn paragraphs_are_packed_and_split_between_sentences() {
    assert_eq!(texts("a.md", &sentences(30)), vec![sentences(10); 3]);
    let two = format!("{0}\n\n{0}", sentences(6));
    assert_eq!(texts("a.md", &format!("{two}\n\n{two}")), [two.clone(), two]);
    assert_eq!(texts("a.md", &format!("{}\n\nThe end.", sentences(13))).len(), 1);
}

#[test]
fn lists_and_tables_stay_whole_and_introduced_until_they_are_very_long() {
    let list = |items| vec![format!("- {0}\n  - {0}", sentences(1)); items].join("\n");
    let introduced = format!("Do this:\n\n{}", list(20));
    assert_eq!(texts("a.md", &format!("{}\n\n{introduced}", sentences(9))), [sentences(9), introduced]);
    assert_eq!(texts("a.md", &list(24)), [list(12), list(12)]);
    let table = |rows| format!("| A | B |\n| --- | --- |{}", format!("\n| {0} | {0} |", sentences(1)).repeat(rows));
    assert_eq!(texts("a.md", &table(24)), [table(12), table(12)]);
}

#[test]
fn a_line_of_json_is_one_passage() {
    let good = format!("{{\"_id\":\"a\",\"title\":\"T\",\"text\":\"{}\"}}", sentences(90));
    let text = format!("{good}\n{{\"id\":7,\"text\":\"b\"}}\n\n{{\"text\":\"c\"}}\n{good}\n{}", "[]\n".repeat(12));
    let contents = documents::parse("c.jsonl", text.as_bytes()).unwrap();
    assert_eq!(contents.passages.iter().map(|passage| &passage.id).collect::<Vec<_>>(), ["a", "7", "c.jsonl#4"]);
    let notes = notes(&contents.skipped);
    assert_eq!(notes[0], "line 5 of c.jsonl: it repeats the id \"a\" of line 1");
    assert_eq!(notes[10..], ["3 more lines of c.jsonl: they cannot be used either"]);
    assert_eq!(error("c.ndjson", "{}"), "no line can be used (line 1: it has no \"text\")");
}

#[test]
fn a_pdf_is_unwrapped_across_pages_without_their_numbers() {
    let first = page(&[
        (20, 750, "Trees"),
        (14, 700, "Care"),
        (10, 680, "Water the sap-"),
        (10, 668, "lings daily and"),
        (10, 30, "1"),
    ]);
    let second = page(&[(10, 750, "prune them."), (10, 720, "Then rest."), (10, 30, "Page 2 of 2")]);
    let expected = ["Trees > Care: Water the saplings daily and prune them.\n\nThen rest."];
    assert_eq!(passages("a.pdf", pdf(&[&first, &second], "")), expected);
}

#[test]
fn a_pdf_loses_its_running_heads_and_contents_but_keeps_numbered_headings() {
    let pages = [(1, "Oak"), (2, "Elm"), (3, "Ash")].map(|(number, tree)| {
        let (heading, foot) = (format!("Step {number}"), format!("{tree} guide {number}"));
        page(&[(14, 750, &heading), (10, 650, "Water."), (10, 600, "Care . . . . . 7"), (10, 30, &foot)])
    });
    let expected = ["A > Step 1: Water.", "A > Step 2: Water.", "A > Step 3: Water."];
    assert_eq!(passages("a.pdf", pdf(&pages.each_ref().map(String::as_str), "")), expected);
}

#[test]
fn a_bad_pdf_says_what_is_wrong() {
    let good = page(&[(10, 700, "Water.")]);
    assert!(error("a.pdf", pdf(&[""], "")).contains("scan"));
    assert!(error("a.pdf", pdf(&[&good], "/Encrypt 5 0 R/ID[(a)(a)]")).contains("encrypted"));
    assert_eq!(error("a.pdf", "Water."), "it is not a PDF");
    for bad in ["BT /Missing 9 Tf (a) Tj ET", "/Loop Do"] {
        assert!(error("a.pdf", pdf(&[bad], "")).contains("damaged"));
        assert_eq!(documents::parse("a.pdf", &pdf(&[&good, bad], "")).unwrap().skipped[0].name, "page 2 of a.pdf");
    }
}

#[test]
fn what_is_empty_binary_or_too_large_is_refused() {
    for (name, text) in [("a.md", "---\ntitle: A\n---"), ("a.txt", " \n"), ("a.html", "<nav>a</nav>"), ("a.jsonl", "")]
    {
        assert_eq!(error(name, text), "it has no text");
    }
    assert_eq!(error("a.bin", [1; 40]), "it is a binary file, not text");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("big.pdf");
    fs::File::create(&path).unwrap().set_len(101 << 20).unwrap();
    assert!(documents::read(&documents::list(&path).unwrap().files[0]).unwrap_err().contains("larger than 100 MB"));
}

#[cfg(unix)]
#[test]
fn a_folder_lists_its_documents_and_names_those_it_cannot_read() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    for name in ["b.md", "z/a.TXT", ".git/a.md", "node_modules/a.md", "~$a.docx", "a.docx", "a.png", "NOTES"] {
        fs::create_dir_all(at(name).parent().unwrap()).unwrap();
        fs::write(at(name), "Water.").unwrap();
    }
    for (target, link) in [("", "z/loop"), ("z", "alias"), ("gone", "c.md")] {
        std::os::unix::fs::symlink(at(target), at(link)).unwrap();
    }
    let listing = documents::list(folder.path()).unwrap();
    assert_eq!(listing.files.iter().map(|file| &file.name).collect::<Vec<_>>(), ["b.md", "z/a.TXT"]);
    let expected =
        ["a.docx: .docx files cannot be read; save it as PDF, HTML, Markdown or text", "c.md: it is a broken link"];
    assert_eq!(notes(&listing.skipped), expected);
    assert_eq!(documents::read(&documents::list(&at("NOTES")).unwrap().files[0]).unwrap().passages[0].id, "NOTES#1");
    assert!(documents::list(&at("gone")).unwrap_err().ends_with("gone: there is no such file or folder"));
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    for opening in ["> ", "- ", "[", "*a ", "<ul><li>a", "<table><td>", "<details><summary>a", "{\"text\":"] {
        for name in ["a.md", "a.html", "a.txt", "a.jsonl"] {
            let _ = documents::parse(name, (opening.repeat(10_000) + "a").as_bytes());
        }
    }
    let _ = documents::parse("a.pdf", &pdf(&[&"[".repeat(10_000)], ""));
    let _ = documents::parse("a.pdf", &pdf(&[""], &format!("/A {}", "[".repeat(10_000))));
}

const MARKS: &str = "\n|\n\n|\r| |    |\t|# |- |1. |0) |> |**|?|Q: |A: |Q.|---|===|+++|title:|```|::|.. |[|](a)|![|[^a]|\
    [^a]: |[ ] |~~|é|。|\u{AD}|OAK|Oak. |<b>|</b>|<ul>|</ul>|<li>|<table>|</table>|<tr>|<td rowspan=3>|<td colspan=2>|\
    <h1>|</h1>|<dt>|<dd>|<pre>|<details>|</details>|<summary>|<br>|<|>|\"";

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_text_panics_or_gives_a_blank_passage(
        marks in prop::collection::vec(prop::sample::select(MARKS.split('|').chain(["|", "|-|-|"]).collect::<Vec<_>>()), 0..50),
    ) {
        for name in ["a.md", "a.html", "a.txt", "a.jsonl"] {
            let passages = documents::parse(name, marks.concat().as_bytes()).unwrap_or_default().passages;
            prop_assert!(passages.iter().all(|passage| !passage.text.trim().is_empty()));
        }
    }

    #[test]
    fn no_damage_to_a_pdf_panics(damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4)) {
        let mut bytes = pdf(&[&page(&[(20, 750, "Trees"), (10, 700, "Water them.")])], "");
        for (at, byte) in damage {
            *at.get_mut(&mut bytes) = byte;
        }
        let _ = documents::parse("a.pdf", &bytes);
    }
}

#[test]
fn an_array_of_passages_is_read_under_either_name() {
    let array = "[\n {\"id\": 1, \"title\": \"Oaks\",\n  \"text\": \"They are tall.\"},\n {\"_id\": \"b\"}\n]";
    for name in ["guide.json", "guide.jsonl"] {
        assert_eq!(passages(name, array), ["Oaks: They are tall."]);
        let skipped = documents::parse(name, array.as_bytes()).unwrap().skipped;
        assert_eq!(notes(&skipped), [format!("item 2 of {name}: it has no \"text\"")]);
    }
    assert_eq!(texts("guide.json", "{\"text\": \"Oak\"}\n{\"text\": \"Elm\"}"), ["Oak", "Elm"]);
    for other in ["{\n\"port\": 80\n}", "[1, 2]", "[\n{\"text\": \"Oak\"},\n]", "Oaks are tall."] {
        assert!(error("guide.json", other).starts_with("it is not an array of {_id, title, text} objects"), "{other}");
    }
}
