//! Each of the four baselines, and which of them wins.

scenarios! {
    against_a_named_record {
        "road bikes under £2,000" => shows("B01 B02 B07 B10 B11"),
        "anything lighter than the fifth one?" => shows("B02 B07"),
    }

    against_the_record_in_focus {
        "Velmar bikes under £2,500" => shows("B10 B11 B12 B13 B14"),
        "tell me about number 3" => shows("B12"),
        "have you any that are cheaper?" => shows("B10 B14"),
    }

    a_bound_tightens_by_a_tenth_each_time {
        "Tarvo bikes under £1,000" => shows("B01 B03 B04 B05"),
        "slightly cheaper please" => shows("B01 B04 B05"),
        "cheaper again" => shows("B04 B05"),
        "even cheaper than that" => shows("B04 B05"),
        "and cheaper still" => shows("B04"),
    }

    a_bound_flips_against_its_direction {
        "mountain bikes under £950" => shows("B03 B12"),
        "list some pricier ones" => shows("B08 B13"),
    }

    a_year_goes_strictly_past_its_bound {
        "Quillon bikes since 2022" => shows("B06 B08 B09"),
        "newer ones please" => shows("B06 B08"),
    }

    against_the_median {
        "hybrid bikes" => shows("B04 B05 B09 B14 B15"),
        "I'd like lighter ones" => shows("B05 B09"),
    }

    several_references_in_one_utterance {
        "aluminium bikes" => shows("B01 B03 B05 B08 B09 B11"),
        "cheaper than the fourth one, but in black" => shows("B05 B11"),
    }
}
