//! Follow-ups that cross from one table to another.

scenarios! {
    [GEOGRAPHY]

    an_ellipsis_enters_the_relation_and_a_count_repeats_it {
        "which countries border Spain?" => shows("france portugal andorra"),
        "what about Belgium?" => shows("france germany netherlands luxembourg"),
        "how many are there?" => number(4),
    }

    the_last_question_is_negated {
        "which countries border Chile?" => shows("argentina bolivia"),
        "which South American countries don't?" => shows("brazil uruguay"),
    }

    a_possessive_prefers_the_answer_unless_it_lacks_the_property {
        "what is the capital of Austria?" => shows("vienna"),
        "what is its population?" => number(2_000_000),
        "what is its currency?" => text("Euro"),
    }

    a_hop_leads_back {
        "what is the capital of Austria?" => shows("vienna"),
        "what country is it in?" => shows("austria"),
    }

    neighbours_follow_the_relation_that_the_type_has {
        "tell me about Vienna" => shows("vienna"),
        "its neighbours" => shows("salzburg prague brno bratislava budapest ljubljana"),
        "tell me about Spain" => shows("spain"),
        "its neighbours" => shows("france portugal andorra"),
    }

    a_value_that_was_given_is_a_baseline {
        "what is the population of the United States?" => number(335_000_000),
        "which countries have a larger population?" => shows("china india"),
    }
}

scenarios! {
    [AGENCY]

    the_entity_is_switched_inside_a_hop {
        "tell me about Dunmarrow Cycles" => shows("C04"),
        "show their invoices" => shows("INV-1008 INV-1013 INV-1019"),
        "and Fernhollow Farms?" => shows("INV-1020 INV-1024"),
        "how many are there?" => number(2),
    }

    an_ellipsis_repeats_a_count {
        "how many invoices does Gullwing Freight have?" => number(4),
        "and Copperleaf Books?" => number(3),
    }

    the_property_is_switched_and_then_the_subject {
        "what is the balance of Acme Joinery?" => number(14_750),
        "and their industry?" => text("Manufacturing"),
        "what about Kestrel Optics?" => text("Healthcare"),
    }

    that_client_is_the_one_that_was_named {
        "tell me about Frame finder" => shows("P18"),
        "who is the client?" => shows("C11"),
        "what is that client's balance?" => number(3250),
    }

    that_client_is_the_one_that_the_focus_points_to {
        "show INV-1017" => shows("INV-1017"),
        "what is the email of that client?" => text("luca.ferraro@example.com"),
    }

    a_verb_hops_from_the_focus {
        "what is the budget of the Brand refresh?" => number(12_500),
        "who owns it?" => shows("S2"),
    }

    a_topic_of_another_class_is_returned_to {
        "active projects" => shows("P02 P04 P06 P10 P11 P15 P18"),
        "clients in London" => shows("C05 C07 C08"),
        "overdue invoices" => shows("INV-1015 INV-1017 INV-1019 INV-1021 INV-1022 INV-1024"),
        "back to the projects" => shows("P02 P04 P06 P10 P11 P15 P18"),
    }
}

scenarios! {
    [SCHOOL]

    an_ambiguous_name_resumes_a_property {
        "how old is Robin?" => asks(2),
        "Telford" => number(38),
    }

    an_ambiguous_name_resumes_a_relation {
        "which courses does Robin teach?" => asks(2),
        "the first" => shows("K1 K2"),
    }
}
