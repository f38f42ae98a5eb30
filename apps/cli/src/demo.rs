//! The data that is built into the binary.

use clap::ValueEnum;
use segue::Builder;

#[derive(Clone, Copy, ValueEnum)]
pub enum Demo {
    /// Used cars, in one table
    Vehicles,
    /// Countries, cities and borders, with approximate, model-written facts
    Geography,
    /// A fictional firm's clients, staff, projects and invoices
    Agency,
    /// A fictional firm's staff handbook, as documents
    Handbook,
    /// A fictional server's manual, as documents
    ServerManual,
}

macro_rules! tables {
    ($folder:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!("../demo/", $folder, $name, ".csv")))),+]
    };
}

macro_rules! documents {
    ($folder:literal: $($name:literal),+) => {
        &[$((concat!($name, ".md"), include_str!(concat!("../demo/", $folder, $name, ".md")))),+]
    };
}

impl Demo {
    pub fn add_to(self, builder: Builder) -> Builder {
        let files: &[(&str, &str)] = match self {
            Self::Vehicles => tables!("": "vehicles"),
            Self::Geography => {
                tables!("geography/": "countries", "cities", "borders", "near", "languages", "currencies")
            }
            Self::Agency => tables!("agency/": "clients", "staff", "projects", "invoices"),
            Self::Handbook => {
                documents!("handbook/": "time-off", "benefits-us", "benefits-canada", "expenses", "employment", "security", "faq")
            }
            Self::ServerManual => {
                documents!("server-manual/": "specifications", "power", "storage", "network", "firmware", "troubleshooting")
            }
        };
        let add = |builder: Builder, &(name, text): &(&str, &str)| {
            if name.ends_with(".md") { builder.document(name, text) } else { builder.csv(name, text) }
        };
        files.iter().fold(builder, add).examples(self.examples().iter().copied())
    }

    /// For tables, examples are drawn from the data.
    fn examples(self) -> &'static [&'static str] {
        match self {
            Self::Handbook => {
                &["Tell me about PTO", "Does it carry over?", "How long is probation?", "How do I apply?"]
            }
            Self::ServerManual => &[
                "Explain the power redundancy modes",
                "What about the second one?",
                "How do I check the RAID controller?",
                "What if it's blinking amber?",
            ],
            Self::Vehicles | Self::Geography | Self::Agency => &[],
        }
    }
}
