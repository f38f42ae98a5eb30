//! Follow-ups that point at a record or a set.

scenarios! {
    pronouns_follow_the_focus {
        "which is the lightest mountain bike?" => page("B13", 1),
        "what does it cost?" => number(2100),
        "and its colour?" => text("Green"),
        "does it have suspension?" => flag(true),
        "is it steel?" => flag(false),
        "how many of those have you got?" => number(4),
    }

    ordinals_keep_their_list {
        "Quillon bikes" => shows("B06 B07 B08 B09 B15"),
        "open the fourth" => shows("B09"),
        "now the last one" => shows("B15"),
        "how many gears does the previous one have?" => number(8),
        "what colour is #2?" => text("Red"),
        "just the first two" => shows("B06 B07"),
    }

    descriptions_pick_from_what_was_shown {
        "Velmar bikes" => shows("B10 B11 B12 B13 B14"),
        "the carbon one" => shows("B13"),
        "what does the white one weigh?" => number(15.3),
        "how much is the 2019 one?" => number(560),
    }

    them_is_the_whole_set_and_ordinals_count_in_the_page {
        "list every bike" => page("B01 B02 B03 B04 B05 B06 B07 B08 B09 B10", 15),
        "which of those costs the least?" => page("B14", 1),
        "list every bike" => page("B01 B02 B03 B04 B05 B06 B07 B08 B09 B10", 15),
        "next page please" => page("B11 B12 B13 B14 B15", 15),
        "open the second" => shows("B12"),
    }

    the_top_three_are_a_set_of_three {
        "the 3 cheapest road bikes" => shows("B10 B01 B11"),
        "what is their average price?" => number(800),
        "which of them is the newest?" => page("B11", 1),
    }
}
