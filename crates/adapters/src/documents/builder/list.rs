//! Writes a list and those nested in it.

/// Deeper items are not indented further, or the text would grow with the square of the depth.
const MAX_INDENT: usize = 24;

#[derive(Default)]
pub struct List {
    items: Vec<String>,
    levels: Vec<Level>,
}

struct Level {
    next_number: Option<u64>,
    marker_indent: usize,
    text_indent: usize,
    /// Held back until the item has some text.
    marker: Option<String>,
}

impl List {
    pub fn is_open(&self) -> bool {
        !self.levels.is_empty()
    }

    pub fn open(&mut self, next_number: Option<u64>) {
        let indent = self.levels.last().filter(|_| !self.items.is_empty()).map_or(0, |outer| outer.text_indent);
        let indent = indent.min(MAX_INDENT);
        self.levels.push(Level { next_number, marker_indent: indent, text_indent: indent, marker: None });
    }

    pub fn close(&mut self) {
        self.levels.pop();
    }

    pub fn open_item(&mut self, number: Option<u64>) {
        let Some(level) = self.levels.last_mut() else { return };
        let number = number.or(level.next_number);
        let marker = number.map_or("- ".into(), |number| format!("{number}. "));
        level.next_number = number.map(|number| number.saturating_add(1));
        level.text_indent = level.marker_indent + marker.len();
        level.marker = Some(marker);
    }

    pub fn write(&mut self, text: &str) {
        let Some(level) = self.levels.last_mut() else { return };
        for line in text.lines() {
            let (indent, marker) = match level.marker.take() {
                Some(marker) => (level.marker_indent, marker),
                None => (if line.is_empty() { 0 } else { level.text_indent }, String::new()),
            };
            let starts_item = indent == 0 && !marker.is_empty();
            let line = format!("{:indent$}{marker}{line}", "");
            match self.items.last_mut() {
                Some(item) if !starts_item => item.extend(["\n", &line]),
                _ => self.items.push(line),
            }
        }
    }

    pub fn finish(self) -> Vec<String> {
        self.items
    }
}
