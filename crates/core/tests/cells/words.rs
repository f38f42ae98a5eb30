use super::{check, check_untouched};

#[test]
fn flags() {
    check(&[
        ("x: Yes ¦ n ¦ TRUE ¦ ✓ ¦ ", "flag: yes ¦ no ¦ yes ¦ yes ¦ no"),
        ("x: WAHR ¦ FALSCH", "flag: yes ¦ no"),
        ("x: VRAI ¦ FAUX ¦ oui ¦ non", "flag: yes ¦ no ¦ yes ¦ no"),
        ("x: ja ¦ Nein", "flag: yes ¦ no"),
        ("x: Sí ¦ No", "flag: yes ¦ no"),
        ("x: on ¦ off", "flag: yes ¦ no"),
        ("x: yes ¦ no ¦ yes ¦ no ¦ yse", "flag: yes ¦ no ¦ yes ¦ no ¦ no"),
        ("x: 0 ¦ 1 ¦ 1 ¦ 0 ¦ 2", "number: 0 ¦ 1 ¦ 1 ¦ 0 ¦ 2"),
    ]);
    check_untouched(&[
        "x: ON ¦ ON",
        "x: ja ¦ no",
        "country: SI ¦ NO",
        "x: yes ¦ no ¦ maybe",
        "x: F ¦ F ¦ F ¦ F ¦ M",
        "x: yes ¦ no ¦ unknown ¦ unknown ¦ yes",
    ]);
}

#[test]
fn some_marks_for_missing_are_values_among_words() {
    check_untouched(&["x: Mild ¦ None ¦ Unknown", "x: Available ¦ Not available", "x: ZA ¦ NA ¦ BW"]);
    check(&[("x: Red ¦ NA ¦ n/a", "text: Red ¦ _ ¦ _"), ("x: ZA ¦ N/A ¦ BW", "text: ZA ¦ _ ¦ BW")]);
}

#[test]
fn lists() {
    check(&[
        ("x: a|b ¦ c", "list: a/b ¦ c"),
        ("x: red; blue ¦ red ¦ Blue", "list: red/blue ¦ red ¦ blue"),
        ("x: red, blue ¦ red ¦ blue", "list: red/blue ¦ red ¦ blue"),
        ("x: red\r\nblue ¦ red ¦ blue", "list: red/blue ¦ red ¦ blue"),
        ("x: ['a'] ¦ [\"b\"] ¦ []", "list: a ¦ b ¦ _"),
        ("x: ['a, b', 'c'] ¦ ['d']", "list: a, b/c ¦ d"),
        ("x: {a,b} ¦ {c}", "list: a/b ¦ c"),
        ("tags: 1,2 ¦ 3,4", "list: 1/2 ¦ 3/4"),
        ("tags: Sat-Nav|Rack ¦ sat nav", "list: Sat-Nav/Rack ¦ Sat-Nav"),
    ]);
    check_untouched(&["x: Reyes, Una ¦ Pell, Vik", "address: 1 Quay\nArlow ¦ Arlow", "x: {\"a\": 1} ¦ {\"a\": 2}"]);
}

#[test]
fn one_value_in_several_spellings() {
    check(&[
        ("x: semi auto ¦ Semi-Auto ¦ Semi-Auto ¦ SEMI  AUTO", "text: Semi-Auto ¦ Semi-Auto ¦ Semi-Auto ¦ Semi-Auto"),
        ("x: Café ¦ cafe", "text: Café ¦ Café"),
        ("x: Pro 16 GB ¦ Pro 16GB", "text: Pro 16 GB ¦ Pro 16 GB"),
    ]);
    check_untouched(&[
        "x: A- ¦ A+ ¦ A",
        "x: C ¦ C# ¦ C++",
        "x: Zone 1-2 ¦ Zone 1 2 ¦ Zone 12",
        "x: Floor -1 ¦ Floor 1",
        "sku: AB-1 ¦ AB 1",
    ]);
}
