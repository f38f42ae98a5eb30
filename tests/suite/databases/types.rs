//! What real databases hold.

use super::{Database, assert_says, figure, found};
use crate::harness::{Sandbox, Server, item_ids};

on_both!(declared_keys_are_followed, a_list_of_keys_is_followed, a_column_that_cannot_be_converted_stays_text);

/// Nothing in the names or the values says where `via` leads.
const POST: &str = "
    CREATE TABLE carriers (number integer PRIMARY KEY, name text);
    CREATE TABLE parcels (depot text, serial integer, via integer REFERENCES carriers, weight real, PRIMARY KEY (depot, serial));
    INSERT INTO carriers VALUES (1, 'Swift'), (2, 'Tortoise');
    INSERT INTO parcels VALUES ('N/1', 1, 2, 4.1), ('N/1', 2, 1, 9), ('S', 1, 2, 0.5);";

fn declared_keys_are_followed(database: &Database) {
    database.execute(POST);
    let server = database.serve();
    assert_eq!(item_ids(&server.say("s", "parcels of Tortoise")), ["N%2F1/1", "S/1"]);
    assert_eq!(server.say("s", "what is the weight of the first one?")["result"]["value"], 4.1);
    assert_eq!(found(&server, "which carrier has the most parcels?"), ["2"]);
}

fn a_list_of_keys_is_followed(database: &Database) {
    let (list, [one, both]) = match database {
        Database::Sqlite(_) => ("text", ["[2]", "[1, 2]"]),
        Database::Postgres(_) => ("integer[]", ["{2}", "{1, 2}"]),
    };
    database.execute(&format!(
        "CREATE TABLE singers (id integer PRIMARY KEY, name text); INSERT INTO singers VALUES (1, 'Ada Vox'), (2, 'Bo Lark');
         CREATE TABLE songs (id integer PRIMARY KEY, title text, singer_ids {list});
         INSERT INTO songs VALUES (1, 'Dawn', '{one}'), (2, 'Dusk', '{both}'), (3, 'Noon', NULL)"
    ));
    let server = database.serve();
    assert_eq!(found(&server, "songs of Ada Vox"), ["2"]);
    assert_eq!(found(&server, "which singer has the most songs?"), ["2"]);
}

fn a_column_that_cannot_be_converted_stays_text(database: &Database) {
    let rows: String = (1700..2000).map(|year| format!("\n{year},3 March {year}")).collect();
    database.import("wills", &format!("id,signed{rows}"));
    let report = database.inspect("").stdout;
    assert_says(&report, &["signed  text", "May be misread:", "The column \"signed\" is kept as text"]);
    let refused = database.inspect("[tables.wills.columns]\nsigned = { type = 'date' }");
    assert_says(&refused.stderr, &["wills, column \"signed\": the database cannot read cells such as", "as type date"]);
}

#[test]
fn sqlites_loose_types_are_read() {
    let database = Database::sqlite();
    database.execute(
        "CREATE TABLE boats (name TEXT PRIMARY KEY, price INTEGER, is_afloat INTEGER, launched DATETIME, crew, hull BLOB)
             WITHOUT ROWID;
         INSERT INTO boats VALUES ('Petrel', 900, 1, '2021-05-01T10:00:00Z', 4, x'00ff'),
             ('Skua', '', 0, '2019-02-03', '12', NULL), ('Tern', 50.5, NULL, NULL, NULL, NULL);",
    );
    assert_says(&database.inspect("").stdout, &["labelled by name", "Left out the column \"hull\""]);
    let server = database.serve();
    database.execute("INSERT INTO boats (name, price, crew) VALUES ('Auk', 'ask us', x'ff')");
    assert_eq!(found(&server, "boats with a price over 100"), ["Petrel"]);
    assert_eq!(found(&server, "boats that are not afloat"), ["Auk", "Skua", "Tern"]);
    assert_eq!(found(&server, "boats launched in 2021"), ["Petrel"]);
    assert_eq!(figure(&server, "what is the total crew of the boats?"), 16);
}

const ZOO: &str = r#"
    CREATE EXTENSION citext; CREATE TYPE mood AS ENUM ('calm', 'très fâché'); CREATE DOMAIN cash AS numeric(8, 2);
    CREATE SCHEMA staff;
    CREATE TABLE staff.keepers (id uuid PRIMARY KEY, first_name varchar(20), last_name char(12), email citext, starts time);
    INSERT INTO staff.keepers VALUES ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', 'Zoë', 'Ångström', 'Zoe@example.com', '09:30'),
        ('b0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', 'Олег', 'Иванов', 'oleg@example.com', '14:00');
    CREATE TABLE animals (id bigint PRIMARY KEY, name text, mood mood, weight_kg real, price money, fee cash, score float8,
        tame boolean, born date, fed_at timestamptz, foods text[], extra jsonb, photo bytea, carer uuid REFERENCES staff.keepers);
    INSERT INTO animals VALUES
        (9007199254740993, 'Émile', 'calm', 4.1, 1200.5, 3, 'NaN', true, '2020-01-02', '2024-05-01 10:00:00.123+02',
            '{hay,"green, leaves"}', '{"a": 1}', '\x00', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'),
        (2, 'Bruno', 'très fâché', 250, 99, 4.5, 1e-7, NULL, 'infinity', '2024-05-02 10:00:00.5+00', '{}', NULL, NULL,
            'b0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11');"#;

#[test]
#[ignore = "needs PostgreSQL"]
fn postgresqls_own_types_are_read_in_any_encoding() {
    const EMILE: &str = "9007199254740993";
    let database = Database::postgres();
    let Database::Postgres(postgres) = &database else { unreachable!() };
    database.execute(ZOO);
    assert_says(&database.inspect("").stdout, &["staff: Left out this schema", "Left out the column \"photo\""]);
    database.execute("CREATE DATABASE unencoded ENCODING 'SQL_ASCII' TEMPLATE template0");
    let unencoded = format!("{}unencoded", postgres.url().trim_end_matches("postgres"));
    postgres.execute(&unencoded, ZOO);

    for url in [postgres.url(), unencoded] {
        let server = Server::start(Sandbox::new(), &["--data", &format!("{url}?options=-csearch_path=public,staff")]);
        for (said, id) in [
            ("tres fache animals", "2"),
            ("animals that weigh 4.1 kg", EMILE),
            ("the animal with the lowest price", "2"),
            ("animals with a fee over 3.5", "2"),
            ("animals with a score over 0", "2"),
            ("animals that are not tame", "2"),
            ("animals born after 2019", EMILE),
            ("which animal was fed last?", "2"),
            ("animals with hay", EMILE),
            ("the animals of zoe angstrom", EMILE),
            ("the animals of Олег Иванов", "2"),
            ("keepers that start before 10:00", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"),
        ] {
            assert_eq!(found(&server, said), [id], "{said}");
        }
    }
}
