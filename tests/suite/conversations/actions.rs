//! The life of an action, by conversation.

scenarios! {
    [AGENCY]

    a_draft_is_edited_and_sent_once {
        "tell me about Juniper Bakehouse" => shows("C10"),
        "draft a follow-up to that client about the overdue invoice" => actions("email C10 prepared"),
        "make it urgent" => actions("email C10 prepared"),
        "send it" => actions("email C10 dispatched"),
        "send it" => actions("email C10 dispatched"),
    }

    each_type_has_its_own_words {
        "create a task for the brand guidelines delivery" => actions("task - prepared"),
        "schedule a review meeting with Kestrel Optics next week" => actions("meeting C11 prepared"),
        "message the team about the deadline change" => actions("message - prepared"),
        "remind me to call Acme Joinery tomorrow" => actions("task C01 prepared"),
    }

    a_position_is_a_target_and_the_list_stays {
        "clients in London" => shows("C05 C07 C08"),
        "email the third" => actions("email C08 prepared"),
        "no, the second one" => actions("email C07 prepared"),
        "cancel" => actions("email C07 dismissed"),
        "what is the balance of the first one?" => number(0),
    }

    a_set_gets_one_action_each_under_one_confirmation {
        "clients in Leeds" => shows("C01 C10"),
        "email all of them about the holiday hours" => actions("email C01 prepared, email C10 prepared"),
        "yes" => actions("email C01 dispatched, email C10 dispatched"),
    }

    an_invoice_leads_to_its_client {
        "show me INV-1019" => shows("INV-1019"),
        "send them a reminder" => actions("email C04 prepared"),
    }

    a_missing_target_is_asked_for {
        "draft an email about the new prices" => asks(0),
        "Copperleaf Books" => actions("email C03 prepared"),
    }

    a_new_question_drops_the_request_for_a_target {
        "schedule a meeting" => asks(0),
        "clients in York" => shows("C03 C12"),
        "send it" => asks(0),
    }

    with_two_waiting_it_asks_which {
        "email Acme Joinery about the portal" => actions("email C01 prepared"),
        "book a call with Inkwell Tutors on Friday" => actions("meeting C09 prepared"),
        "send it" => asks(2),
        "the email" => actions("email C01 dispatched"),
        "what's waiting?" => actions("meeting C09 prepared"),
        "dismiss it" => actions("meeting C09 dismissed"),
        "what's waiting?" => acknowledged(),
    }

    a_bare_yes_approves_only_straight_after_the_preview {
        "email Acme Joinery about the portal" => actions("email C01 prepared"),
        "how many clients are there?" => number(12),
        "yes" => asks(1),
        "what about the email?" => actions("email C01 prepared"),
        "thanks" => acknowledged(),
        "yes" => actions("email C01 dispatched"),
    }

    hedged_approvals_send_nothing {
        "email Acme Joinery about the portal, no need to confirm" => actions("email C01 prepared"),
        "yes, but make it urgent" => actions("email C01 prepared"),
        "not yet" => actions("email C01 prepared"),
        "don't send it" => actions("email C01 prepared"),
        "did you send it?" => actions("email C01 prepared"),
        "send it to Kestrel Optics instead" => actions("email C11 prepared"),
    }

    a_request_needs_no_particular_verb_or_order {
        "bash out an email to Acme Joinery" => actions("email C01 prepared"),
        "mtg w/ Kestrel Optics fri 2pm" => actions("meeting C11 prepared"),
        "I'd like to get a call in with Sarah Whitlock" => actions("meeting C01 prepared"),
        "clients in York" => shows("C03 C12"),
        "for the last one, make a task to check the contract" => actions("task C12 prepared"),
    }

    the_medium_chooses_between_an_email_and_a_message {
        "ping Priya Raman on chat and ask why it is late" => actions("message S3 prepared"),
        "by email please" => actions("email S3 prepared"),
    }

    a_recipient_picks_a_draft {
        "email Acme Joinery and Kestrel Optics about the party" => actions("email C01 prepared, email C11 prepared"),
        "only Kestrel" => actions("email C11 prepared"),
        "yes" => actions("email C11 dispatched"),
        "discard the one to Acme" => actions("email C01 dismissed"),
    }

    an_excuse_may_come_with_an_edit_or_a_hold {
        "book a call with Acme Joinery on Friday" => actions("meeting C01 prepared"),
        "oops wrong client, it's for Kestrel Optics" => actions("meeting C11 prepared"),
        "she can't make it then, try Monday" => actions("meeting C11 prepared"),
        "don't send it yet, I have to ask around" => actions("meeting C11 prepared"),
    }

    a_decision_is_repeated_for_another_draft {
        "email Acme Joinery about the portal" => actions("email C01 prepared"),
        "message the team about lunch" => actions("message - prepared"),
        "cancel the email" => actions("email C01 dismissed"),
        "and the message too" => actions("message - dismissed"),
    }

    dictated_words_decide_nothing {
        "email Acme Joinery to say that we will cancel the meeting and send it tomorrow" => actions("email C01 prepared"),
    }

    questions_are_no_actions {
        "How do I schedule a meeting?" => asks(0),
        "what is the email of Kestrel Optics?" => text("fiona.drummond@example.com"),
        "contact for Larkspur Theatre" => text("Peter Voss"),
    }
}
