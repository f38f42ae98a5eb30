//! Complete questions over related tables.

scenarios! {
    [AGENCY]

    a_key_is_followed_both_ways {
        "list the projects of Acme Joinery" => shows("P01 P02"),
        "who is the client of Loyalty app?" => shows("C02"),
    }

    a_self_reference_has_a_direction {
        "who reports to Priya Raman?" => shows("S6 S7"),
        "who does Noor Haddad report to?" => shows("S2"),
        "who is her manager?" => shows("S1"),
    }

    two_hops_lead_up_or_down {
        "invoices for projects owned by Yuki Tanabe" => shows("INV-1018 INV-1019 INV-1025 INV-1027"),
        "which clients have projects owned by Callum Reid?" => shows("C01 C03 C05 C10"),
    }

    related_records_are_counted_and_measured {
        "how many invoices does Gullwing Freight have?" => number(4),
        "total amount of the invoices for Acme Joinery" => number(30_750),
        "average budget of projects for clients in York" => number(9600),
    }

    groups_are_related_records {
        "number of projects per owner" => table(&[
            "Callum Reid | 4",
            "Priya Raman | 3",
            "Yuki Tanabe | 3",
            "Beatriz Fonseca | 2",
            "Kwame Adjei | 2",
            "Noor Haddad | 2",
            "Tomas Lindqvist | 2",
        ]),
    }

    groups_are_years_of_the_main_date {
        "invoices per year" => table(&["2024 | 3", "2025 | 27"]),
    }

    a_related_count_ranks {
        "which client has the most invoices?" => shows("C01"),
    }

    a_filter_changes_the_related_sum_that_ranks {
        "which client has the highest total budget?" => shows("C02"),
        "which client has the highest total budget of active projects?" => shows("C07"),
    }

    yes_or_no_looks_at_related_records {
        "does Kestrel Optics have any overdue invoices?" => flag(false),
        "does Acme Joinery have any overdue invoices?" => flag(true),
    }

    two_columns_are_compared {
        "invoices paid after the due date" => shows("INV-1009 INV-1010 INV-1011 INV-1013"),
    }

    a_record_may_have_none_of_a_class {
        "which projects have no invoices?" => shows("P14 P17"),
    }
}

scenarios! {
    [SCHOOL]

    a_link_table_is_one_relation {
        "which students take Bookbinding?" => shows("U1 U2 U3"),
        "which courses does Ada Finch take?" => shows("K1 K2"),
        "which students take courses taught by Robin Telford?" => shows("U3"),
        "which course has the most students?" => shows("K1"),
    }

    a_link_table_is_negated_from_either_end {
        "which students have no courses?" => shows("U4"),
        "which courses have no students?" => shows("K4"),
    }

    a_filter_changes_the_related_count_that_ranks {
        "which teacher has the most courses?" => shows("T1"),
        "which teacher has the most courses with a fee under £100?" => shows("T3"),
    }

    a_ratio_ranks_and_filters {
        "which course has the highest fee per hour?" => shows("K3"),
        "show all courses with a fee per hour under £10" => shows("K1 K4"),
    }
}

scenarios! {
    [GEOGRAPHY]

    a_record_is_not_its_own_neighbour_nor_the_opposite {
        "which countries border Portugal?" => shows("spain"),
        "which South American countries do not border Brazil?" => shows("chile"),
    }

    a_symmetric_link_is_a_hop {
        "cities in countries that border Portugal" => shows("madrid barcelona zaragoza"),
        "which country has the most neighbours?" => shows("germany"),
    }

    yes_or_no_joins_two_named_records {
        "does Spain border Portugal?" => flag(true),
        "does Spain border Italy?" => flag(false),
    }

    a_value_table_is_a_property {
        "which countries speak Portuguese?" => shows("portugal brazil"),
    }
}

scenarios! {
    [ORCHESTRA]

    a_turtle_file_holds_a_conversation {
        "which musicians are in the Larch Quartet?" => shows("ines joel kira"),
        "which of them is the youngest?" => shows("kira"),
        "who is her mentor?" => shows("ines"),
        "how many musicians are in Tidal Winds?" => number(2),
        "which ensemble has the most musicians?" => shows("larch"),
        "what is its city?" => text("Durham"),
    }
}

#[tokio::test]
async fn a_value_that_is_also_a_verb_is_the_value_where_it_describes() {
    let users = "id,name\nU1,Ann Price\nU2,Bo Marsh\n";
    let cases =
        "id,subject,requester_id,status\nK1,Jam,U1,Open\nK2,Leak,U2,Closed\nK3,Hum,U2,Open\nK4,Rust,U1,Closed\n";
    let rig = crate::harness::Rig::over(&[("users", users), ("cases", cases)]);
    for (said, ids) in
        [("all open cases", &["K1", "K3"][..]), ("which cases are open?", &["K1", "K3"]), ("who opened K2?", &["U2"])]
    {
        assert_eq!(crate::harness::shown_ids(&rig.say(said).await), ids, "{said}");
    }
}

#[tokio::test]
async fn a_things_only_person_is_its_owner_and_a_plural_may_be_irregular() {
    let children = "id,name\nK1,Ann Price\nK2,Bo Marsh\n";
    let toys = "id,name,child_id\nT1,Kite,K2\nT2,Drum,K1\nT3,Yoyo,K1\n";
    let rig = crate::harness::Rig::over(&[("children", children), ("toys", toys)]);
    assert_eq!(rig.say("list the children").await.turn.reply, "2 children.");
    assert_eq!(crate::harness::shown_ids(&rig.say("who owns the Kite?").await), ["K2"]);
}
