//! What happens when a turn cannot simply be answered.

scenarios! {
    a_clarification_resumes_by_description {
        "green bikes" => shows("B03 B13 B15"),
        "how heavy is it?" => asks(3),
        "the Velmar" => number(11.6),
    }

    a_clarification_outlasts_small_talk {
        "white bikes" => shows("B06 B14"),
        "what does the fifth one cost?" => asks(2),
        "thanks a lot" => acknowledged(),
        "oops, the second" => number(320),
    }

    a_new_request_drops_the_clarification {
        "white bikes" => shows("B06 B14"),
        "how heavy is it?" => asks(2),
        "show me all the blue bikes" => shows("B04 B09 B10"),
        "open the second" => shows("B09"),
    }

    an_empty_result_offers_to_relax_one_filter {
        "carbon bikes with suspension" => shows("B13"),
        "from 2024, by Velmar" => shows("B13"),
        "under £1,000" => offers(1),
        "yes, go ahead" => shows("B13"),
    }

    unknown_words_are_admitted_and_typos_are_not_unknown {
        "Quilon mountain bikes" => shows("B08"),
        "show me all the blue bikes with a kickstand" => shows("B04 B09 B10").ignoring("kickstand"),
        "with mudgaurds and a rack" => shows("B04 B09"),
    }

    small_talk_changes_nothing {
        "hello there" => acknowledged(),
        "black bikes" => shows("B02 B05 B08 B11"),
        "tell me about number 3" => shows("B08"),
        "splendid, thank you" => acknowledged(),
        "thanks, and how many gears does it have?" => number(11),
    }

    starting_over_forgets_the_filters {
        "Tarvo road bikes" => shows("B01 B02"),
        "let's start again" => acknowledged(),
        "in red" => shows("B01 B07 B12"),
    }
}
