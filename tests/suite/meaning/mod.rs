//! Unknown words matched by meaning: over a mocked model, a stand-in for the hub, and the real model.

mod download;
mod real_model;
mod turns;

const ISLANDS: &str = "\
name,rainfall,humidity,currency
Avra,900,61,crown
Belk,400,80,shell
Corrin,1500,55,crown
";
