//! Gathers a page's characters into lines, keeping the places and sizes that show paragraphs and headings.

use pdf_extract::{MediaBox, OutputDev, OutputError, Transform};

use crate::documents::blocks::one_line;

/// In font sizes: the gap that parts words, and the shift that is more than a superscript's.
const WORD_GAP: f64 = 0.12;
const LINE_SHIFT: f64 = 0.6;
/// Against the size of the body text.
const HEADING_SIZE: f64 = 1.12;
/// The share of a page, at its top and at its bottom, where running heads stand.
const MARGIN: f64 = 0.15;

const LIGATURES: [(char, &str); 5] = [('ﬀ', "ff"), ('ﬁ', "fi"), ('ﬂ', "fl"), ('ﬃ', "ffi"), ('ﬄ', "ffl")];

/// Measured in points, from the bottom left of the page.
pub struct Line {
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    /// That of most of its characters.
    pub size: f64,
    pub in_margin: bool,
}

impl Line {
    pub fn is_large(&self, body_size: f64) -> bool {
        self.size >= body_size * HEADING_SIZE && self.text.contains(char::is_alphabetic)
    }
}

#[derive(Default)]
pub struct Lines {
    lines: Vec<Line>,
    /// How far the size of the last line leads in a running vote among its characters.
    lead: usize,
    page_height: f64,
}

impl Lines {
    pub fn finish(mut self) -> Vec<Line> {
        for line in &mut self.lines {
            line.text =
                LIGATURES.iter().fold(one_line(&line.text), |text, (joined, apart)| text.replace(*joined, apart));
        }
        self.lines.retain(|line| !line.text.is_empty());
        self.lines
    }
}

type Outcome = Result<(), OutputError>;

impl OutputDev for Lines {
    fn output_character(&mut self, at: &Transform, width: f64, _: f64, font_size: f64, text: &str) -> Outcome {
        let size = (font_size * at.determinant().abs().sqrt()).abs();
        let (left, baseline) = (at.m31, at.m32);
        let right = left + width * font_size.abs() * at.m11.hypot(at.m12);
        // On a page that is turned on its side, lines run upwards or downwards.
        let (left, right, baseline) = if at.m12.abs() > at.m11.abs() {
            let turn = at.m12.signum();
            (baseline * turn, baseline * turn + right - left, -left * turn)
        } else {
            (left, right, baseline)
        };
        match self.lines.last_mut() {
            Some(line) if (baseline - line.baseline).abs() <= LINE_SHIFT * size.max(line.size) => {
                if left > line.right + WORD_GAP * size || right < line.left {
                    line.text.push(' ');
                }
                line.text.push_str(text);
                line.right = right;
                match self.lead {
                    0 => (line.size, line.baseline, self.lead) = (size, baseline, 1),
                    _ if (size - line.size).abs() < 0.1 => self.lead += 1,
                    _ => self.lead -= 1,
                }
            }
            _ => {
                let in_margin = !(MARGIN..1.0 - MARGIN).contains(&(at.m32 / self.page_height));
                self.lines.push(Line { text: text.to_owned(), left, right, baseline, size, in_margin });
                self.lead = 1;
            }
        }
        Ok(())
    }

    fn begin_page(&mut self, _: u32, page: &MediaBox, _: Option<(f64, f64, f64, f64)>) -> Outcome {
        self.page_height = page.ury - page.lly;
        Ok(())
    }

    fn end_page(&mut self) -> Outcome {
        Ok(())
    }

    fn begin_word(&mut self) -> Outcome {
        Ok(())
    }

    fn end_word(&mut self) -> Outcome {
        Ok(())
    }

    fn end_line(&mut self) -> Outcome {
        Ok(())
    }
}
