//! Cuts a document at its headings, and gives each passage its place.

use std::mem;
use std::path::Path;

use segue_core::search::Passage;

use super::blocks::{Block, Body, Document, MAX_HEADING_BYTES, one_line};
use super::packing::pack;

pub fn cut(name: &str, document: Document) -> Vec<Passage> {
    let Document { title, mut blocks } = document;
    let declared = title.map(|title| one_line(&title)).filter(|title| (1..=MAX_HEADING_BYTES).contains(&title.len()));
    let title = declared.or_else(|| blocks.iter().find_map(top_heading).cloned()).unwrap_or_else(|| readable(name));
    // A page's title is often its heading with the name of the site added.
    if blocks.first().and_then(top_heading).is_some_and(|text| title.to_lowercase().contains(&text.to_lowercase())) {
        blocks.remove(0);
    }
    let mut outline = Outline::default();
    for block in blocks {
        match block {
            Block::Heading { level, text } => {
                outline.close(level);
                if level > 1 || text != title {
                    outline.open.push(Heading { level, text, has_passage: false });
                }
            }
            Block::SectionEnd { level } => outline.close(level),
            Block::Body(body) => outline.bodies.push(body),
        }
    }
    outline.close(0);
    let passage = |(number, (headings, text)): (usize, _)| Passage {
        id: format!("{name}#{number}"),
        document: name.to_owned(),
        title: title.clone(),
        headings,
        text,
    };
    (1..).zip(outline.passages).map(passage).collect()
}

#[derive(Default)]
struct Outline {
    open: Vec<Heading>,
    bodies: Vec<Body>,
    /// The headings and the text of each.
    passages: Vec<(Vec<String>, String)>,
}

struct Heading {
    level: usize,
    text: String,
    has_passage: bool,
}

impl Outline {
    fn close(&mut self, level: usize) {
        pack(mem::take(&mut self.bodies)).into_iter().for_each(|text| self.add(text));
        while let Some(heading) = self.open.pop_if(|heading| heading.level >= level) {
            // With nothing under it, a heading is a notice, whose words would otherwise be lost.
            if !heading.has_passage {
                self.add(heading.text);
            }
        }
    }

    fn add(&mut self, text: String) {
        self.open.iter_mut().for_each(|heading| heading.has_passage = true);
        self.passages.push((self.open.iter().map(|heading| heading.text.clone()).collect(), text));
    }
}

fn top_heading(block: &Block) -> Option<&String> {
    match block {
        Block::Heading { level: 1, text } => Some(text),
        _ => None,
    }
}

/// "sick-leave.md" and "sick_leave/index.html" both give "Sick leave".
fn readable(name: &str) -> String {
    let path = Path::new(name);
    let stem = path.file_stem().unwrap_or_default();
    let stands_for_folder = stem.eq_ignore_ascii_case("index") || stem.eq_ignore_ascii_case("readme");
    let stem = path.parent().and_then(Path::file_name).filter(|_| stands_for_folder).unwrap_or(stem);
    let words = one_line(&stem.to_string_lossy().replace(['-', '_'], " "));
    let mut letters = words.chars();
    letters.next().map_or_else(|| name.to_owned(), |first| first.to_uppercase().chain(letters).collect())
}
