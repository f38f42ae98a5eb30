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
}

macro_rules! tables {
    ($folder:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!("../demo/", $folder, $name, ".csv")))),+]
    };
}

impl Demo {
    pub fn add_to(self, builder: Builder) -> Builder {
        let tables: &[(&str, &str)] = match self {
            Self::Vehicles => tables!("": "vehicles"),
            Self::Geography => {
                tables!("geography/": "countries", "cities", "borders", "near", "languages", "currencies")
            }
            Self::Agency => tables!("agency/": "clients", "staff", "projects", "invoices"),
        };
        tables.iter().fold(builder, |builder, (name, csv)| builder.csv(*name, *csv))
    }
}
