//! Traces and the graph context.

mod graph;
mod interfaces;
mod logic;
mod reading;

use crate::harness::{Rig, Sandbox};

const TABLES: [(&str, &str); 3] = [
    (
        "realms",
        "id,name,population,motto\nr1,Avaria,900,Onward\nr2,Borduna,500,\nr3,Corvia,700,Steady\nr4,Drelmark,100,Aloft\n",
    ),
    (
        "towns",
        "id,name,realm_id,founded\nt1,Ashwick,r1,1901-03-04\nt2,Brackwater,r1,1950-06-01\nt3,Cindermoor,r2,1820-01-09\n\
         t4,Dunhollow,r3,1988-11-30\nt5,Eastmere,r1,1777-07-07\n",
    ),
    ("borders", "realm,neighbour\nr1,r2\nr2,r1\nr2,r3\nr3,r2\n"),
];

fn realms() -> Rig {
    Rig::over(&TABLES)
}

/// With the tables in the folder `world`.
fn sandbox() -> Sandbox {
    TABLES.iter().fold(Sandbox::new(), |sandbox, (name, csv)| sandbox.file(&format!("world/{name}.csv"), csv))
}
