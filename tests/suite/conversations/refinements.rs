//! Follow-ups that edit the current query.

scenarios! {
    four_refinements_in_a_chain {
        "I'm after an aluminium bike" => shows("B01 B03 B05 B08 B09 B11"),
        "up to £1,000" => shows("B01 B03 B05 B09 B11"),
        "with disc brakes" => shows("B03 B05 B11"),
        "it has to be black" => shows("B05 B11"),
        "and below 10kg" => shows("B11"),
    }

    a_chain_of_negations_and_ranges {
        "bikes between £400 and £1,000" => shows("B01 B03 B04 B05 B09 B10 B11 B12 B15"),
        "nothing in steel" => shows("B01 B03 B05 B09 B11"),
        "no mountain bikes" => shows("B01 B05 B09 B11"),
        "made since 2022" => shows("B05 B09 B11"),
        "so how many is that in all?" => number(3),
    }

    a_new_value_replaces_the_old_and_the_rest_stays {
        "Tarvo bikes under £900" => shows("B01 B04 B05"),
        "how about Velmar?" => shows("B10 B12 B14"),
        "make that £600" => shows("B10 B14"),
        "Quillon instead" => shows("B15"),
    }

    a_model_goes_with_its_brand {
        "Tarvo Swift bikes from 2021 onwards" => shows("B02"),
        "what about Quillon?" => shows("B06 B07 B08 B09"),
    }

    widening_and_then_removal {
        "red bikes under £1,000" => shows("B01 B12"),
        "or green" => shows("B01 B03 B12 B15"),
        "never mind the price" => shows("B01 B03 B07 B12 B13 B15"),
        "but not carbon" => shows("B01 B03 B12 B15"),
    }

    a_sort_survives_edits {
        "road bikes, lightest first" => shows("B06 B07 B02 B11 B01 B10"),
        "under £1,500" => shows("B02 B11 B01 B10"),
        "only the Velmars" => shows("B11 B10"),
    }

    an_ellipsis_repeats_the_count {
        "how many carbon bikes are there?" => number(4),
        "and steel?" => number(5),
        "list those for me" => shows("B04 B10 B12 B14 B15"),
    }

    a_complete_request_starts_afresh {
        "Quillon bikes over £1,000" => shows("B06 B07 B08"),
        "show me all the steel bikes" => shows("B04 B10 B12 B14 B15"),
    }

    undo_steps_over_looks_at_a_record {
        "hybrid bikes" => shows("B04 B05 B09 B14 B15"),
        "with mudguards" => shows("B04 B05 B09 B15"),
        "just the blue ones" => shows("B04 B09"),
        "how heavy is the first?" => number(14.1),
        "please undo that" => shows("B04 B05 B09 B15"),
        "undo once more" => shows("B04 B05 B09 B14 B15"),
    }

    a_topic_returns_as_it_was_left {
        "Tarvo bikes" => shows("B01 B02 B03 B04 B05"),
        "with lights" => shows("B01 B04 B05"),
        "show me all the carbon bikes" => shows("B02 B06 B07 B13"),
        "show me all the white bikes" => shows("B06 B14"),
        "let's go back to the Tarvos" => shows("B01 B04 B05"),
        "price of the third one?" => number(720),
    }
}
