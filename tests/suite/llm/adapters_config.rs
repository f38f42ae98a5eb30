//! The settings. Nothing here is contacted.

use segue_llm::Config;

use super::adapters::{KEY, config};

#[test]
fn nothing_is_on_by_default() {
    assert!(Config::default().llm().unwrap().is_none());
    assert!(Config::default().embedder().unwrap().is_none());
}

#[test]
fn what_is_missing_or_wrong_is_named_without_the_secret() {
    let model = ("llm_model", "m");
    for (settings, fault) in [
        ([("llm_key", KEY)].as_slice(), "llm_key is set, but llm_model is not"),
        (&[model], "llm_key is not set"),
        (&[model, ("llm_url", "hush:11434")], "llm_url must be a URL"),
        (&[model, ("llm_url", "https://me:hush@llm.invalid")], "llm_url must not hold"),
        (&[model, ("llm_url", "http://llm.invalid"), ("llm_key", KEY)], "llm_url must use https"),
        (&[model, ("llm_key", "hush\nhush")], "llm_key must be printable"),
        (&[model, ("llm_key", "hush…")], "llm_key must be printable"),
        (&[("embedding_url", "https://llm.invalid/hush")], "embedding_url is set, but embedding_name is not"),
        (&[model, ("llm_key", KEY), ("embedding_name", "e")], "embedding_key is not set"),
    ] {
        let config = config(settings);
        let error = config.llm().err().or(config.embedder().err()).unwrap();
        assert!(error.starts_with(fault), "{error}");
        assert!(!format!("{error} {config:?}").contains("hush"), "{error} {config:?}");
    }
}

#[test]
fn a_bad_value_is_refused() {
    for (name, text) in [
        ("llm_provider", "gemini"),
        ("llm_deadline", "0"),
        ("llm_deadline", "1h"),
        ("llm_temperature", "NaN"),
        ("llm_temperature", "2.1"),
        ("llm_max_tokens", "0"),
        ("llm_max_tokens_field", "tokens"),
    ] {
        assert!(Config::names().any(|known| known == name));
        assert!(Config::default().set(name, text).unwrap_err().starts_with(&format!("{name} must be")));
    }
}
