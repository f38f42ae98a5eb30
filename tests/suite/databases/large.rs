//! Tables of which only a sample is read.

use std::collections::HashSet;

use super::{Database, assert_says, figure, found};
use crate::harness::item_ids;

on_both!(what_the_sample_lacks_is_still_answered);

/// The rows are sorted by colour, so the first of them are no fair sample. No foreign key is declared.
const STOCK: &str = "
    CREATE TABLE parts (id integer PRIMARY KEY, name text, colour text, price integer, rating integer);
    WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < 100001)
    INSERT INTO parts SELECT n, 'Model X' || n, CASE WHEN n < 90000 THEN 'Red' ELSE 'Blue' END, 10 + n % 3, 1 + n % 5 FROM counted;
    UPDATE parts SET name = 'Flange of Zanzibar' WHERE id = 70001;
    UPDATE parts SET name = 'Zanzibar Sprocket' WHERE id = 70003;
    UPDATE parts SET colour = 'Vermilion' WHERE id = 50001;
    UPDATE parts SET price = 9999, rating = NULL WHERE id = 60001;
    CREATE INDEX part_names ON parts (name);
    CREATE INDEX part_ratings ON parts (rating);
    CREATE TABLE repairs (id integer PRIMARY KEY, part_id integer, hours integer);
    INSERT INTO repairs VALUES (1, 70001, 2), (2, 70001, 3), (3, 99999, 1);";

fn what_the_sample_lacks_is_still_answered(database: &Database) {
    database.execute(STOCK);
    let report = database.inspect("").stdout;
    assert_says(
        &report,
        &["100001 parts", "of its 100001 rows", "Blue; Red; Vermilion", "10 to 9,999", "key of parts"],
    );
    assert_eq!(database.inspect("").stdout, report, "a second replica infers the same");

    let server = database.serve();
    assert_eq!(figure(&server, "how many blue parts are there?"), 10002);
    assert_eq!(found(&server, "vermilion parts"), ["50001"]);
    assert_eq!(found(&server, "parts with no rating"), ["60001"]);
    assert_eq!(found(&server, "tell me about model x77777"), ["77777"]);
    assert_eq!(found(&server, "tell me about flange of zanzibar"), ["70001"]);
    assert_eq!(found(&server, "Zanzibar parts"), ["70001", "70003"]);
    assert_eq!(found(&server, "repairs of the Flange of Zanzibar"), ["1", "2"]);

    database.execute("INSERT INTO parts VALUES (200000, 'Gizmo', 'Deep Écru', 11, 1)");
    assert_eq!(found(&server, "deep ecru parts"), ["200000"]);

    // A fifth of the rows tie for each place.
    let pages = ["sort the parts by rating, highest first", "show more", "show more"].map(|said| server.say("s", said));
    let ids: Vec<_> = pages.iter().flat_map(item_ids).collect();
    assert_eq!((ids.iter().collect::<HashSet<_>>().len(), ids[0], ids[29]), (30, "4", "149"));
}
