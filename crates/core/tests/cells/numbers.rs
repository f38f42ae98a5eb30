use super::{check, check_untouched, shown, table};

#[test]
fn grouping_and_decimal_marks() {
    check(&[
        ("x: 1,234.5 ¦ 12 ¦ .5", "number: 1234.5 ¦ 12 ¦ 0.5"),
        ("x: 1.234,5 ¦ 12,25 ¦ 1.000", "number: 1234.5 ¦ 12.25 ¦ 1000"),
        ("x: 1 234,5 ¦ 1\u{202f}000\u{a0}000", "number: 1234.5 ¦ 1000000"),
        ("x: 1'234.50 ¦ 12’000", "number: 1234.5 ¦ 12000"),
        ("x: 12,34,567 ¦ 1,00,000.5", "number: 1234567 ¦ 100000.5"),
        ("x: 0,125 ¦ 1,250", "number: 0.125 ¦ 1.25"),
        ("x: 1234,567 ¦ 1,250", "number: 1234.567 ¦ 1.25"),
        ("x: 1.598 ¦ 1.6", "number: 1.598 ¦ 1.6"),
        ("population: 38.852 ¦ 500", "number: 38852 ¦ 500"),
        ("x: 3.00E+05 ¦ 1e-3 ¦ 2e3", "number: 300000 ¦ 0.001 ¦ 2000"),
        ("x: 1,5E+03 ¦ 2,25E-01", "number: 1500 ¦ 0.225"),
    ]);
    check_untouched(&["x: 1,23,4 ¦ 12,3456,7", "x: 1.2.3 ¦ 1.10.4", "x: 12 34 ¦ 5 6", "x: 1e999 ¦ 2.5e999"]);
}

#[test]
fn an_unsettled_mark_follows_the_table() {
    assert_eq!(shown(&table(&["x: 1,250 ¦ 2,500", "y: 0,5 ¦ 1,25"]), 0), "number: 1.25 ¦ 2.5");
    assert_eq!(shown(&table(&["x: 1.250 ¦ 2.500", "y: 0,5 ¦ 1,25"]), 0), "number: 1250 ¦ 2500");
    let pointed = table(&["x: 1.250 ¦ 2.500", "y: 0.5 ¦ 1.25"]);
    assert_eq!((shown(&pointed, 0).as_str(), pointed.doubts.len()), ("number: 1.25 ¦ 2.5", 0));
}

#[test]
fn money_and_signs() {
    check(&[
        ("x: £8,000 ¦ £ 950 ¦ 12 GBP", "number pound: 8000 ¦ 950 ¦ 12"),
        ("x: 12,50 € ¦ EUR 12 ¦ €3,- ¦ 2,5 Mio €", "number euro: 12.5 ¦ 12 ¦ 3 ¦ 2500000"),
        ("x: US$5 ¦ $1.1M ¦ $2 USD ¦ $3k", "number dollar: 5 ¦ 1100000 ¦ 2 ¦ 3000"),
        ("x: Rs. 1,20,000 ¦ ₹5 lakh", "number rupee: 120000 ¦ 500000"),
        ("x: 12,50 zł ¦ 8 PLN", "number zloty: 12.5 ¦ 8"),
        ("x: (1,200.5) ¦ 120- ¦ −3 ¦ +4 ¦ -0", "number: -1200.5 ¦ -120 ¦ -3 ¦ 4 ¦ 0"),
        ("x: ($5) ¦ $(6) ¦ -$7 ¦ $-8", "number dollar: -5 ¦ -6 ¦ -7 ¦ -8"),
        ("price: £5 ¦ Free", "number pound: 5 ¦ 0"),
        ("Revenue ($M): 1.5 ¦ 20", "number dollar: 1500000 ¦ 20000000"),
        ("Budget (£000s): 15 ¦ 20", "number pound: 15000 ¦ 20000"),
        ("followers: 1.5M ¦ 300K", "number: 1500000 ¦ 300000"),
    ]);
    check_untouched(&[
        "x: £5 ¦ €6 ¦ £7",
        "x: USD 5 ¦ CAD 6",
        "x: 5 SEK ¦ 6 NOK",
        "x: --5 ¦ (-6)",
        "x: EUR-12 ¦ EUR-13",
    ]);
}

#[test]
fn units() {
    check(&[
        ("x: 1.37kg ¦ 900 g", "number gram: 1370 ¦ 900"),
        ("x: 16GB ¦ 1 TB", "number gigabyte: 16 ¦ 1024"),
        ("doors: 4 Doors ¦ 1 door", "number: 4 ¦ 1"),
        ("x: 12 pcs ¦ 1 piece", "number: 12 ¦ 1"),
        ("x: 5'11\" ¦ 6' 1\" ¦ 6' ¦ 5 ft 2 in ¦ 5′4″", "number inch: 71 ¦ 73 ¦ 72 ¦ 62 ¦ 64"),
        ("x: 2h 30m ¦ 1 hr 5 min ¦ 45 min", "number minute: 150 ¦ 65 ¦ 45"),
        ("duration: 1h 30m ¦ 45m", "number minute: 90 ¦ 45"),
        ("duration: 2h ¦ 90 ¦ 45", "number minute: 120 ¦ 90 ¦ 45"),
        ("weight: 12 pounds ¦ 9 lb", "number pound_weight: 12 ¦ 9"),
        ("x: 85 m² ¦ 40 sqm", "number square_metre: 85 ¦ 40"),
        ("x: 80 km/h ¦ 95 km/h", "number kilometre_per_hour: 80 ¦ 95"),
        ("x: 12,5 % ¦ 7%", "number percent: 12.5 ¦ 7"),
        ("Weight [kg]: 2 ¦ 500 g", "number kilogram: 2 ¦ 0.5"),
        ("x: 4+ ¦ ~5 ¦ <1 ¦ approx. 7", "number: 4 ¦ 5 ¦ 1 ¦ 7"),
        ("engine size: 1.6 ¦ 1598 ¦ 2 ¦ 999 cc", "number litre: 1.6 ¦ 1.598 ¦ 2 ¦ 0.999"),
        ("ram: 128 ¦ 512 ¦ 1024 ¦ 64", "number megabyte: 128 ¦ 512 ¦ 1024 ¦ 64"),
    ]);
    check_untouched(&["x: 3 Series ¦ 5 Series", "x: 5 kg ¦ 3 l", "flat: 12A ¦ 12C ¦ 14", "x: 18-25 ¦ 26-35"]);
}

#[test]
fn codes_stay_text() {
    check_untouched(&[
        "x: 10001 ¦ 10002 ¦ 10003 ¦ 10004 ¦ 10005 ¦ 10006 ¦ 10007 ¦ 10008 ¦ 02134",
        "x: 12E3 ¦ 1234",
        "x: 1234567890123456 ¦ 1234567890123457",
        "x: +441632960001 ¦ +441632960002",
        "phone: 555 010 200 ¦ 555 010 201",
        "model: 108 ¦ 208 ¦ 308 ¦ 508 ¦ 2008 ¦ Zest",
    ]);
    check(&[("x: '00123 ¦ =\"00456\" ¦ 789", "text: 00123 ¦ 00456 ¦ 789"), ("x: =\"12\" ¦ =\"5\"", "number: 12 ¦ 5")]);
    check_untouched(&["x: '90s ¦ 'tis"]);
}

#[test]
fn missing_and_stray_cells() {
    check(&[
        ("x: 5 ¦ NA ¦ - ¦ POA ¦ nan ¦ N.A. ¦ — ¦ \\N ¦ 6", "number: 5 ¦ _ ¦ _ ¦ _ ¦ _ ¦ _ ¦ _ ¦ _ ¦ 6"),
        ("x: 5 ¦ None ¦ unknown ¦ Not available ¦ 6", "number: 5 ¦ _ ¦ _ ¦ _ ¦ 6"),
        ("x: 2 ¦ 3 ¦ 4 ¦ 5 ¦ ask", "number: 2 ¦ 3 ¦ 4 ¦ 5 ¦ _"),
        ("price: 2 ¦ 3 ¦ ask", "number: 2 ¦ 3 ¦ _"),
    ]);
    check_untouched(&["x: 2 ¦ 3 ¦ ask", "rating: 12 ¦ 15 ¦ PG"]);
}

#[test]
fn debits_are_negative() {
    check(&[
        ("Amount: 20.00 DR ¦ 1,030.50DR ¦ 100.00 CR ¦ 5", "number: -20 ¦ -1030.5 ¦ 100 ¦ 5"),
        ("balance: 20 Dr. ¦ 30 Dr.", "number: -20 ¦ -30"),
        ("x: £20 DR ¦ £5", "number pound: -20 ¦ 5"),
        ("x: 20,50 DR ¦ 7,25", "number: -20.5 ¦ 7.25"),
    ]);
    check_untouched(&["body: 4 dr ¦ 5 dr"]);
    for column in ["Amount: 20.00 DR ¦ 5.00", "Amount: 20.00 CR ¦ 5.00"] {
        assert!(matches!(&table(&[column]).doubts[..], [only] if only.is_ambiguous), "{column}");
    }
    assert!(table(&["revenue: ₹1.25 Cr ¦ ₹2.50 Cr"]).doubts.iter().all(|doubt| !doubt.text.contains("credit")));
}

#[test]
fn mixed_units_meet_in_the_smallest_and_the_commonest_is_remembered() {
    check(&[("mass: 2.5g ¦ 778 mg ¦ 2.5g", "number milligram: 2500 ¦ 778 ¦ 2500")]);
    let usual = |column| table(&[column]).class.fields[0].spread.usual_unit.map(|unit| unit.name.as_str());
    assert_eq!(usual("mass: 2.5g ¦ 778 mg ¦ 3g"), Some("gram"));
    assert_eq!(usual("mass: 2 kg ¦ 500 g"), Some("gram"));
    assert_eq!(usual("mass (g): 2 kg ¦ 3 kg ¦ 500"), None);
}

#[test]
fn full_width_digits() {
    check(&[("x: １２３ ¦ １，２３４．５ ¦ －７ ¦ 8", "number: 123 ¦ 1234.5 ¦ -7 ¦ 8")]);
    check_untouched(&["x: ００７ ¦ １２３"]);
}

#[test]
fn a_lone_comma_is_in_doubt_beside_dotted_dates() {
    let is_in_doubt = |columns: &[&str]| table(columns).doubts.iter().any(|doubt| doubt.is_ambiguous);
    assert!(is_in_doubt(&["x: 1,234 ¦ 5", "day: 01.03.2024 ¦ 02.03.2024"]));
    assert!(!is_in_doubt(&["x: 1,234 ¦ 5", "day: 2024-03-01 ¦ 2024-03-02"]));
    assert!(!is_in_doubt(&["x: 1,234 ¦ 5", "day: 01.03.2024 ¦ 02.03.2024", "y: 0,5 ¦ 1"]));
}
