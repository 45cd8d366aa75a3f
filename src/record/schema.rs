//! Keeps the published schema in step with the record. `UPDATE_SCHEMA=1 cargo test` writes it anew.

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/schema/results.json");

#[test]
fn the_published_schema_is_that_of_the_record() {
    let schema = schemars::schema_for!(super::Results).to_value();
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(PATH, format!("{schema:#}\n")).unwrap();
    }
    let published: serde_json::Value =
        serde_json::from_slice(&std::fs::read(PATH).unwrap()).unwrap();
    assert!(published == schema, "the schema is out of date; run with UPDATE_SCHEMA=1");
}
