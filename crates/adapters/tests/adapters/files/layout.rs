use segue_adapters::files::{self, Dialect};

use super::support::{TREES, error, lines, notes, open, open_in, shown, table};

/// The table, and then the notes.
fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    read_as(text, Dialect::default()).unwrap()
}

fn read_as(text: impl AsRef<[u8]>, dialect: Dialect) -> Result<Vec<String>, String> {
    let mut loaded = open_in(&[("trees.csv", text.as_ref())], "trees.csv", &[("trees", dialect)])?;
    Ok([shown(loaded.tables.remove(0)), notes(&loaded)].concat())
}

fn header_row(number: usize) -> Dialect {
    Dialect { header_row: Some(number), ..Dialect::default() }
}

#[test]
fn what_is_left_out_is_noted() {
    for (text, note) in [
        ("Our trees\n\nname,height\nÉlm,12\nOak,30\n", "Left out line 1 above the header."),
        ("# trees, by height\n#\nname,height\nÉlm,12\nOak,30\n", "Left out lines 1 and 2 above the header."),
        ("# trees, by height\nname,height\nÉlm,12\nOak,30\n", "Left out line 1 above the header."),
        ("Site:,Kew\nYear:,2024\nname,height\nÉlm,12\nOak,30\n", "Left out lines 1 and 2 above the header."),
        ("name,height\nÉlm,12\n# felled, but, kept\nOak,30\n", "Left out line 3 as comment."),
        ("name,height\nÉlm,12\nname,height\nOak,30\n", "Left out line 3 for repeating the header."),
        ("name,height\n----,---\nÉlm,12\nOak,30\n", "Left out line 2 as a rule under the header."),
        ("name,height\nÉlm,12\nOak,30\nTotal,42\n", "Left out line 4 as totals."),
        (
            "name,height\nÉlm,12\nSubtotal,12\nOak,30\nSubtotal,30\nGrand total,42\n",
            "Left out lines 3, 5 and 6 as totals.",
        ),
        ("name,height\nÉlm,12\nOak,30\nTotal,42\nAverage,21\n", "Left out lines 4 and 5 as totals."),
        ("name,height\nÉlm,12\nOak,30\nGenerated on 3 May\n", "Left out line 4 as text under the table."),
        ("name,height\nÉlm,12\nOak,30\n\nGenerated on May 3, 2024\n", "Left out line 5 as text under the table."),
        ("name,height\nÉlm,12\nOak,30\n* estimated,\nKew,\n", "Left out lines 4 and 5 as text under the table."),
        ("name|height\nÉlm|12\nOak|30\n(2 rows)\n", "Left out line 4 as text under the table."),
    ] {
        assert_eq!(read(text), [&TREES[..], &[&format!("trees: {note}")]].concat(), "{text:?}");
    }
}

#[test]
fn a_long_block_of_comments_is_passed_over() {
    assert_eq!(lines("# remark, or two\n".repeat(80) + "name;height\nÉlm;12\nOak;30\n"), TREES);
}

#[test]
fn records_that_look_like_furniture_stay_without_a_note() {
    for text in [
        "#,name\n1,Oak\n2,Elm\n",
        "# of trees,site\n1,Kew\n2,Bow\n",
        "# of trees\n1\n2\n",
        "colour,name\n#ff0000,red\n#00ff00,green\n",
        "film,year,minutes\nHeat,1995,170\nTotal Recall,1990,113\n",
        "name,height\nOak,30\nOld holm oak,\n",
        "name,height\nOak,30\nAverage,7\n",
        "country,2019,2020\nChad,5,6\nPeru,7,8\n",
        "name,name,height\nOak,Quercus,NA\nElm,Ulmus,3\n",
    ] {
        let loaded = open("trees.csv", text);
        assert_eq!((loaded.tables[0].rows(), notes(&loaded)), (2, vec![]), "{text:?}");
    }
}

#[test]
fn a_group_total_must_add_up() {
    let rows = |total| format!("site;name;cost\nKew;Oak;1.200,5\nKew;Elm;2,25\nKew total;;{total}\nBow;Yew;4\n");
    assert_eq!(read(rows("1.202,75"))[4..], ["trees: Left out line 4 as totals."]);
    assert!(read(rows("9"))[5].starts_with("? trees: Kept line 4, labelled as totals"));
    assert!(read("name,height\nÉlm,12\nOak,30\n,42\n")[3].starts_with("? trees: Left out line 4 as totals; if"));
    let keep = Dialect { keep_totals: true, ..Dialect::default() };
    assert_eq!(read_as("name,height\nÉlm,12\nOak,30\n\nTotal,42\n", keep).unwrap()[3..], ["Total / 42"]);
}

#[test]
fn a_row_may_drop_its_last_empty_cells() {
    let read = read("name,height,note\nOak,30,old\nElm,12\nYew,4,new\n");
    assert_eq!(read[2], "Elm / 12 / ");
    assert_eq!(read[4..], ["? trees: Took the cells missing from line 3 to be blanks at the end."]);
}

#[test]
fn a_broken_row_is_not_taken_for_a_short_one() {
    for text in [
        "name,height,note\nOak,30,old\nElm,young\nYew,4,new\n",
        "name,height,note\nOak,30,old\nElm,1",
        "name,note,site\nOak,old\nand wide,Kew\nYew,new,Bow\n",
    ] {
        assert!(error(text).contains("line 3 has 2 fields"), "{text:?}");
    }
    assert!(error("name,height,note\nOak,30\nElm,12\n").contains("line 2 has 2 fields"));
}

#[test]
fn units_under_the_header_become_hints() {
    for units in [",kg,€", "-,(kg),[EUR]", "Unit,Kg,euros"] {
        let table = table(format!("name,weight,price\n{units}\nOak,1,2\nElm,3,4\n"));
        let unit = |column: &str| table.hints.columns[column].unit.unwrap().name.as_str();
        assert_eq!((table.rows(), unit("weight"), unit("price")), (2, "kilogram", "euro"), "{units}");
    }
}

#[test]
fn two_header_rows_are_joined() {
    for header in [
        "name,height,,girth,\n,min,max,min,max",
        "name,height,height,girth,girth\nname,min,max,min,max",
        ",height,,girth,\nname,min,max,min,max",
    ] {
        let read = read(format!("{header}\nOak,2,3,4,5\nElm,6,7,8,9\n"));
        assert_eq!(read[0], "name / height min / height max / girth min / girth max");
        assert!(read[3].starts_with("? trees: Joined lines 1 and 2"), "{read:?}");
    }
    assert_eq!(lines(",size,,\nname,height,girth,age\nOak,2,3,4\n")[0], "name / height / girth / age");
}

#[test]
fn a_first_record_is_never_lost_silently() {
    let text = "Élm,12\nOak,30\n";
    assert_eq!(lines(text), ["column 1 / column 2", "Élm / 12", "Oak / 30"]);
    assert!(read(text)[3].ends_with("set header_row = 1 under [tables.trees] in a profile."));
    for text in ["Oak,Kew\nElm,Kew\n", "Oak,10,20\nElm,9,8\n", "Oak,A100\nElm,B200\n"] {
        assert!(read(text)[2].ends_with("set header_row = 0 under [tables.trees] in a profile."), "{text:?}");
        assert_eq!(read_as(text, header_row(0)).unwrap().len(), 3);
    }
}

#[test]
fn a_second_table_under_the_first_is_a_doubt() {
    assert!(read("name,height\nOak,30\nElm,12\nYew,4\nAsh,5\n\nsite,area\nKew,9\n").last().unwrap().starts_with("? "));
}

#[test]
fn settings_overrule_guesses() {
    assert_eq!(read_as("a,b\n\nname,height\nÉlm,12\nOak,30\n", header_row(3)).unwrap(), TREES);
    assert!(read_as("a,b\n\n1,2\n", header_row(2)).unwrap_err().starts_with("line 2 is blank or past the end"));

    let text = "name^height\nÉlm^12\nOak^30\n";
    assert!(read(text)[3].ends_with("set separator under [tables.trees] in a profile."));
    assert_eq!(read_as(text, Dialect { separator: Some(b'^'), ..Dialect::default() }).unwrap(), TREES);
    assert!(read_as(text, Dialect { separator: Some(0xC3), ..Dialect::default() }).is_err());

    let (bytes, encoded) =
        (b"name\n\xC4\xF3\xE1\n", |label: &str| Dialect { encoding: Some(label.into()), ..Dialect::default() });
    assert!(read(bytes)[2].starts_with("? trees: The file is not UTF-8"));
    assert_eq!(read_as(bytes, encoded("windows-1251")).unwrap(), ["name", "Дуб"]);
    assert!(read_as(bytes, encoded("utf-8")).unwrap_err().starts_with("line 2 has bytes that are not UTF-8; set"));
    assert_eq!(["Shift_JIS", "klingon"].map(files::is_known_encoding), [true, false]);
}

#[test]
fn advice_quotes_a_name_that_toml_would() {
    assert!(notes(&open("my trees.csv", "Élm,12\nOak,30\n"))[0].contains("[tables.\"my trees\"]"));
}

#[test]
fn a_pair_under_a_title_is_no_header() {
    let block = "Trees of 2024,,\nPrepared by,J. Doe,\n,,\n";
    let loaded = open("trees.csv", format!("{block}id,name,site\n1,Oak,Kew\n2,Elm,Kew\n"));
    assert!(
        notes(&loaded)[0].starts_with("? trees: Left out lines 1 and 2") && notes(&loaded)[0].contains("header_row")
    );
    assert_eq!(loaded.tables[0].rows(), 2);
    // With no figures, nothing proves which row names the columns.
    let loaded = open("trees.csv", format!("{block}kind,name,site\nbig,Oak,Kew\nsmall,Elm,Kew\n"));
    assert!(notes(&loaded).iter().any(|note| note.starts_with('?') && note.contains("header_row = 4")));
}

#[test]
fn semicolons_put_a_lone_comma_in_doubt() {
    let is_in_doubt = |text| segue_core::infer(table(text)).doubts.iter().any(|doubt| doubt.is_ambiguous);
    assert!(is_in_doubt("name;girth\nOak;1,234\nElm;5\n"));
    assert!(!is_in_doubt("name\tgirth\nOak\t1,234\nElm\t5\n"));
}
